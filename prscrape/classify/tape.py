"""A page's lines as one string to match against, and the blocks that rules cut from it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import accumulate
from typing import Literal, get_args

import msgspec

from prscrape.classify.wording import Wording
from prscrape.readers.lines import BOUNDARY, EXACT_TIME, WRITTEN, Line, Region, Role, WrittenRole

Kind = Literal[
    "chrome",
    "repository",
    "header",
    "head",  # who wrote the comment below, and when
    "event",
    "commit",
    "thread",
    "code",
    "written",
    "sidebar",
    "check",
    "file",
    "row",
]

_MASKS: dict[Role, str] = {
    **dict.fromkeys(get_args(WrittenRole), WRITTEN),
    "preamble": WRITTEN,
    "item": BOUNDARY,
    "thread": BOUNDARY,
    "time": EXACT_TIME,
}


class Tape:
    """The lines joined by line breaks, so that a rule can match across them.

    A line that markup knows a person to have written is one mask character here. That is why no comment
    in an HTML page can pass for GitHub's own words.
    """

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.words = [_MASKS.get(line.role, line.text) if line.role else line.text for line in lines]
        self.text = "\n".join(self.words) + "\n"
        self._has_regions = any(line.region for line in lines)
        self.has_marked_times = EXACT_TIME in self.text
        self.starts = [0, *accumulate(len(words) + 1 for words in self.words)]

    def __len__(self) -> int:
        return len(self.lines)

    def line_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def line_after(self, match: re.Match[str]) -> int:
        """The first line that a match does not touch."""
        return bisect_left(self.starts, match.end())

    def offset(self, line: int) -> int:
        """Where a line starts. Past the last one, that is the end of the tape."""
        return self.starts[line] if line < len(self.starts) else self.starts[-1]

    def match(self, wording: Wording, line: int) -> re.Match[str] | None:
        return wording.regex.match(self.text, self.offset(line))

    def search(self, wording: Wording, start: int, stop: int) -> re.Match[str] | None:
        return wording.regex.search(self.text, self.offset(start), self.offset(stop))

    def find(self, words: str, start: int, stop: int) -> int | None:
        """The first line in a range that has exactly these words."""
        try:
            return self.words.index(words, start, stop)
        except ValueError:
            return None

    def pieces(self, start: int, end: int) -> list[str]:
        """The text between two offsets line by line, with masks lifted."""
        pieces = enumerate(self.text[start:end].split("\n"), self.line_at(start))
        return [
            self.lines[at].text if piece in (WRITTEN, EXACT_TIME) else piece.strip()
            for at, piece in pieces
            if piece
        ]

    def block(self, kind: Kind, rule: str, *matches: re.Match[str]) -> "Block":
        """The block of all the lines that the matches touch."""
        return Block(
            self, kind, rule, self.line_at(matches[0].start()), self.line_after(matches[-1]), matches
        )

    def cover(self, lines: range, rule: "Callable[[Tape, int, list[Block]], Block]") -> "list[Block]":
        """Blocks that cover a range, from a rule that is given a line and the blocks above it."""
        blocks: list[Block] = []
        line = lines.start
        while line < lines.stop:
            blocks.append(rule(self, line, blocks))
            line = blocks[-1].stop = min(blocks[-1].stop, lines.stop)
        return blocks

    def marked(self, region: Region, lines: range) -> range | None:
        """The lines that markup puts in a region."""
        found = [line for line in lines if self.lines[line].region == region] if self._has_regions else []
        return range(found[0], found[-1] + 1) if found else None

    def span(self, kind: Kind, rule: str, start: int, stop: int) -> "Block":
        return Block(self, kind, rule, start, stop)


class Block(msgspec.Struct, gc=False):
    """Lines that one rule decided on, and what its pattern captured."""

    tape: Tape
    kind: Kind
    rule: str
    start: int
    stop: int
    matches: tuple[re.Match[str], ...] = ()

    @property
    def lines(self) -> list[Line]:
        return self.tape.lines[self.start : self.stop]

    @property
    def text(self) -> str:
        return join_nodes([line.text for line in self.lines])

    @property
    def has_anchor(self) -> bool:
        """Whether its time links to an item of the page, as GitHub's own do."""
        return any("#" in line.href for line in self.lines_of("time"))

    def get(self, group: str) -> str | None:
        """A captured group as one line of text."""
        match = self._match_of(group)
        if match is None:
            return None
        text = match[group]
        return text if text.isprintable() else join_nodes(self.pieces(group)) or None

    def pieces(self, group: str) -> list[str]:
        """A captured group line by line."""
        match = self._match_of(group)
        return self.tape.pieces(*match.span(group)) if match else []

    def lines_of(self, group: str) -> list[Line]:
        match = self._match_of(group)
        if match is None or not (text := match[group].strip()):
            return []
        first = self.tape.line_at(match.start(group) + match[group].startswith("\n"))
        return self.tape.lines[first : first + text.count("\n") + 1]

    def _match_of(self, group: str) -> re.Match[str] | None:
        for match in self.matches:
            if match.lastindex and group in match.re.groupindex and match[group] is not None:
                return match
        return None


def join_nodes(pieces: list[str]) -> str:
    """Text nodes as the sentence they were cut from. The spaces are lost, so punctuation decides."""
    if len(pieces) == 1:
        return pieces[0]
    parts: list[str] = []
    for piece in filter(None, pieces):
        closes = piece[0] in ",:;)]?!’" or piece == "." or piece.startswith((". ", "'s"))
        parts += [piece] if not parts or closes or parts[-1][-1] in "([" else [" ", piece]
    return "".join(parts)
