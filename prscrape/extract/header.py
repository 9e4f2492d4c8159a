"""The header's facts: state, who merges what into where, and the counters."""

from prscrape.classify.tape import Block
from prscrape.extract.draft import Draft
from prscrape.extract.identity import branch_repository
from prscrape.extract.values import moment, most_exact, number, utc
from prscrape.model import Actor, HeadRepository, Owner, State

_STATES: dict[str | None, State] = {
    "Open": "OPEN",
    "Draft": "OPEN",
    "Queued": "OPEN",
    "Closed": "CLOSED",
    "Merged": "MERGED",
}


def extract_header(draft: Draft) -> None:
    record = draft.record
    sentence = draft.first("merge-sentence")
    badge = next(
        filter(None, (block.get("state") for block in (draft.first("state"), sentence) if block)), None
    )
    if sentence:
        badge = _read_sentence(draft, sentence, badge)
    record.state = _STATES.get(badge)
    # A closed pull request may have been a draft.
    if badge not in (None, "Closed") or draft.page.dump.is_ready_for_review:
        record.is_draft = badge == "Draft"
    if diffstat := draft.first("diffstat"):
        record.additions, record.deletions = (
            number(diffstat.get("additions")),
            number(diffstat.get("deletions")),
        )
    if tab_bar := draft.first("tab-bar"):
        record.check_count = draft.counter(tab_bar, "checks", "checkCount")
        record.changed_files = draft.counter(tab_bar, "files", "changedFiles")
        if record.commit_count is None:
            record.commit_count = draft.counter(tab_bar, "commits", "commitCount")
    _read_embedded(draft)


def _read_sentence(draft: Draft, sentence: Block, badge: str | None) -> str | None:
    """Returns the state badge, which the sentence can add to."""
    record = draft.record
    actor = draft.actor_of(sentence)
    state = draft.first("state")
    if actor and not sentence.get("state") and (state is None or state.start > sentence.start):
        glued, actor = _unglued(sentence, actor)
        badge = badge or glued
    record.commit_count = draft.counter(sentence, "count", "commitCount")
    record.base_ref_name, record.head_ref_name = sentence.get("base"), sentence.get("head")
    if record.base_ref_name:
        _read_repositories(draft, sentence)
    if sentence.get("verb") != "merged":
        record.author = actor
        return badge
    record.merged_by, record.merged_at = actor, moment(sentence).at
    return "Merged"


def _unglued(sentence: Block, actor: Actor) -> tuple[str | None, Actor]:
    """An extractor that loses the space after "into" also loses the one between badge and login."""
    if not any(f"into{space}" in sentence.matches[0][0] for space in " \n"):
        for badge in filter(None, _STATES):
            if actor.login.startswith(badge) and actor.login != badge:
                return badge, Actor(actor.login.removeprefix(badge), actor.is_bot)
    return None, actor


def _read_repositories(draft: Draft, sentence: Block) -> None:
    """Branch names have an `owner:` exactly when they are in different repositories."""
    record = draft.record
    base = draft.repository_name
    head = branch_repository(sentence, "head")
    record.is_cross_repository = head != base if head and base else sentence.get("base_owner") is not None
    if record.head_ref_name == "unknown repository":
        record.head_ref_name, record.is_cross_repository = None, True
    elif not record.is_cross_repository:
        head = base
    set_head_repository(draft, head or draft.embedded.head_repository, sentence.get("head_owner"))


def set_head_repository(draft: Draft, name_with_owner: str | None, owner: str | None) -> None:
    if name_with_owner:
        owner, _, name = name_with_owner.partition("/")
        draft.record.head_repository = HeadRepository(name, name_with_owner)
    draft.record.head_repository_owner = Owner(owner) if owner else None


def _read_embedded(draft: Draft) -> None:
    record, embedded = draft.record, draft.embedded
    record.state = record.state or embedded.state
    record.created_at = utc(embedded.created_at)
    if embedded.author and (record.author is None or embedded.author == record.author.login + "[bot]"):
        record.author = draft.actor(embedded.author)
    # The page may have been updated live since its data was written.
    if embedded.state == record.state:
        record.closed_at = utc(embedded.closed_at) if record.state != "OPEN" else None
        record.merged_at = most_exact(record.merged_at, utc(embedded.merged_at))
        if record.merged_by is None and embedded.merged_by:
            record.merged_by = draft.actor(embedded.merged_by)
