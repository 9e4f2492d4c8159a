"""The timeline's events."""

import re

from msgspec.structs import replace

from prscrape.classify.tape import Block
from prscrape.classify.wording import Wording
from prscrape.extract import bodies
from prscrape.extract.draft import Draft
from prscrape.extract.labels import labels_in_event
from prscrape.extract.values import moment, number
from prscrape.model import CommitId, Event, Reference

_OPPOSITES = {
    "LabeledEvent": "UnlabeledEvent",
    "MilestonedEvent": "DemilestonedEvent",
    "AssignedEvent": "UnassignedEvent",
    "ReviewRequestedEvent": "ReviewRequestRemovedEvent",
}
_ABOUT_PEOPLE = ("AssignedEvent", "UnassignedEvent", "ReviewRequestedEvent", "ReviewRequestRemovedEvent")
_NOT_A_NAME = frozenset(("and", "a", "team", "bot", "Bot", "AI"))
_TITLE_AND_NUMBER = Wording(r"(?P<title>.*?) (?:(?<!\S)[\w-]++/[\w.-]++)?#(?P<number>\d{1,9})$")


def extract_events(draft: Draft) -> None:
    event: Event | None = None
    for block in draft.page.blocks:
        if block.kind != "event":
            continue
        if block.rule == "reference" and event:
            if event.source:  # "This was referenced" heads several
                event = replace(event)
                draft.timeline.append((block.start, event))
            event.source = _reference(draft, block)
        elif block.rule == "stated-reason" and event:
            event.text = bodies.prose(block.lines)
        elif block.rule.endswith("Event"):
            event = _event(draft, block)
            draft.timeline.append((block.start, event))
            if block.get("removed"):
                subjects = _subjects(draft, block, "removed")
                draft.timeline.append(
                    (block.start, replace(event, type=_OPPOSITES[block.rule], subjects=subjects))
                )


def _event(draft: Draft, block: Block) -> Event:
    time = moment(block)
    event = Event(block.rule, draft.actor_of(block), time.at, time.when, draft.link_to(time.anchor))
    event.ref, event.text = block.get("ref"), (block.get("text") or "").strip() or None
    event.commit = commit_id(block, "commit")
    event.subjects = _subjects(draft, block, "subjects") or _subjects(draft, block, "several")
    if event.actor and (block.get("self") or block.get("passive")):
        event.subjects = [event.actor.login]
        event.actor = None if block.get("passive") else event.actor
    if block.rule == "HeadRefForcePushedEvent":
        event.before_commit, event.after_commit = commit_id(block, "before"), commit_id(block, "after")
        event.count = number(block.get("count")) or 1
        record = draft.record
        if event.ref == record.base_ref_name and _is_base(draft, block.get("owner")):
            event.type = "BaseRefForcePushedEvent"
    elif block.rule == "RenamedTitleEvent":
        titles = block.pieces("change")
        event.previous, event.current = titles if len(titles) == 2 else (None, None)
        event.text = None if len(titles) == 2 else block.get("change")
    elif previous := block.get("previous"):
        event.previous, event.current = previous, event.ref
    elif block.rule == "UnknownEvent":
        event.text = block.text.removeprefix(f"@{block.get('avatar')} ").removesuffix(time.when or "").strip()
    return event


def _is_base(draft: Draft, owner: str | None) -> bool:
    """For a branch with the base's name. A fork's head often has it too."""
    record = draft.record
    if record.head_ref_name is None:
        return record.is_cross_repository is False
    is_base_owner = owner and record.head_repository_owner and owner != record.head_repository_owner.login
    return record.head_ref_name != record.base_ref_name or bool(is_base_owner)


def commit_id(block: Block, group: str) -> CommitId | None:
    """A commit's id, in full if its link has it."""
    short = block.get(group)
    if short is None:
        return None
    full = re.search(r"/commits?/([0-9a-f]{40})", href) if (href := block.lines_of(group)[0].href) else None
    return CommitId(full[1] if full and full[1].startswith(short) else short)


def _subjects(draft: Draft, block: Block, group: str) -> list[str]:
    text = block.get(group)
    if text is None:
        return []
    if block.rule in ("LabeledEvent", "UnlabeledEvent"):
        return labels_in_event(draft.record.labels, block, group)
    if block.rule in (*_ABOUT_PEOPLE, "ReviewDismissedEvent", "CommentDeletedEvent"):
        names = text.replace(",", " ").replace("[bot]", "").split()
        return [name for name in names if name not in _NOT_A_NAME]
    return [text]


def _reference(draft: Draft, block: Block) -> Reference:
    href = next((line.href for line in block.lines if line.href), "")
    match = block.matches[0] if block.matches else _TITLE_AND_NUMBER.regex.match(block.text)
    if match is None:
        return Reference(None, block.text, draft.absolute(href))
    title = block.get("title") if block.matches else match["title"]
    return Reference(int(match["number"]), title or None, draft.absolute(href))
