"""Lines joined into one string, and the conversion between offsets in it and line numbers."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from prscrape.readers.lines import EXACT_TIME, WRITTEN, Line


class JoinedLines:
    """`words` has what stands in `text` for each line: the line's own text, or a mask character."""

    def __init__(self, lines: list[Line], words: list[str]) -> None:
        self.lines = lines
        self.words = words
        self.text = "\n".join(words) + "\n"
        self.starts: list[int] = list(accumulate([len(each) + 1 for each in words], initial=0))

    def __len__(self) -> int:
        return len(self.lines)

    def words_at(self, line: int) -> str:
        """A line's words, or none above the first line and below the last."""
        return self.words[line] if 0 <= line < len(self.words) else ""

    def line_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def line_from(self, offset: int) -> int:
        """The first line that starts at or after an offset."""
        return bisect_left(self.starts, offset)

    def offset(self, line: int) -> int:
        """Where a line starts. Past the last one, that is the end of the text."""
        return self.starts[line] if line < len(self.starts) else self.starts[-1]

    def pieces(self, start: int, end: int) -> list[str]:
        """The text between two offsets line by line, with masks lifted."""
        pieces = enumerate(self.text[start:end].split("\n"), self.line_at(start))
        return [
            self.lines[at].text if piece in (WRITTEN, EXACT_TIME) else piece.strip(" ")
            for at, piece in pieces
            if piece
        ]
