"""The pull request's state and how it ended, from the header, the timeline and the merge box."""

import msgspec

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import MergeVerdict
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.values import most_exact
from prscrape.extract.header import Header
from prscrape.model import Actor, CommitId, Event, State


class Outcome(msgspec.Struct, frozen=True):
    """The pull request's state, and the facts of its closing or merge."""

    state: State | None
    is_draft: bool | None
    closed_at: str | None
    merged_at: str | None = None
    merged_by: Actor | None = None
    merge_commit: CommitId | None = None


def is_closed(state: State | None) -> bool | None:
    """Return the record's `closed`: true for merged too, and None if the state is unknown."""
    return None if state is None else state != "OPEN"


def read_outcome(
    page: ClassifiedPage, header: Header, timeline: list[Event], *, is_to_the_end: bool
) -> Outcome:
    """Work out the state and the closing or merge. The header wins over events and the merge box.

    `is_to_the_end` says whether the dump reaches the end of the timeline.
    """
    merge = next((event for event in reversed(timeline) if event.type == EventType.MERGED), None)
    state_changes = [event for event in timeline if event.type in (EventType.CLOSED, EventType.REOPENED)]
    # If the dump stops short, it may have been reopened further down.
    ends_closed = is_to_the_end and state_changes and state_changes[-1].type == EventType.CLOSED
    closing = state_changes[-1] if ends_closed else None
    verdicts = page.facts(Rule.MERGE_VERDICT, MergeVerdict)
    in_box = next((verdict.state for verdict in verdicts if verdict.state), None)
    state = header.state or ("MERGED" if merge else in_box)
    if state is None and closing:
        state = "CLOSED"
    if state != "MERGED":
        closed_at = closing.created_at if closing and state == "CLOSED" else None
        is_draft = header.is_draft
        if is_draft is None and any(verdict.is_draft for verdict in verdicts):
            is_draft = True
        return Outcome(state, is_draft, most_exact(header.closed_at, closed_at))
    merge = merge or header.merge or Event(EventType.MERGED)
    merged_at = most_exact(header.merged_at, merge.created_at)
    return Outcome(
        state,
        is_draft=False,
        closed_at=most_exact(header.closed_at, merged_at),
        merged_at=merged_at,
        merged_by=header.merged_by or merge.actor,
        merge_commit=merge.commit,
    )
