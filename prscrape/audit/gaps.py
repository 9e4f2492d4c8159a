"""Checks for a timeline that is cut off, partly folded away, or not fully understood."""

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.facts import HiddenItems
from prscrape.classify.rules import EventType, Rule
from prscrape.extract import Extraction
from prscrape.extract.notes import Notes, joined
from prscrape.parts import REMARKS, TIMELINE

_REMARK_ANCHORS = ("issuecomment-", "pullrequestreview-", "discussion_r")
_REMARK_VERBS = (
    " commented",
    " approved these changes",
    " requested changes",
    " left a comment",
    " dismissed ",
)


def timeline_gaps(page: ClassifiedPage, found: Extraction) -> Notes:
    """Run all of this module's checks, and return their combined notes."""
    checks = (_cut_ends, _folded_items, _overview, _unread_items, _loose_text, _unloaded_remarks)
    return joined(check(page, found) for check in checks)


def hidden_items(page: ClassifiedPage) -> int:
    """Return how many items the page says are hidden behind “Load more”."""
    return page.dump.folded_count + sum(notice.count for notice in page.facts(Rule.HIDDEN_ITEMS, HiddenItems))


def _cut_ends(page: ClassifiedPage, found: Extraction) -> Notes:
    """Mark the conversation's lists as shown or partial, by whether the dump has its start and end."""
    record, notes = found.record, Notes()
    is_whole = found.starts_at_the_top and found.reaches_the_end
    if found.starts_at_the_top and page.tab == "conversation":
        notes.shown += [*REMARKS, "timeline"]
    if not is_whole:
        notes.doubt(*REMARKS, "timeline")
    if found.starts_at_the_top and not found.reaches_the_end and not record.timeline:
        notes.doubt("body", "reactionGroups")
    if any(warning.code == "truncated" for warning in page.dump.warnings):
        notes.doubt("files", "statusCheckRollup", "reviewThreads")
    if page.tab == "conversation" and not found.reaches_the_end:
        notes.doubt("trailers")
    may_lack_commits = record.commit_count or not is_whole or "timeline" in found.notes.partial
    if len(record.commits) != record.commit_count and may_lack_commits:
        notes.doubt("commits")
    elif record.commits:
        notes.shown.append("commits")
    return notes


def _folded_items(page: ClassifiedPage, found: Extraction) -> Notes:
    """Mark as partial the lists that have items behind “Load more”, and warn."""
    notes, notices = Notes(), page.facts(Rule.HIDDEN_ITEMS, HiddenItems)
    for notice in notices:
        notes.partial += ["reviewThreads"] if notice.are_threads else TIMELINE
    if page.dump.load_more_count > len(notices):
        notes.doubt(*TIMELINE)
    if notices or page.dump.load_more_count or page.dump.folded_count:
        notes.warn("hidden-items", f"“Load more” hides {hidden_items(page) or 'some'} of the page's items")
    return notes


def _overview(page: ClassifiedPage, found: Extraction) -> Notes:
    """Mark the Overview tab's timeline as partial, since that tab shows no events.

    With a filter on, the comments, reviews, threads and commits are partial too.
    """
    if page.dump.is_filtered:
        return Notes(partial=list(TIMELINE))
    return Notes() if page.dump.has_events else Notes(partial=["timeline"])


def _unread_items(page: ClassifiedPage, found: Extraction) -> Notes:
    """Mark the timeline as partial if it has a comment or review that no rule could read."""
    notes = Notes()
    times = [
        at
        for at, line in enumerate(page.dump.lines if page.text.has_marked_times else ())
        if line.role == "time" and line.anchor.startswith(_REMARK_ANCHORS)
    ]
    is_unread = not all(_starts_a_remark(page.block_at(at)) for at in times)
    has_unknown_verb = any(
        verb in block.text for block in page.events(EventType.UNKNOWN) for verb in _REMARK_VERBS
    )
    if is_unread or has_unknown_verb:
        notes.warn("unread-items", "a comment or review is worded in an unknown way, and was not read")
    if is_unread or has_unknown_verb or page.dump.has_lost_items:
        notes.doubt("body", *TIMELINE)
    return notes


def _loose_text(page: ClassifiedPage, found: Extraction) -> Notes:
    """Warn of text with no known author, and doubt the timeline if the text is inside it.

    The text may be an item whose byline was lost. No counter would reveal a lost approval with no summary.
    """
    record, notes = found.record, Notes()
    if page.has(Rule.UNATTRIBUTED, Rule.TEXT_AT_THE_END) and record.unattributed:
        end = min(
            (block.start for block in page.all(Rule.FOOTER, Rule.SIGN_IN_PROMPT)), default=len(page.text)
        )
        if any(block.start < end for block in page.all(Rule.UNATTRIBUTED)):
            notes.doubt("timeline", *REMARKS)
        advice = "" if page.dump.format == "html" else "; save the page as HTML"
        notes.warn("unattributed-text", f"cannot tell who wrote some of the text, or where it stood{advice}")
    return notes


def _starts_a_remark(block: Block) -> bool:
    is_about_a_review = block.rule is Rule.REVIEW or block.event_type is EventType.REVIEW_DISMISSED
    return is_about_a_review or block.rule.kind == "byline" or block.rule is Rule.REPEATED_BYLINE


def _unloaded_remarks(page: ClassifiedPage, found: Extraction) -> Notes:
    """Mark comments, reviews or threads as partial if one lacks its text, author, verdict or path."""
    record, notes = found.record, Notes()
    if unloaded := sum(not thread.comments for thread in record.review_threads):
        notes.doubt("reviewThreads.comments")
        notes.warn("unloaded-threads", f"the comments of {unloaded} review thread(s) were not loaded")
    if any(review.state is None or review.author is None for review in record.reviews):
        notes.doubt("reviews")
    if any(comment.body is None or comment.author is None for comment in record.comments):
        notes.doubt("comments")
    replies = (comment for thread in record.review_threads for comment in thread.comments)
    if any(reply.body is None for reply in replies) or not all(
        thread.path for thread in record.review_threads
    ):
        notes.doubt("reviewThreads")
    return notes
