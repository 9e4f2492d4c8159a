"""Patterns for GitHub's sentences, and the fragments they are built from."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Generic, TypeVar

Row = TypeVar("Row")

# What stands on the tape for a line that has no wording to match.
BOUNDARY, WRITTEN, EXACT_TIME = "\x01", "\x02", "\x03"

LOGIN = r"[A-Za-z0-9][\w-]{0,49}"
REPOSITORY_NAME = r"[\w.-]{1,100}"
BRANCH = r"[^\s:\x01]{1,255}"
NUMBER = r"\d[\d,.]{0,12}"
COUNTER = rf"{NUMBER}[km]?\+?"
OID = r"[0-9a-f]{7,40}"
STATE = "Open|Closed|Merged|Draft|Queued"
LINE = r"[^\n\x01]*+\n"
REST = r"[^\n]*+"

_MONTH = r"(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_DAY = rf"(?:{_MONTH}\x20\d\d?|\d\d?\x20{_MONTH})"
_RELATIVE = (
    r"(?:\d\d?|an?)\x20?(?:[smhdwy]|mo|sec|second|min|minute|hour|day|week|month|year)s?\x20ago"
    r"|yesterday|last\x20(?:week|month|year)|(?:just\x20)?now"
)
# A converter may glue the visible words to the date behind them: "on Apr 7Apr 7, 2026".
TIME = (
    rf"(?:\x03|(?:(?:on\s)?{_DAY}|{_RELATIVE})"
    rf"(?:{_MONTH}\x20\d\d?)?(?:,?\x20\d{{4}}(?:,?\x20\d\d?:\d\d(?:\x20[AP]M)?)?)?)"
)


class Wording:
    """A regular expression in which a space stands for a space, a line break or nothing.

    The same sentence is one line in a browser copy, nine in a dump of text nodes, and has lost its
    spaces in an extractor's output. The pattern is compiled on first use, as most runs need few.
    """

    def __init__(self, source: str) -> None:
        self.source = source

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.source.replace(" ", r"\s?"), re.MULTILINE)


class Index(Generic[Row]):
    """A table's rows by how their wording starts, so that a line is tried against few of them."""

    def __init__(self, rows: Iterable[tuple[str, Row]], width: int) -> None:
        self._width = width
        self._rows: dict[str, list[tuple[Wording, Row]]] = {}
        for source, row in rows:
            opening = source.partition(">")[2] if source.startswith("(?P<") else source
            keys = "0123456789" if opening.startswith(r"\d") else [self._key(opening.lstrip("\\"), 0)]
            entry = Wording(source), row
            for key in keys:
                self._rows.setdefault(key, []).append(entry)

    def at(self, text: str, offset: int) -> list[tuple[Wording, Row]] | None:
        return self._rows.get(self._key(text, offset))

    def _key(self, text: str, offset: int) -> str:
        first = text[offset : offset + 1]
        return text[offset : offset + self._width] if first.isalpha() else first
