"""Patterns for GitHub's sentences, and the fragments they are built from."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile
from typing import Generic, TypeVar

from prscrape.readers.lines import EXACT_TIME

Row = TypeVar("Row")


# Repeats in these are bounded or possessive, so that no input makes a pattern backtrack for long.
LOGIN = r"[A-Za-z0-9][\w-]{0,49}"
BOT_MARK = r"\[bot\]|\s(?:[Bb]ot|AI)"
# A display name, then a badge: a bot's, or that of an imported account.
AFTER_A_LOGIN = (
    rf"(?:\x20\([^()\n]{{1,60}}\))?(?:(?P<bot>{BOT_MARK})(?=\s|commented|left|wants)|\smannequin)?"
)
REPOSITORY_NAME = r"[\w.-]{1,100}"
BRANCH = r"[^\s:\x01]{1,255}"
NUMBER = r"\d[\d,.]{0,12}"
DIFFSTAT = rf"(?P<additions>{NUMBER}) additions? & (?P<deletions>{NUMBER}) deletions?"
COUNTER = rf"{NUMBER}[km]?\+?"
OID = r"[0-9a-f]{7,40}"
STATE = "Open|Closed|Merged|Draft|Queued"
LINE = r"[^\n\x01]*+\n"
REST = r"[^\n]*+"

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = r"(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_DAY = rf"(?:{_MONTH}\x20\d\d?|\d\d?\x20{_MONTH})"
_RELATIVE = (
    r"(?:\d\d?|an?)\x20?(?:[smhdwy]|mo|sec|second|min|minute|hour|day|week|month|year)s?\x20ago"
    r"|yesterday|last\x20(?:week|month|year)|(?:just\x20)?now"
)
# A converter may glue the visible words to the date behind them: "on Apr 7Apr 7, 2026".
TIME = (
    rf"(?:\x03|(?:(?:on\s)?{_DAY}|{_RELATIVE})"
    r"(?:[A-Z][a-z]{2,8}\x20\d\d?)?(?:,?\x20\d{4}(?:,?\x20\d\d?:\d\d(?:\x20[AP]M)?(?:\x20(?:GMT|UTC)[\d:+-]{0,6}|\x20[A-Z]{2,3}T)?)?)?)"
)
TIME_OPENINGS = (*MONTHS, "on", "on ", "yes", "las", "jus", "now", "an ", EXACT_TIME)  # or a digit

_LETTERS_COMPARED = 16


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

    @cached_property
    def opening(self) -> str:
        """The letters that every match begins with."""
        source = _without_group(self.source)
        words = "".join(takewhile(lambda letter: letter.isalpha() or letter == " ", source))
        is_last_optional = source[len(words) :].startswith("?")
        return words[: len(words) - is_last_optional].replace(" ", "")[:_LETTERS_COMPARED]


class Index(Generic[Row]):
    """A table's rows by how their wording starts, so that a line is tried against few of them.

    A wording must begin with three literal characters, or else with a digit or a symbol.
    """

    def __init__(self, rows: Iterable[tuple[str, Row]]) -> None:
        self._rows: dict[str, list[tuple[Wording, Row]]] = {}
        for source, row in rows:
            start, entry = _without_group(source), (Wording(source), row)
            for key in "0123456789" if start.startswith(r"\d") else [key_of(start.lstrip("\\"))]:
                self._rows.setdefault(key, []).append(entry)
        self.keys = frozenset(self._rows)

    def at(self, text: str, offset: int) -> list[tuple[Wording, Row]]:
        rows = self._rows.get(text[offset : offset + 3]) or self._rows.get(text[offset : offset + 1])
        if rows is None:
            return []
        letters = "".join(text[offset : offset + 2 * _LETTERS_COMPARED].split())
        return [row for row in rows if letters.startswith(row[0].opening)]


def key_of(text: str) -> str:
    return text[:3] if text[:1].isalpha() else text[:1]


def _without_group(source: str) -> str:
    return source.partition(">")[2] if source.startswith("(?P<") else source


ANY_TIME = Wording(rf"(?P<time>{TIME})(?![\w,])")
