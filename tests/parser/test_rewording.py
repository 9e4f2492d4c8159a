"""In HTML the markup says what a thing is, so GitHub may change its words and the record stays."""

import re

import pytest
from lxml import html
from pages import HTML_NAMES, SAMPLES, records, replaced, sample

from prscrape import parse

WORDS = {
    "commented": "wrote", "replied": "answered", "left a comment": "said", "reviewed": "had a look",
    "approved these changes": "signed off", "requested changes": "wants more work", "added": "pushed",
    "wants to merge": "would like to land", "merged": "landed", "opened": "started",
    "commit": "revision", "commits": "revisions", "into": "onto", "from": "out of",
    "Open": "Active", "Draft": "Sketch", "Merged": "Landed", "Closed": "Ended",
    "Conversation": "Talk", "Overview": "Summary", "Commits": "Log", "Files changed": "Diff",
    "Reviewers": "Checkers", "Assignees": "Owners", "Labels": "Tags", "Milestone": "Target",
    "Projects": "Boards", "Development": "Work", "participants": "people", "participant": "person",
    "None yet": "Nothing", "No one assigned": "Nobody", "No milestone": "Unplanned",
    "Awaiting requested review": "Waiting to hear", "View reviewed changes": "See the diff",
    "Outdated": "Stale", "Resolved": "Done", "Show resolved": "Unfold", "Comment on": "About", "Line": "Row",
}  # fmt: skip
REWORDINGS = {
    "other words": WORDS,
    "capitals": {old: old.upper() for old in WORDS},
    "another script": dict.fromkeys(WORDS, "слово"),
    "only the verb of a comment": {"commented": "wrote"},
}
KEYS = (
    "number", "title", "state", "isDraft", "author", "mergedBy", "mergedAt", "mergeCommit", "baseRefName",
    "headRefName", "headRepository", "commitCount", "changedFiles", "labels", "assignees", "milestone",
    "participants", "participantCount", "reviewRequests", "closingIssuesReferences", "body", "comments",
    "reviews", "reviewThreads", "commits", "unattributed",
)  # fmt: skip
PAGES = [
    *(SAMPLES / name for name in HTML_NAMES if "list" not in name),
    SAMPLES.parent / "tests/parser/conversation-2015.html",
]
# GitHub's own text is what stands outside these.
WRITTEN = " or ".join(
    (
        *(f"self::{tag}" for tag in ("head", "script", "pre", "code", "textarea", "del", "ins", "h4[a]")),
        *(
            f"contains(@class, '{name}')"
            for name in ("markdown-body", "-title", "blob-", "IssueLabel", "-ref", "Branch")
        ),
        *(f"contains(@href, '{part}')" for part in ("/issues/", "/milestone/", "#diff-", "/commits/")),
        "@data-testid = 'timeline-commit-row'",
    )
)


def reworded(page, words):
    root = html.document_fromstring(page)
    phrases = "|".join(old.replace(" ", r"\s+") for old in sorted(words, key=len, reverse=True))
    for node in root.xpath(f"//text()[not(ancestor::*[{WRITTEN}])]"):
        text = re.sub(rf"(?<!\S)({phrases})(?!\S)", lambda old: words[" ".join(old[0].split())], node)
        setattr(node.getparent(), "tail" if node.is_tail else "text", text)
    return html.tostring(root, encoding="unicode", doctype="<!DOCTYPE html>")


def values(page):
    [record] = records(page)
    return {key: record[key] for key in KEYS} | {"tab": record["page"]["tab"]}


@pytest.mark.parametrize("rewording", REWORDINGS)
@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_other_words_give_the_same_values(path, rewording):
    page = path.read_text("utf-8")
    found, expected = values(reworded(page, REWORDINGS[rewording])), values(page)
    if path.name == "overview.html":  # whose verdicts have only their words
        del found["reviews"], expected["reviews"]
    assert found == expected


def test_the_words_do_change():
    page = reworded(sample("react-conversation.html"), WORDS)
    assert [words for words in ("commented", "wants to merge", ">Labels<", ">Open<") if words in page] == []


def test_a_verdict_that_has_neither_known_words_nor_an_icon_is_unknown():
    record = parse(replaced(sample("overview.html"), "<span>approved&nbsp;", "<span>blessed&nbsp;"))
    assert [review.state for review in record.reviews] == ["COMMENTED", "COMMENTED", None]
    assert record.latest_opinionated_reviews == []
    assert "reviews" in record.page.partial


def test_an_unknown_badge_above_a_byline_takes_no_comment_away():
    page = reworded(sample("classic-conversation.html"), WORDS)
    bodies = [comment.body for comment in parse(page).comments]
    record = parse(replaced(page, '<strong><a class="author', '<span>Steward</span><strong><a class="author'))
    assert [comment.body for comment in record.comments] == bodies


def test_a_comment_that_was_hidden_in_unknown_words_is_minimized():
    page = replaced(sample("classic-conversation.html"), "This comment was marked as off-topic.", "Hidden.")
    hidden = [comment for comment in parse(page).comments if comment.is_minimized]
    assert [(comment.full_database_id, comment.minimized_reason) for comment in hidden] == [
        ("1978702215", None)
    ]


def test_a_review_that_an_event_links_to_was_dismissed():
    """Its icon is then that of a comment, and its words may be any."""
    event = """<div class="TimelineItem" id="event-9"><a href="/bo"><img alt="@bo"></a>
        <a class="author" href="/bo">bo</a> set aside <a href="#pullrequestreview-4690022318">a review</a>
        <a href="#event-9"><relative-time datetime="2026-07-16T09:00:00Z">Jul 16</relative-time></a>
        </div>"""
    last_review = '<div><div id="pullrequestreview-4698874406"'
    page = replaced(sample("react-conversation.html"), last_review, event + last_review)
    assert [review.state for review in parse(page).reviews] == ["DISMISSED", "APPROVED", "APPROVED"]


def test_unknown_words_in_an_empty_section_do_not_say_that_it_is_empty():
    page = replaced(sample("overview.html"), '<span class="emptyState__116zNc">No milestone', "<span>Wait")
    assert parse(page).milestone is None
    assert "milestone" in parse(page).page.missing
