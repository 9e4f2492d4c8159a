"""The block, which is the unit that the classifier cuts a page into."""

from typing import TypeVar

import msgspec

from prscrape.classify.facts import EventSentence, Fact
from prscrape.classify.rules import EventType, Rule
from prscrape.readers.lines import Line

F = TypeVar("F", bound=Fact)


class Block(msgspec.Struct, frozen=True, gc=False, eq=False):
    """Neighbouring lines, with the rule that classified them and the fact read from them."""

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
        """The block's lines joined into one sentence."""
        return join_nodes([line.text for line in self.lines])

    @property
    def event_type(self) -> EventType | None:
        """The type of the event, or None if the block is no event."""
        return self.fact.type if isinstance(self.fact, EventSentence) else None

    def fact_as(self, expected: type[F]) -> F:
        """Return the fact, for a caller that knows its type from the block's rule."""
        assert isinstance(self.fact, expected)
        return self.fact

    def as_rule(self, rule: Rule) -> "Block":
        """Return a block of the same lines with another rule and no fact."""
        return Block(self.all_lines, rule, self.start, self.stop)


def join_nodes(pieces: list[str]) -> str:
    """Join text nodes into the sentence they were cut from. Punctuation decides where spaces go."""
    if len(pieces) == 1:
        return pieces[0]
    parts: list[str] = []
    for piece in filter(None, pieces):
        closes = piece[0] in ",:;)]?!’" or piece == "." or piece.startswith((". ", "'s"))
        if parts and not closes and parts[-1][-1] not in "([":
            parts.append(" ")
        parts.append(piece)
    return "".join(parts)
