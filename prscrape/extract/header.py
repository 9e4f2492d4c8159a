"""The facts in the header: the state, who opened or merged the pull request, and the counters."""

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
    """The values read from the header and the embedded data. A value that is not shown is None."""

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
    """Read the state badge, the merge sentence, the tabs' counters and the line counts."""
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
    merged_by = actor if merge else None
    if merged_by is None and data.merged_by:
        merged_by = actors.named(data.merged_by)
    return Header(
        state=state,
        is_draft=is_draft,
        is_in_merge_queue=badge == "Queued" if badge else None,
        author=_author(None if merge else actor, identity, actors),
        merged_by=merged_by,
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
    """Return the merge event that the card below the Overview tab's header describes."""
    merger = actors.named(card.merger, card.href) if card.merger else None
    commit = CommitId(card.oid) if card.oid else None
    return Event(EventType.MERGED, merger, utc(card.timestamp), commit=commit)


def _badge_and_actor(page: ClassifiedPage, actors: Actors) -> tuple[str | None, Actor | None]:
    """Return the state badge's word, and the actor of the merge sentence."""
    state, block = page.first(Rule.STATE), page.first(Rule.MERGE_SENTENCE)
    badge = _name_of(state) if state else None
    if block is None:
        return badge, None
    sentence = block.fact_as(MergeSentence)
    badge, actor = badge or sentence.badge, actors.of(sentence.actor)
    has_badge_above = sentence.badge or (state and state.start < block.start)
    if actor and sentence.has_lost_spaces and not has_badge_above:
        glued, actor = _split_off_badge(actor)
        badge = badge or glued
    return "Merged" if sentence.is_merged else badge, actor


def _name_of(badge: Block) -> str:
    return badge.fact.name if isinstance(badge.fact, StateBadge) else badge.text


def _split_off_badge(actor: Actor) -> tuple[str | None, Actor]:
    """Split a state badge off the start of a login: `Openada wants to merge 1 commit intomainfrom`."""
    for badge in filter(None, _STATES):
        if actor.login.startswith(badge) and actor.login != badge:
            return badge, Actor(actor.login.removeprefix(badge), actor.is_bot)
    return None, actor


def _author(wants_to_merge: Actor | None, identity: Identity, actors: Actors) -> Actor | None:
    """Return the author from the merge sentence, the page's title or the embedded data, in that order.

    The data also wins if it has the same login with `[bot]`.
    """
    author = wants_to_merge
    if author is None and identity.author:
        author = actors.named(identity.author)
    in_data = identity.embedded.author
    if in_data and (author is None or in_data == f"{author.login}[bot]"):
        return actors.named(in_data)
    return author
