"""The header's facts: state, who merges, and the counters."""

import msgspec

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.facts import Diffstat, MergeSentence, StateBadge, TabBar
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.values import most_exact, utc
from prscrape.extract.actors import Actors
from prscrape.extract.identity import Identity
from prscrape.extract.notes import Notes
from prscrape.model import Actor, CommitId, Event, State
from prscrape.readers.lines import Embedded
from prscrape.readers.marks import Merge

_STATES: dict[str | None, State] = {
    "Open": "OPEN",
    "Draft": "OPEN",
    "Queued": "OPEN",
    "Closed": "CLOSED",
    "Merged": "MERGED",
}


class Header(msgspec.Struct, frozen=True):
    state: State | None
    is_draft: bool | None
    is_in_merge_queue: bool | None
    author: Actor | None
    merged_by: Actor | None
    created_at: str | None
    merged_at: str | None
    closed_at: str | None
    merge: Event | None  # from the card below Overview's header. That tab has no events.
    additions: int | None
    deletions: int | None
    comment_count: int | None
    commit_count: int | None
    check_count: int | None
    changed_files: int | None
    notes: Notes


def read_header(page: ClassifiedPage, identity: Identity, actors: Actors) -> Header:
    notes = Notes()
    sentence = page.fact(Rule.MERGE_SENTENCE, MergeSentence)
    merge = sentence if sentence and sentence.is_merged else None
    badge, actor = _badge_and_actor(page, actors)
    state = _STATES.get(badge) or identity.embedded.state
    # The page may have been updated live since its data was written.
    data = identity.embedded if identity.embedded.state == state else Embedded()
    tabs = page.fact(Rule.TAB_BAR, TabBar) or TabBar(None, None, None, None)
    diffstat = page.fact(Rule.DIFFSTAT, Diffstat) or Diffstat(None, None)
    is_draft = page.dump.is_draft if badge in (None, "Closed") else badge == "Draft"  # a draft may be closed
    ended_at = sentence.time.at if sentence and (merge or sentence.created.when) else None
    closed_at = utc(data.closed_at) or (ended_at if state == "CLOSED" else None)
    return Header(
        state=state,
        is_draft=is_draft,
        is_in_merge_queue=badge == "Queued" if badge else None,
        author=_author(None if merge else actor, identity, actors),
        merged_by=(actor if merge else None) or (actors.named(data.merged_by) if data.merged_by else None),
        created_at=utc(identity.embedded.created_at) or (sentence.created.at if sentence else None),
        merged_at=most_exact(ended_at if state == "MERGED" else None, utc(data.merged_at)),
        closed_at=closed_at if state != "OPEN" else None,
        merge=_merge_in_card(page.dump.merge, actors) if page.dump.merge else None,
        additions=diffstat.additions,
        deletions=diffstat.deletions,
        comment_count=notes.counted(tabs.comments, "totalCommentsCount"),
        commit_count=notes.counted((sentence and sentence.commit_count) or tabs.commits, "commitCount"),
        check_count=notes.counted(tabs.checks, "checkCount"),
        changed_files=notes.counted(tabs.files, "changedFiles"),
        notes=notes,
    )


def _merge_in_card(card: Merge, actors: Actors) -> Event:
    merger = actors.named(card.merger, card.href) if card.merger else None
    commit = CommitId(card.oid) if card.oid else None
    return Event(EventType.MERGED, merger, utc(card.timestamp), commit=commit)


def _badge_and_actor(page: ClassifiedPage, actors: Actors) -> tuple[str | None, Actor | None]:
    """The state's badge, and whom the merge sentence is about."""
    state, block = page.first(Rule.STATE), page.first(Rule.MERGE_SENTENCE)
    badge = _name_of(state) if state else None
    if block is None:
        return badge, None
    sentence = block.fact_as(MergeSentence)
    badge, actor = badge or sentence.badge, actors.of(sentence.actor)
    has_badge_above = sentence.badge or (state and state.start < block.start)
    if actor and sentence.has_lost_spaces and not has_badge_above:
        glued, actor = _unglued(actor)
        badge = badge or glued
    return "Merged" if sentence.is_merged else badge, actor


def _name_of(badge: Block) -> str:
    return badge.fact.name if isinstance(badge.fact, StateBadge) else badge.text


def _unglued(actor: Actor) -> tuple[str | None, Actor]:
    """`Openada wants to merge 1 commit intomainfrom` has lost the space after the badge too."""
    for badge in filter(None, _STATES):
        if actor.login.startswith(badge) and actor.login != badge:
            return badge, Actor(actor.login.removeprefix(badge), actor.is_bot)
    return None, actor


def _author(wants_to_merge: Actor | None, identity: Identity, actors: Actors) -> Actor | None:
    author = wants_to_merge or (actors.named(identity.author) if identity.author else None)
    in_data = identity.embedded.author
    return (
        actors.named(in_data) if in_data and (author is None or in_data == f"{author.login}[bot]") else author
    )
