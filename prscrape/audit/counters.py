"""Checks of the record's lists against the page's counters, state badge and sidebar."""

from collections.abc import Iterator

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import ReviewerStatus
from prscrape.classify.rules import EventType, Rule
from prscrape.extract import Extraction
from prscrape.extract.notes import Notes
from prscrape.extract.verdicts import counted_comments
from prscrape.model import State
from prscrape.parts import REMARKS, Path

_EVENT_OF_STATE: dict[State | None, EventType] = {"MERGED": EventType.MERGED, "CLOSED": EventType.CLOSED}


def contradictions(page: ClassifiedPage, found: Extraction) -> Notes:
    """Mark a list as partial, and warn, if another part of the page contradicts it.

    Only a timeline that seems whole is checked. Any other is already known to be partial.
    """
    notes = Notes()
    is_folded = page.has(Rule.HIDDEN_ITEMS) or page.dump.load_more_count > 0 or page.dump.is_filtered
    if page.tab == "conversation" and found.starts_at_the_top and found.reaches_the_end and not is_folded:
        advice = (
            "reload the page and save it again" if page.dump.format == "html" else "save the page as HTML"
        )
        for paths, message in _contradictions(page, found):
            notes.doubt(*paths)
            notes.warn("miscounted", f"{message}; {advice}")
    return notes


def _contradictions(page: ClassifiedPage, found: Extraction) -> Iterator[tuple[tuple[Path, ...], str]]:
    """Yield the affected paths and a message for each contradiction."""
    record = found.record
    # A thread that is folded has one comment at least.
    read, stated = counted_comments(record), record.total_comments_count or 0
    if read < stated and all(thread.comments for thread in record.review_threads):
        yield (*REMARKS, "timeline"), f"the page counts {stated} comments, but {read} were found"
    # Overview folds a long run of commits away.
    if page.dump.has_events and record.commit_count not in (None, len(record.commits)):
        yield (
            ("commits", "timeline"),
            f"the page counts {record.commit_count} commit(s), but {len(record.commits)} were found",
        )
    ending = _EVENT_OF_STATE.get(record.state)
    if ending and page.dump.has_events and not any(event.type == ending for event in record.timeline):
        yield ("timeline",), f"the pull request is {record.state}, but no event was found that says so"
    reviewers = {review.author.login for review in record.reviews if review.author}
    statuses = page.facts(Rule.REVIEWER_STATUS, ReviewerStatus)
    if unread := [status.name for status in statuses if status.has_reviewed and status.name not in reviewers]:
        yield (*REMARKS, "timeline"), f"the sidebar has a review by {unread[0]}, but none was found"
    assigned = {
        name for event in record.timeline if event.type == EventType.ASSIGNED for name in event.subjects
    }
    strangers = [who.login for who in record.assignees if who.login not in assigned]
    if assigned and strangers and page.dump.format != "html":
        yield ("assignees", "timeline"), f"no event was found that assigns {strangers[0]}"
