"""Values that a page shows twice, or shows bent."""

import pytest
from expectations import case, cases, check
from pages import copied, crawled, html_page, replaced, sample


def inline(number, login, day, body, dump):
    if dump is copied:
        return f"@{login} {login} {day}\n{body}\n\n"
    if dump is crawled:
        return f"[{login}](/{login}) [{day}](#discussion_r{number})\n{body}\n\n"
    time = f'<a href="#discussion_r{number}"><relative-time>{day}</relative-time></a>'
    byline = f'<a class="author" href="/{login}">{login}</a> {time}'
    body = f'<p class="comment-body">{body}</p>'
    return f'<div class="review-comment" id="discussion_r{number}">{byline}{body}</div>'


def review(login, comments, dump, path="src/trim.py"):
    said = "".join(inline(*comment, dump) for comment in comments)
    if dump is copied:
        return f"{login}\n{login} reviewed Mar 4, 2025\n{path}\n{said}"
    link = "/acorn/shelf/pull/12/files#diff-ab12"
    if dump is crawled:
        return f"[{login}](/{login}) reviewed [Mar 4, 2025](#pullrequestreview-1)\n[{path}]({link})\n{said}"
    return f'<div class="js-resolvable-timeline-thread-container"><a href="{link}">{path}</a>{said}</div>'


QUESTION, REPLY = (1, "bo", "Mar 4, 2025", "Why 80?"), (2, "cy", "Mar 5, 2025", "Same here.")


@pytest.mark.parametrize("dump", [html_page, crawled, copied])
def test_a_reply_under_its_own_review_is_no_second_thread(dump):
    page = dump(review("bo", [QUESTION, REPLY], dump) + review("cy", [REPLY], dump))
    check(page, {"reviewThreads.comments.body": [["Why 80?", "Same here."]]})


@pytest.mark.parametrize("dump", [html_page, crawled, copied])
def test_the_same_words_elsewhere_are_a_thread(dump):
    again = review("cy", [(3, *REPLY[1:])], dump, "src/fold.py") + review("bo", [(4, *QUESTION[1:])], dump)
    page = dump(review("bo", [QUESTION, REPLY], dump) + again)
    check(page, {"reviewThreads.comments.body": [["Why 80?", "Same here."], ["Same here."], ["Why 80?"]]})


def commit_by(label, *logins):
    avatars = "".join(f'<a href="/{login}"><img alt="@{login}"></a>' for login in logins)
    link = '<code><a href="/acorn/shelf/pull/12/commits/4be1c09" title="{0}">{0}</a></code>'
    row = f'<div aria-label="{label}">{avatars}</div>{link.format("Trim")}<code>4be1c09</code>'
    return html_page(f'<div class="TimelineItem">{row}</div>')


def thread_on(code):
    table = f'<table><tr><td class="blob-code">{code}</td></tr></table>'
    return html_page(review("bo", [QUESTION], html_page).replace("</a>", f"</a>{table}", 1))


CLOSED = replaced(sample("classic-files.html"), "State--open", "State--closed").replace("Open<", "Closed<")


@cases(
    case(
        "a committer is no author",
        commit_by("ada, jobo, and bo (non-author committer)", "ada", "jobo", "bo"),
        {"commits.authors.login": [["ada", "jobo"]]},
    ),
    case("two authors", commit_by("ada and bo", "ada", "bo"), {"commits.authors.login": [["ada", "bo"]]}),
    case("a line of code", thread_on("+trim(a, b)"), {"reviewThreads.diffHunk": ["+trim(a, b)"]}),
    case("one that a formatter broke", thread_on("+trim(a,\n      b)"), {"reviewThreads.diffHunk": [None]}),
    case(
        "a closed draft",
        replaced(CLOSED, 'reviewable_state="ready"', 'reviewable_state="draft"'),
        {"state": "CLOSED", "isDraft": True},
    ),
)
def test_what_only_markup_tells(page, expected):
    check(page, expected)
