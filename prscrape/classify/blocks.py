"""What the classifier cuts a page into."""

from typing import TypeVar

import msgspec

from prscrape.classify.facts import EventSentence, Fact
from prscrape.classify.rules import EventType, Rule
from prscrape.readers.lines import Line

F = TypeVar("F", bound=Fact)


class Block(msgspec.Struct, frozen=True, gc=False, eq=False):
    """Lines that one rule decided on, and what they say."""

    all_lines: list[Line]
    rule: Rule
    start: int
    stop: int
    fact: Fact | None = None

    @property
    def lines(self) -> list[Line]:
        return self.all_lines[self.start : self.stop]

    @property
    def first_line(self) -> Line:
        return self.all_lines[self.start]

    @property
    def text(self) -> str:
        return join_nodes([line.text for line in self.lines])

    @property
    def event_type(self) -> EventType | None:
        return self.fact.type if isinstance(self.fact, EventSentence) else None

    def fact_as(self, expected: type[F]) -> F:
        """The fact, for a caller that knows from the rule what it is."""
        assert isinstance(self.fact, expected)
        return self.fact

    def as_rule(self, rule: Rule) -> "Block":
        """The same lines as something else, which says nothing."""
        return Block(self.all_lines, rule, self.start, self.stop)


def join_nodes(pieces: list[str]) -> str:
    """Text nodes as the sentence they were cut from. The spaces are lost, so punctuation decides."""
    if len(pieces) == 1:
        return pieces[0]
    parts: list[str] = []
    for piece in filter(None, pieces):
        closes = piece[0] in ",:;)]?!’" or piece == "." or piece.startswith((". ", "'s"))
        parts += [piece] if not parts or closes or parts[-1][-1] in "([" else [" ", piece]
    return "".join(parts)
