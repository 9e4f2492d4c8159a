"""The test of whether a field can pass a gate: it must be whole, and no comment can have forged it."""

from collections.abc import Iterator

from prscrape.classify.rules import EventType
from prscrape.extract.verdicts import counted_comments
from prscrape.model import PullRequest
from prscrape.parts import COMMENTS, COMMITS, overlap, parts_for
from prscrape.query.gaps import gaps_at


def lacking_evidence(pr: PullRequest, path: str) -> list[str]:
    """Return the reasons why a gate must not pass on this dotted path. The list is empty if it may."""
    return gaps_at(pr.page, path) or forgery_risks(pr, path)


def forgery_risks(pr: PullRequest, path: str) -> list[str]:
    """Return a message for each way in which a comment could have forged the value at this path.

    There is none for HTML, the only format that tells GitHub's words from a comment that imitates them.
    """
    if pr.page.format == "html":
        return []
    dump = "plain text" if pr.page.format == "text" else "Markdown"
    return [f"in {dump} a comment can imitate {what}; save the page as HTML" for what in _imitable(pr, path)]


def _imitable(pr: PullRequest, path: str) -> Iterator[str]:
    """Yield a name for each thing that a comment could imitate to forge the value at this path."""
    parts = parts_for([path])
    yield from (part.imitable_as for part in parts if part.imitable_as)
    if overlap(path, "reviewThreads.isResolved") and any(thread.is_resolved for thread in pr.review_threads):
        yield "the word that a thread is resolved"
    # A forged item would be one more than the header counts.
    if COMMENTS in parts and counted_comments(pr) != pr.total_comments_count:
        yield "other comments"
    if COMMITS in parts and len(pr.commits) != pr.commit_count:
        yield "commits"
    if overlap(path, "labels") and _labels_by_events(pr) - {label.name for label in pr.labels}:
        yield "the sidebar, and this one lacks a label that an event added"


def _labels_by_events(pr: PullRequest) -> set[str]:
    """Return the labels that the timeline's events added and did not remove again."""
    names: set[str] = set()
    for event in pr.timeline:
        if event.type == EventType.LABELED:
            names.update(event.subjects)
        elif event.type == EventType.UNLABELED:
            names.difference_update(event.subjects)
    return names
