"""Parts of pages that the samples do not have: older markup, and what only some pull requests show."""

import json
import re
from pathlib import Path

import pytest
from pages import html_with_comment, replaced, sample

from prscrape import PrscrapeError, parse, parse_all

CLASSIC = sample("classic-conversation.html")
REACT = sample("react-conversation.html")
LIST = sample("classic-list.html")
OF_2015 = Path(__file__).with_name("conversation-2015.html").read_text("utf-8")
TIME = '<relative-time datetime="2024-03-05T09:00:00Z">Mar 5, 2024</relative-time>'
BO = '<a href="/bo"><img class="avatar" alt="@bo"></a> <a class="author" href="/bo">bo</a>'
OID = "4be1c09a" * 5


def icon(name):
    return f'<svg class="octicon octicon-{name}"></svg>'


def with_item(markup, page=CLASSIC):
    """At the end of the timeline."""
    end = '<div class="discussion-timeline-actions'
    return replaced(page, end, markup + end)


def review(verb, inside="", badge=""):
    return (
        f'<div class="TimelineItem" id="pullrequestreview-7">{badge}{BO} {verb} '
        f'<a href="#pullrequestreview-7">{TIME}</a>{inside}</div>'
    )


def thread(inside, path="src/trim.py"):
    return (
        '<div class="js-resolvable-timeline-thread-container" data-resolved="false">'
        f'<a href="/a/b/pull/1/files#diff-0a">{path}</a><table><tr><td class="blob-num" data-line-number="7">'
        '</td><td class="blob-code blob-code-addition">+open(name)</td></tr></table>'
        f'<div class="review-comment" id="discussion_r9">{inside}</div></div>'
    )


def inline_comment(number, words):
    return (
        f'<div class="review-comment" id="r{number}">{BO} <a href="#r{number}">{TIME}</a>'
        f'<div class="comment-body">{words}</div></div>'
    )


def tab_of_2015(name, page=OF_2015):
    opened = f'id="{name}_bucket" class="'
    return replaced(page.replace(" is-visible", ""), opened, opened + "is-visible ")


def logins(actors):
    return [actor.login for actor in actors]


def test_a_conversation_of_2015():
    record = parse(OF_2015)
    assert (record.state, record.author.login, record.merged_by.login) == ("MERGED", "ada", "bo")
    assert (record.page.warnings, record.unattributed) == ([], [])
    assert record.page.partial == ["statusCheckRollup"]  # as they stood at the merge
    assert (logins(record.participants), logins(record.assignees)) == (["ada", "bo"], ["bo"])
    assert [(it.message_headline, it.message_body, logins(it.authors)) for it in record.commits] == [
        ("Trim names", "They ran over.", ["ada"]),
        ("Tidy", "", []),
    ]
    assert [(it.path, it.is_outdated, it.comments[0].body) for it in record.review_threads] == [
        ("src/trim.py", True, "Why 81?"),
        ("src/trim.py", False, "Better."),
    ]
    assert [(it.name, it.conclusion) for it in record.status_check_rollup] == [("buildbarn/pr", "SUCCESS")]
    assert not record.files


def test_only_the_open_tab_of_2015_is_read():
    commits, files = parse(tab_of_2015("commits")), parse(tab_of_2015("files"))
    assert (commits.page.tab, commits.comments, files.page.tab, files.comments) == (
        "commits",
        [],
        "files",
        [],
    )
    assert [(it.oid[:7], it.message_headline, it.message_body) for it in commits.commits] == [
        ("4be1c09", "Trim names", "They ran over."),
        ("77d02af", "Tidy", None),
    ]
    assert [file.patch for file in files.files] == ["@@ -1 +1 @@\n-limit = 99\n+limit = 80"]


def test_a_commits_tab_of_2021():
    link = f'href="/acorn/shelf/pull/12/commits/{OID}"'
    subject = f'<a class="Link--primary js-navigation-open markdown-title" {link}>'
    row = f"""<li class="Box-row js-commits-list-item"><p class="mb-1">{subject}Trim <code>name</code> (</a><a
        class="issue-link" href="/acorn/shelf/issues/9">#9</a>{subject})</a><button>…</button></p>
        <pre>They ran over.</pre><a href="/ada"><img alt="@ada"></a><a href="/bo"><img alt="@bo"></a>
        <a class="commit-author" href="/acorn/shelf/commits?author=ada">ada</a> authored and
        <a class="commit-author" href="/acorn/shelf/commits?author=bo">bo</a> committed {TIME}
        <details class="dropdown-signed-commit"><summary>Verified</summary>Signed.</details>
        <a class="btn" {link}>4be1c09</a></li>"""
    page = re.sub(r'(?s)<li class="commit .*</li>(?=\n</ol>)', row * 2, tab_of_2015("commits"))
    record = parse(page)
    assert [(it.oid, it.message_headline, it.message_body, logins(it.authors)) for it in record.commits] == [
        (OID, "Trim `name` (#9)", "They ran over.", ["ada", "bo"])
    ] * 2
    assert not record.page.warnings


def test_threads_in_an_old_diff_have_their_lines():
    page = tab_of_2015("files")
    for number, code in enumerate(("-limit = 99", "+limit = 80")):
        row = f"{code}</td></tr>"
        page = replaced(
            page, row, f'{row}<tr><td class="line-comments">{inline_comment(number, "Why?")}</td></tr>'
        )
    record = parse(page)
    assert [(it.path, it.line, it.diff_hunk, len(it.comments)) for it in record.review_threads] == [
        ("src/trim.py", 1, "-limit = 99", 1),
        ("src/trim.py", 1, "-limit = 99\n+limit = 80", 1),
    ]
    assert record.files[0].patch == "@@ -1 +1 @@\n-limit = 99\n+limit = 80"


def test_a_thread_on_several_lines_of_a_diff_has_them_all():
    [found] = parse(sample("classic-files.html")).review_threads
    assert (found.start_line, found.line) == (23, 25)
    assert [line.split()[1] for line in found.diff_hunk.split("\n")] == [
        "if",
        "break",
        "client.sleep(2**attempt)",
    ]


@pytest.mark.parametrize(("name", "state"), [("check", "SUCCESS"), ("x", "FAILURE"), ("gear", None)])
def test_the_icon_of_the_head_commit_is_the_state_of_the_checks(name, state):
    page = re.sub(r'(?s)<div class="discussion-item-body"><span>1 check.*?</div></div></div>', "", OF_2015)
    assert parse(page.replace("octicon-check", f"octicon-{name}")).checks_state == state


@pytest.mark.parametrize("row", ["d-flex Box-row", "merge-status-item"])
def test_the_checks_under_the_event_of_the_merge(row):
    rows = "".join(
        f'<div class="{row}">{icon(mark)}<div><strong class="text-emphasized"> {name} </strong> {words}</div>'
        '<a href="https://ci.example/1">Details</a></div>'
        for mark, name, words in (("x", "cover", "Fell by 0.4%"), ("check", "build", "The build failed once"))
    )
    record = parse(re.sub(r"(?s)<span>1 check.*?</div></div>", f"1 of 2 checks passed{rows}", OF_2015))
    assert [(it.name, it.conclusion, it.description) for it in record.status_check_rollup] == [
        ("cover", "FAILURE", "Fell by 0.4%"),
        ("build", "SUCCESS", "The build failed once"),
    ]
    assert record.checks_state == "SUCCESS"  # the icon of the head commit is the later word
    assert (record.page.partial, record.unattributed) == (["statusCheckRollup"], [])


def test_a_merge_box_says_which_checks_are_required_and_who_can_only_read():
    box = f"""<div class="merge-pr"><h3 class="status-heading">Some checks were not successful</h3>
        <div class="merge-status-item review-item"><strong>bo</strong> approved these changes with read-only
        permissions</div>
        <div class="merge-status-item">{icon("x")}<p><strong>CI / lint (push)</strong> Failing after 1m</p>
        <span class="Label">Required</span><a href="/1">Details</a></div>
        <div class="merge-status-item">{icon("check")}<div><strong>docs</strong> — Built</div></div></div>"""
    record = parse(with_item(review("approved these changes") + box, REACT))
    assert [
        (it.workflow_name, it.name, it.conclusion, it.is_required) for it in record.status_check_rollup
    ] == [
        ("CI", "lint", "FAILURE", True),
        (None, "docs", "SUCCESS", False),
    ]
    assert record.reviews[-1].author_can_push_to_repository is False


@pytest.mark.parametrize(
    ("label", "status", "conclusion"),
    [
        ("This job failed to start", "COMPLETED", "STARTUP_FAILURE"),
        ("Startup failure", "COMPLETED", "STARTUP_FAILURE"),
        ("This check was requested", "REQUESTED", None),
    ],
)
def test_rare_results_on_the_checks_tab(label, status, conclusion):
    [check, *_] = parse(
        sample("classic-checks.html").replace("This job succeeded", label, 1)
    ).status_check_rollup
    assert (check.name, check.status, check.conclusion) == ("lint", status, conclusion)


@pytest.mark.parametrize(("colour", "can_push"), [("color-bg-success-emphasis", True), ("", False)])
def test_the_colour_of_an_approval_says_whether_its_author_can_push(colour, can_push):
    others = (
        f'<div class="TimelineItem"><p class="TimelineItem-badge bg-purple">{icon("git-merge")}</p></div>'
    )
    badge = f'<div class="TimelineItem-badge {colour}">{icon("check")}</div>'
    found = parse(with_item(others + review("approved these changes", badge=badge))).reviews[-1]
    assert found.author_can_push_to_repository is can_push


def test_a_review_has_the_commit_that_its_button_leads_to():
    button = f'<a href="/a/b/pull/1/files/{OID}"><span><span>View reviewed changes</span></span></a>'
    assert parse(with_item(review("approved these changes", button))).reviews[-1].commit.oid == OID


def test_the_viewers_unsent_review_is_pending():
    found = parse(with_item(review("reviewed", '<span class="Label">Pending</span>'))).reviews[-1]
    assert found.state == "PENDING"


def test_a_request_for_review_in_an_old_sidebar():
    section = """<div class="discussion-sidebar-item"><h3>Reviewers</h3><a href="/cy"><span>cy</span></a>
        <span class="reviewers-status-icon" aria-label="Awaiting requested review from cy"></span></div>"""
    record = parse(replaced(OF_2015, '<div id="partial-discussion-sidebar">', f"<div>{section}"))
    assert (logins(record.review_requests), record.page.partial) == (["cy"], ["statusCheckRollup"])


def test_copilots_comment_is_a_thread():
    body = "Close it.\n```suggestion\nwith open(name):\n```"
    data = {"props": {"comment": {"databaseId": 9, "body": body, "createdAt": "2024-03-05T09:00:00Z"}}}
    drawn_later = (
        '<react-partial partial-name="automated-review-comment">'
        f'<script data-target="react-partial.embeddedData">{json.dumps(data)}</script></react-partial>'
    )
    found = parse(with_item(review("reviewed", thread(drawn_later)))).review_threads[-1]
    [comment] = found.comments
    assert (found.path, found.line, found.is_resolved) == ("src/trim.py", 7, False)
    assert (comment.author.login, comment.author.is_bot, comment.body) == ("Copilot", True, body)
    assert comment.url.endswith("#discussion_r9")


def test_an_alert_of_code_scanning_is_a_thread():
    words = ["Check failure", "Code scanning / CodeQL", "Path from a user", "High", "It is opened here."]
    alert = "".join(f"<p>{line}</p>" for line in (*words, "Show more details"))
    record = parse(with_item(review("found potential problems", thread(alert))))
    [comment] = record.review_threads[-1].comments
    assert (comment.author, comment.body) == (record.reviews[-1].author, "\n".join(words[1:]))
    assert not record.unattributed
    assert "unknown-markup" not in [warning.code for warning in record.page.warnings]


def test_an_outdated_thread_of_2018():
    old = f"""<div class="file outdated-comment"><div class="file-header">
        <button class="outdated-comment-label">Show outdated</button>
        <button class="outdated-comment-label">Hide outdated</button>
        <a href="/a/b/pull/1/files#diff-4d7c" class="file-info"> a.py </a></div>
        {inline_comment(9, "Why?")}</div>"""
    found = parse(with_item(review("reviewed", old))).review_threads[-1]
    assert (found.path, found.is_outdated, found.comments[0].body) == ("a.py", True, "Why?")


@pytest.mark.parametrize(
    ("words", "link"),
    [
        ("mentioned this pull request", "link-gray-dark f4"),
        ("referenced this pull request in a/b", "title-link"),
    ],
)
def test_an_old_cross_reference(words, link):
    item = f"""<div class="discussion-item">{BO} {words} <a href="#ref-pullrequest-5">{TIME}</a>
        <a href="/a/b/pull/31" class="{link}"> New rules <span>#31</span></a></div>"""
    event = parse(with_item(item)).timeline[-1]
    assert (event.type, event.source.number, event.source.title) == ("CrossReferencedEvent", 31, "New rules")
    assert event.source.url == "https://github.com/a/b/pull/31"


def test_code_that_is_shown_in_place_of_a_link_gives_the_link():
    address = f"https://github.com/a/b/blob/{OID}/rows.py#L17"
    box = f"""<div class="border rounded-1"><p><a href="{address}">b/rows.py</a></p><p>Line 17 in 4be1c09</p>
        <table><tr><td class="blob-code">if a | b:</td></tr></table></div>"""
    assert parse(html_with_comment(f"<p>The cause:</p>{box}")).comments[0].body == f"The cause:\n\n{address}"


def test_a_row_has_its_checks_and_assignees():
    extras = f"""<div class="commit-build-statuses"><a aria-label="1 / 2 checks OK">{icon("x")}</a></div>
        <a href="/a/b/issues?q=assignee%3Abo+is%3Aopen"><img class="from-avatar" alt="@bo"></a>"""
    first, second, *_ = parse_all(LIST.replace('<div class="hide-sm">', extras + "<div>", 1))
    assert (first.checks_state, logins(first.assignees)) == ("FAILURE", ["bo"])
    assert (second.checks_state, second.assignees) == (None, [])


def test_a_list_of_2016():
    page = LIST.replace(
        "Link--primary h4 js-navigation-open markdown-title", "issue-title-link js-navigation-open"
    )
    assert list(parse_all(page)) == list(parse_all(LIST))


def test_a_list_that_breaks_off_before_its_rows_is_no_empty_list():
    with pytest.raises(PrscrapeError, match="breaks off"):
        list(parse_all(LIST[: LIST.index('<div id="issue_1544"')]))


def test_copilots_comment_on_a_files_tab():
    data = json.dumps({"props": {"comment": {"databaseId": 9, "body": "Why 80?"}}})
    cell = (
        '<tr><td class="line-comments"><react-partial partial-name="automated-review-comment">'
        f'<script data-target="react-partial.embeddedData">{data}</script></react-partial></td></tr>'
    )
    row = "+limit = 80</td></tr>"
    [found] = parse(replaced(tab_of_2015("files"), row, row + cell)).review_threads
    assert (found.path, found.line, found.comments[0].body) == ("src/trim.py", 1, "Why 80?")


def old_event(words):
    item = f'<div class="discussion-item">{BO} {words} <a href="#event-9">{TIME}</a></div>'
    return parse(with_item(item, OF_2015)).timeline[-1]


def test_an_old_assignment_names_its_actor_last():
    event = old_event('was assigned by <a href="/cy">cy</a>')
    assert (event.type, event.actor.login, event.subjects) == ("AssignedEvent", "cy", ["bo"])


def test_an_old_change_of_title():
    event = old_event("changed the title from <strong>Cut to size</strong> to <strong>Trim</strong>")
    assert (event.previous, event.current) == ("Cut to size", "Trim")


def test_a_comment_on_a_commit_is_no_comment_on_the_pull_request():
    head = f'<div class="review-comment">{BO} commented <a href="#commitcomment-9">{TIME}</a>'
    record = parse(with_item(f'{head}<div class="comment-body">Why?</div></div>', OF_2015))
    assert (record.comments, record.review_threads[-1].comments[0].body) == (parse(OF_2015).comments, "Why?")


def test_markup_older_than_any_selector_is_flagged():
    record = parse(re.sub(r"gh-header|js-issue-title|discussion-sidebar-item|comment-body", "old", OF_2015))
    assert "unknown-markup" in [warning.code for warning in record.page.warnings]
    assert {"state", "labels"} <= {*record.page.partial}
