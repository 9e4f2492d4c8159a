"""Two ways to find the rows of a table that a line may be, without trying them all."""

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
    """Rows by how their wordings start, which must be with literal text or a digit."""

    def __init__(self, rows: Iterable[tuple[str, Row]]) -> None:
        self._rows: dict[str, list[tuple[str, Wording, Row]]] = {}
        self.first_words: set[str] = set()  # or symbols. Every match starts with one.
        for source, row in rows:
            first_words, letters = _opening(source)
            self.first_words.update(first_words)
            entry = letters, Wording(source), row
            for word in first_words:
                self._rows.setdefault(key_of(word), []).append(entry)
        for key, entries in self._rows.items():
            entries += self._rows.get(key[0], ()) if len(key) > 1 else ()

    def at(self, text: str, offset: int) -> list[tuple[Wording, Row]]:
        """The rows that could match at an offset."""
        rows = self._rows.get(text[offset : offset + KEY_LENGTH]) or self._rows.get(text[offset : offset + 1])
        if not rows:
            return []
        letters = _letters_at(text, offset)
        return [(wording, row) for opening, wording, row in rows if opening in letters]

    def match(self, text: str, offset: int) -> tuple[re.Match[str], Row] | None:
        """The first row that does match there."""
        rows = self._rows.get(text[offset : offset + KEY_LENGTH]) or self._rows.get(text[offset : offset + 1])
        letters = _letters_at(text, offset) if rows else ""
        for opening, wording, row in rows or ():
            if opening in letters and (match := wording.regex.match(text, offset)):
                return match, row
        return None


def _letters_at(text: str, offset: int) -> str:
    """The next letters, without spaces. A row whose own first letters are not in them is never compiled."""
    return text[offset : offset + 2 * _LETTERS_COMPARED].replace(" ", "").replace("\n", "")


@cache
def _opening(source: str) -> tuple[Iterable[str], str]:
    """The words or symbols that a wording may start with, and its first letters without the spaces."""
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
    """What a line that starts with this word is looked up by: its first three characters, or else one."""
    return word[:KEY_LENGTH] if len(word) >= KEY_LENGTH else word[0]


class FixedPhrases(Generic[Row]):
    """Phrases that have no variable part, on a line of their own or broken between words."""

    def __init__(self, rows: Mapping[str, Row]) -> None:
        self.rows = rows
        self._unfinished = {phrase[:at] for phrase in rows for at in range(len(phrase)) if phrase[at] == " "}
        self.first_lines = frozenset((*rows, *self._unfinished))

    def at(self, lines: list[str], line: int) -> tuple[Row, int] | None:
        """The row of the longest phrase that starts at a line, and the line after that phrase."""
        found, words = None, lines[line]
        while words in self.first_lines:
            line += 1
            found = (self.rows[words], line) if words in self.rows else found
            words = f"{words} {lines[line]}" if line < len(lines) else ""
        return found
