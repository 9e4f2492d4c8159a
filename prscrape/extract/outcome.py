"""What the header did not say, deduced from the timeline."""

from prscrape.extract.draft import Draft
from prscrape.extract.header import set_head_repository
from prscrape.extract.values import most_exact
from prscrape.model import Event

_USUAL_BASES = ("main", "master", "develop")


def deduce_outcome(draft: Draft) -> None:
    record = draft.record
    last = {event.type: event for event in record.timeline}
    turns = [event for event in record.timeline if event.type in ("ClosedEvent", "ReopenedEvent")]
    closing = turns[-1] if turns and turns[-1].type == "ClosedEvent" else None
    if record.state is None:
        if "MergedEvent" in last or draft.has("state=MERGED"):
            record.state, record.is_draft = "MERGED", False
        elif draft.has("state=CLOSED") or (closing and draft.reaches_the_end):
            record.state = "CLOSED"
    if record.state == "MERGED":
        _read_merge(draft, last.get("MergedEvent"))
    elif record.state == "CLOSED" and closing and draft.reaches_the_end:
        record.closed_at = most_exact(record.closed_at, closing.created_at)
    if record.head_ref_name is None:
        record.head_ref_name = _head_branch(draft, last)


def _read_merge(draft: Draft, merge: Event | None) -> None:
    record = draft.record
    if merge:
        record.merged_by = record.merged_by or merge.actor
        record.merged_at = most_exact(record.merged_at, merge.created_at)
        record.merge_commit, record.base_ref_name = merge.commit, record.base_ref_name or merge.ref
        if record.is_cross_repository is None and merge.commit and merge.ref:
            record.is_cross_repository = draft.blocks("MergedEvent")[-1].get("owner") is not None
            if not record.is_cross_repository:
                set_head_repository(draft, draft.repository_name, None)
    record.closed_at = most_exact(record.closed_at, record.merged_at)


def _head_branch(draft: Draft, last: dict[str, Event]) -> str | None:
    if deletion := last.get("HeadRefDeletedEvent"):
        return deletion.ref
    # The one likely deduction: a force-pushed branch is the head, unless it looks like a base.
    push = last.get("HeadRefForcePushedEvent")
    base = draft.record.base_ref_name
    return push.ref if push and push.ref != base and (base or push.ref not in _USUAL_BASES) else None
