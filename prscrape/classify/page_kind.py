"""Decides whether a dump is a pull request at all. `other_pages.py` names the pages that are not."""

from prscrape.classify import facts
from prscrape.classify.page import ClassifiedPage
from prscrape.classify.regions.header import Header
from prscrape.classify.rules import EventType, Rule

_SITE_WORDS = ("Skip to content", "You must be signed in to change")

_ONLY_IN_PULL_REQUESTS = (
    Rule.MERGE_SENTENCE, Rule.TAB_BAR, Rule.DIFFSTAT, Rule.CONVERSATION_HEADING, Rule.SUGGESTION_NOTICES,
    Rule.REVIEW, Rule.SUMMARY_BYLINE, Rule.COMMITS_PUSHED, Rule.MERGE_BOX_CHECK, Rule.COMMIT_AUTHORS,
    Rule.CHECK_SUMMARY,
)  # fmt: skip
_EVENTS_OF_PULL_REQUESTS = (
    EventType.HEAD_REF_FORCE_PUSHED, EventType.HEAD_REF_DELETED, EventType.MERGED, EventType.REVIEW_REQUESTED,
    EventType.READY_FOR_REVIEW,
)  # fmt: skip


def is_current(page_title: str, header: Header | None) -> bool:
    """Decide whether the browser tab's title is this page's, and not left from another pull request."""
    number = header and header.number
    return not number or not names_pull_request(page_title) or f"Pull Request #{number} · " in page_title


def names_pull_request(page_title: str) -> bool:
    """Decide whether a browser tab's title is a pull request's and not an issue's.

    The last marker counts, because the title that somebody wrote may contain either.
    """
    return page_title.rfind(" · Pull Request #") > page_title.rfind(" · Issue #")


def is_pull_request(page: ClassifiedPage) -> bool:
    """Decide whether the page has something that the pages of issues and commits never have."""
    if page.has(*_ONLY_IN_PULL_REQUESTS) or names_pull_request(page.title):
        return True
    if any(map(page.events, _EVENTS_OF_PULL_REQUESTS)):
        return True
    if facts.InSection("reviewers") in page.facts(Rule.SIDEBAR_HEADING, facts.InSection):
        return True
    if any(badge.text in ("Merged", "Draft", "Queued") for badge in page.all(Rule.STATE)):
        return True
    if any(block.rule.kind == "header" for block in page.blocks):
        return False
    # A selection from the middle of a page. Under the site's menus, it would be an issue.
    is_selection = not any(words in page.text.text for words in _SITE_WORDS)
    return "/pull/" in page.dump.url or (is_selection and _is_selection_of_a_pull_request(page))


def _is_selection_of_a_pull_request(page: ClassifiedPage) -> bool:
    """Decide whether text with no header was selected from the middle of a pull request.

    A tutorial may quote a commit's id or the merge box's words, so each needs its usual neighbour.
    """
    if page.has(Rule.COMMENT_BYLINE, Rule.INLINE_BYLINE, Rule.FILE_HEADER):
        return True
    is_referenced = page.events(EventType.REFERENCED) or page.events(EventType.CROSS_REFERENCED)
    has_own_commit = page.has(Rule.COMMIT_ID) and not is_referenced
    if page.has(Rule.MERGE_VERDICT):
        return has_own_commit or "Merge info" in page.text.words
    return has_own_commit and page.has(Rule.EVENT)
