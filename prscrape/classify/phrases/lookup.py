"""Two ways to find the rows of a table that a line may be, without trying them all."""

from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import Generic, TypeVar

from prscrape.classify.phrases.wording import DIGITS, Wording

Row = TypeVar("Row")

KEY_LENGTH = 3
_LETTERS_COMPARED = 16


class Index(Generic[Row]):
    """Rows by how their wordings start, which must be with literal text or a digit."""

    def __init__(self, rows: Iterable[tuple[str, Row]]) -> None:
        self._rows: dict[str, list[tuple[str, Wording, Row]]] = {}
        for source, row in rows:
            start = source.partition(">")[2] if source.startswith("(?P<") else source
            words = _literal_words(start)
            for key in _keys(start, words):
                opening = words.replace(" ", "")[:_LETTERS_COMPARED]
                self._rows.setdefault(key, []).append((opening, Wording(source), row))
        for key, entries in self._rows.items():
            entries += self._rows.get(key[0], ()) if len(key) > 1 else ()
        self._openings = {key: tuple(row[0] for row in rows) for key, rows in self._rows.items()}
        self.keys = frozenset(self._rows)

    def at(self, text: str, offset: int) -> list[tuple[Wording, Row]]:
        """The rows that could match at an offset."""
        key = text[offset : offset + KEY_LENGTH]
        if key not in self._rows and (key := key[:1]) not in self._rows:
            return []
        letters = "".join(text[offset : offset + 2 * _LETTERS_COMPARED].split())
        if not letters.startswith(self._openings[key]):
            return []
        return [(wording, row) for opening, wording, row in self._rows[key] if letters.startswith(opening)]


def _literal_words(source: str) -> str:
    """The letters and spaces that every match begins with."""
    words = "".join(takewhile(lambda letter: letter.isalpha() or letter == " ", source))
    return words[:-1] if source.startswith(("?", "*", "{"), len(words)) else words


def _keys(source: str, words: str) -> str | list[str]:
    if first_word := words.partition(" ")[0]:
        return [key_of(first_word)]
    if source.startswith(r"\d"):
        return DIGITS
    symbol = source.removeprefix("\\")[0]
    if symbol.isalpha() or source[0] in "([.^ ":
        raise ValueError(
            f"a row's wording must start with literal text or \\d, so write a row for each start: {source}"
        )
    return [symbol]


def key_of(word: str) -> str:
    """What a line that starts with this word is looked up by: its first three letters, or else one."""
    start = word[:KEY_LENGTH]
    return start if len(start) == KEY_LENGTH and start.isalpha() else word[0]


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
