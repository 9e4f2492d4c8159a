"""The timeline's events."""

import re
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.dialect import Dialect
from prscrape.classify.facts import EventSentence, Mention
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.values import Passage
from prscrape.extract import bodies
from prscrape.extract.actors import Actors
from prscrape.extract.branches import Branches
from prscrape.extract.labels import labels_in_event
from prscrape.extract.links import Links
from prscrape.model import Actor, Commit, CommitId, Event, Label, Reference

_OPPOSITES = {
    EventType.LABELED: EventType.UNLABELED,
    EventType.MILESTONED: EventType.DEMILESTONED,
    EventType.ASSIGNED: EventType.UNASSIGNED,
    EventType.REVIEW_REQUESTED: EventType.REVIEW_REQUEST_REMOVED,
}
ABOUT_PEOPLE = (
    EventType.ASSIGNED, EventType.UNASSIGNED, EventType.REVIEW_REQUESTED, EventType.REVIEW_REQUEST_REMOVED,
    EventType.REVIEW_DISMISSED, EventType.COMMENT_DELETED,
)  # fmt: skip
_NOT_A_NAME = frozenset(("and", "a", "team", "bot", "Bot", "AI"))


class EventReader(msgspec.Struct, frozen=True):
    """A builder of the timeline's events from their blocks."""

    dialect: Dialect
    actors: Actors
    links: Links
    branches: Branches
    labels: list[Label]
    foreign_commits: dict[Block, list[Commit]]  # by the event that announces them

    def read(self, page: ClassifiedPage) -> list[tuple[int, Event]]:
        """Return the page's events, each with the index of its first line."""
        groups: list[list[Block]] = []
        for block in page.all(Rule.EVENT, Rule.REFERENCE, Rule.STATED_REASON):
            if block.rule is Rule.EVENT:
                groups.append([])
            groups[-1].append(block)
        return [event for block, *below in groups for event in self._events(page, block, below)]

    def _events(self, page: ClassifiedPage, block: Block, below: list[Block]) -> Iterator[tuple[int, Event]]:
        """Yield the events that one sentence stands for.

        There may be several: `This was referenced` above a list, or `added bug and removed wip labels`.
        """
        sentence = block.fact_as(EventSentence)
        reasons = [bodies.prose(reason.lines) for reason in below if reason.rule is Rule.STATED_REASON]
        event = self._event(page, block, reasons[-1] if reasons else None)
        mentions = [mention.fact for mention in below if isinstance(mention.fact, Mention)]
        for mention in mentions:
            source = Reference(mention.number, mention.title, self.links.absolute(mention.href))
            yield block.start, replace(event, source=source)
        if not mentions:
            yield block.start, event
        if sentence.removed:
            subjects = self._subjects(sentence, sentence.removed)
            yield block.start, replace(event, type=_OPPOSITES[sentence.type].value, subjects=subjects)

    def _event(self, page: ClassifiedPage, block: Block, reason: str | None) -> Event:
        """Build the event of one sentence. `reason` is the text stated below it, if any."""
        sentence, commits = block.fact_as(EventSentence), self.foreign_commits.get(block, [])
        ref = sentence.ref.name if sentence.ref else None
        previous, current = _titles(sentence.titles)
        if sentence.previous_ref:
            previous, current = sentence.previous_ref, ref
        is_push = sentence.type is EventType.HEAD_REF_FORCE_PUSHED
        if commits:  # until 2019 a commit's reference had the same words as an issue's
            type = EventType.REFERENCED
        elif is_push and self.branches.is_base(sentence.ref):
            type = EventType.BASE_REF_FORCE_PUSHED
        else:
            type = sentence.type
        messages = (part for commit in commits for part in (commit.message_headline, commit.message_body))
        return Event(
            type=type.value,
            actor=self._actor(sentence),
            created_at=sentence.time.at,
            when=sentence.time.when,
            url=self.links.to_item(sentence.time.anchor),
            ref=ref,
            commit=_commit_id(commits[0].oid if commits else sentence.commit),
            before_commit=_commit_id(sentence.before_commit),
            after_commit=_commit_id(sentence.after_commit),
            count=(sentence.count or 1) if is_push else None,
            subjects=self._subjects(sentence, sentence.subjects),
            previous=previous,
            current=current,
            text=reason or "\n\n".join(filter(None, messages)) or _text(block),
        )

    def _actor(self, sentence: EventSentence) -> Actor | None:
        """Return who caused the event. Until 2016 that name came last: `ada was assigned by bo`."""
        if sentence.is_passive:
            return self.actors.named(sentence.subjects.text) if sentence.subjects else None
        return self.actors.of(sentence.actor)

    def _subjects(self, sentence: EventSentence, names: Passage | None) -> list[str]:
        """Return the labels, people or other names that the event is about."""
        if names is None or sentence.is_passive:
            return people_in(sentence)
        if sentence.type in (EventType.LABELED, EventType.UNLABELED):
            return labels_in_event(self.labels, sentence, names, self.dialect)
        return _logins(names) if sentence.type in ABOUT_PEOPLE else [names.text]


def people_in(sentence: EventSentence) -> list[str]:
    """Return the logins of the people that an event is about, such as those who were assigned."""
    if sentence.actor and (sentence.is_about_the_actor or sentence.is_passive):
        return [sentence.actor.login]
    return _logins(sentence.subjects) if sentence.subjects else []


def _logins(names: Passage) -> list[str]:
    """Return the logins in a list such as `ada, lintwren bot and a team`."""
    words = names.text.replace(",", " ").replace("[bot]", "").split()
    return [name for name in words if name not in _NOT_A_NAME or name in names.logins]


def _titles(titles: Passage | None) -> tuple[str | None, str | None]:
    """Split a rename event's text into the old and the new title, or return (None, None).

    GitHub puts nothing between them, so this needs a line break, a text browser's `[DEL:Shorten:DEL]
    [INS:Trim:INS]`, or Markdown's `~Shorten~ Trim`.
    """
    if titles and titles.text.startswith("[DEL:"):
        previous, _, current = titles.text.removeprefix("[DEL:").partition(":DEL]")
        current = current.strip().removeprefix("[INS:").removesuffix(":INS]")
        return previous.strip(), current.strip() or None
    if titles and (struck := re.fullmatch(r"~([^~]++)~ (.+)", titles.text)):
        return struck[1], struck[2]
    match titles.pieces if titles else ():
        case (previous, current) | (previous, "to", current):
            return previous, current
    return None, None


def _text(block: Block) -> str | None:
    """Return an event's free text: an unknown event's words, titles that cannot be split, or its own."""
    sentence = block.fact_as(EventSentence)
    if sentence.type is EventType.UNKNOWN:
        avatar = f"@{sentence.actor.login} " if sentence.actor and sentence.has_avatar else ""
        return block.text.removeprefix(avatar).removesuffix(sentence.time.when or "").strip()
    return sentence.titles.text if sentence.titles and None in _titles(sentence.titles) else sentence.text


def _commit_id(oid: str | None) -> CommitId | None:
    return CommitId(oid) if oid else None
