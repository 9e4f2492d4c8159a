"""Checks for content that a converter or a crawler dropped or ran together. HTML does not need them."""

from itertools import pairwise

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import ReviewSentence, Sentence
from prscrape.classify.rules import EventType, Rule
from prscrape.extract import Extraction
from prscrape.extract.notes import Notes
from prscrape.model import PullRequest
from prscrape.parts import STATE, TIMELINE

_PARTS_OF_A_REVIEW = (Rule.SUMMARY_BYLINE, Rule.THREAD, Rule.INLINE_BYLINE)


def text_gaps(page: ClassifiedPage, found: Extraction) -> Notes:
    """Mark as partial the fields that a text or Markdown dump shows signs of having lost."""
    notes = Notes()
    if _is_pruned(page):
        notes.doubt(*TIMELINE)
    if _has_an_empty_review(page):
        notes.doubt("reviewThreads")
    if _has_unconfirmed_labels(page, found.record):
        notes.doubt("timeline")
    # The state was then read from an event or the merge box, which a comment can imitate.
    if not page.has(Rule.STATE, Rule.MERGE_SENTENCE):
        notes.doubt(*STATE.paths)
    return notes


def _is_pruned(page: ClassifiedPage) -> bool:
    """Decide whether a crawler emptied a sidebar section or removed a byline's author.

    Such a crawler has removed items from the timeline too.
    """
    headings = page.all(Rule.SIDEBAR_HEADING, Rule.OTHER_SIDEBAR_HEADING)
    if any(above.stop == below.start for above, below in pairwise(headings)):
        return True
    return any(
        byline.fact_as(Sentence).actor is None for byline in page.all(Rule.COMMENT_BYLINE, Rule.REVIEW)
    )


def _has_an_empty_review(page: ClassifiedPage) -> bool:
    """Decide whether a review that comments or requests changes has neither a summary nor a thread.

    Such a review always has one of them, so a converter must have dropped it.
    """
    items = page.all(Rule.REVIEW, Rule.EVENT, Rule.COMMIT_ID, Rule.COMMENT_BYLINE, *_PARTS_OF_A_REVIEW)
    return any(
        isinstance(block.fact, ReviewSentence)
        and block.fact.state in ("COMMENTED", "CHANGES_REQUESTED")
        and below.rule not in _PARTS_OF_A_REVIEW
        for block, below in pairwise(items)
    )


def _has_unconfirmed_labels(page: ClassifiedPage, record: PullRequest) -> bool:
    """Decide whether an event names several labels, of which the sidebar lacks one.

    In a dump of text nodes, only the sidebar tells an event's labels from their descriptions.
    """
    if page.dump.format != "text" or not page.dialect.has_hidden_text:
        return False
    names = {label.name for label in record.labels}
    events = (event for event in record.timeline if event.type in (EventType.LABELED, EventType.UNLABELED))
    return any(len(event.subjects) > 1 and not names.issuperset(event.subjects) for event in events)
