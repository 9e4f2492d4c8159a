"""Lines joined into one string, and the conversion between offsets in it and line numbers."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from prscrape.readers.lines import EXACT_TIME, WRITTEN, Line


class JoinedLines:
    """A page's lines joined by line breaks into `text`.

    `words` has what stands in `text` for each line: the line's own text, or a mask character. `starts` has
    each line's offset.
    """

    def __init__(self, lines: list[Line], words: list[str]) -> None:
        self.lines = lines
        self.words = words
        self.text = "\n".join(words) + "\n"
        self.starts: list[int] = list(accumulate([len(each) + 1 for each in words], initial=0))

    def __len__(self) -> int:
        return len(self.lines)

    def words_at(self, line: int) -> str:
        """Return a line's words, or "" if there is no such line."""
        return self.words[line] if 0 <= line < len(self.words) else ""

    def line_at(self, offset: int) -> int:
        """Return the line that contains an offset."""
        return bisect_right(self.starts, offset) - 1

    def line_from(self, offset: int) -> int:
        """Return the first line that starts at or after an offset."""
        return bisect_left(self.starts, offset)

    def offset(self, line: int) -> int:
        """Return the offset at which a line starts, or the end of the text if it is past the last line."""
        return self.starts[line] if line < len(self.starts) else self.starts[-1]

    def pieces(self, start: int, end: int) -> list[str]:
        """Return the text between two offsets line by line, with the real text in place of masks."""
        pieces = enumerate(self.text[start:end].split("\n"), self.line_at(start))
        return [
            self.lines[at].text if piece in (WRITTEN, EXACT_TIME) else piece.strip(" ")
            for at, piece in pieces
            if piece
        ]
