"""Two indexes that find the rows of a table that can match a line, without trying every row."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Generic, TypeVar

from prscrape.classify.wording import DIGITS, Wording

Row = TypeVar("Row")

KEY_LENGTH = 3
_LETTERS_COMPARED = 12
# What every match of a wording begins with: characters that stand for themselves, and are not optional.
_LITERAL_TEXT = re.compile(r"(?:[^\\()\[|.^$?*+{]|\\[^\w\\])+(?![?*{])")


class Index(Generic[Row]):
    """A table's rows, indexed by how their wordings start, which must be with literal text or a digit."""

    def __init__(self, rows: Iterable[tuple[str, Row]]) -> None:
        self._rows: dict[str, list[tuple[str, Wording, Row]]] = {}
        self.first_words: set[str] = set()  # every match starts with one of these words or symbols
        for source, row in rows:
            first_words, letters = _opening(source)
            self.first_words.update(first_words)
            entry = letters, Wording(source), row
            for word in first_words:
                self._rows.setdefault(key_of(word), []).append(entry)
        for key, entries in self._rows.items():
            entries += self._rows.get(key[0], ()) if len(key) > 1 else ()

    def at(self, text: str, offset: int) -> list[tuple[Wording, Row]]:
        """Return the rows that could match at an offset, each with its wording."""
        rows = self._rows.get(text[offset : offset + KEY_LENGTH]) or self._rows.get(text[offset : offset + 1])
        if not rows:
            return []
        letters = _letters_at(text, offset)
        return [(wording, row) for opening, wording, row in rows if opening in letters]

    def match(self, text: str, offset: int) -> tuple[re.Match[str], Row] | None:
        """Return the match and the row of the first wording that matches at an offset."""
        rows = self._rows.get(text[offset : offset + KEY_LENGTH]) or self._rows.get(text[offset : offset + 1])
        letters = _letters_at(text, offset) if rows else ""
        for opening, wording, row in rows or ():
            if opening in letters and (match := wording.regex.match(text, offset)):
                return match, row
        return None


def _letters_at(text: str, offset: int) -> str:
    """Return the next letters without spaces. A wording is compiled only if its first ones are in them."""
    return text[offset : offset + 2 * _LETTERS_COMPARED].replace(" ", "").replace("\n", "")


@cache
def _opening(source: str) -> tuple[Iterable[str], str]:
    """Return the words or symbols that a wording may start with, and its first letters without spaces."""
    start = source.partition(">")[2] if source.startswith("(?P<") else source
    if start.startswith(r"\d"):
        return DIGITS, ""
    literal = _LITERAL_TEXT.match(start)
    if literal is None or literal[0][0] == " ":
        raise ValueError(
            f"a row's wording must start with literal text or \\d, so write a row for each start: {source}"
        )
    words = literal[0].replace("\\", "").split()
    return words[:1], "".join(words)[:_LETTERS_COMPARED]


def key_of(word: str) -> str:
    """Return a word's key in an index: its first three characters, or its first if it is shorter."""
    return word[:KEY_LENGTH] if len(word) >= KEY_LENGTH else word[0]


class FixedPhrases(Generic[Row]):
    """A table of phrases that have no variable part, each on one line or broken between words."""

    def __init__(self, rows: Mapping[str, Row]) -> None:
        self.rows = rows
        self._unfinished = {phrase[:at] for phrase in rows for at in range(len(phrase)) if phrase[at] == " "}
        self.first_lines = frozenset((*rows, *self._unfinished))

    def at(self, lines: list[str], line: int) -> tuple[Row, int] | None:
        """Return the row of the longest phrase that starts at a line, and the line after that phrase."""
        found, words = None, lines[line]
        while words in self.first_lines:
            line += 1
            found = (self.rows[words], line) if words in self.rows else found
            words = f"{words} {lines[line]}" if line < len(lines) else ""
        return found
