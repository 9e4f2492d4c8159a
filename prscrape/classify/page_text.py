"""A page's lines as one string, so that a rule can match across them."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import get_args

from msgspec.structs import replace

from prscrape.classify.blocks import Block
from prscrape.classify.captures import Captures
from prscrape.classify.facts import Fact
from prscrape.classify.joined_lines import JoinedLines
from prscrape.classify.rules import Rule
from prscrape.classify.wording import Wording
from prscrape.inputs.limit import check_item_count
from prscrape.readers.lines import BOUNDARY, EXACT_TIME, WRITTEN, Line, Region, Role, WrittenRole

MASKS: dict[Role, str] = {
    **dict.fromkeys(get_args(WrittenRole), WRITTEN),
    "preamble": WRITTEN,
    "item": BOUNDARY,
    "thread": BOUNDARY,
    "time": EXACT_TIME,
}


class PageText(JoinedLines):
    """A page's lines joined by line breaks, with methods to match wordings at line numbers.

    A line that markup knows a person to have written is one mask character here. That is why no comment
    in an HTML page can pass for GitHub's own words.
    """

    def __init__(self, lines: list[Line], *, has_regions: bool = False) -> None:
        super().__init__(
            lines, [MASKS.get(line.role, line.text) if line.role else line.text for line in lines]
        )
        self.has_marked_times = EXACT_TIME in self.text
        self._has_regions = has_regions
        self.vetoes: dict[int, str] = {}  # for `explain`: why a line is not the landmark that it looks like

    @cached_property
    def distinct_lines(self) -> frozenset[str]:
        """The set of all lines' words, for quick membership tests."""
        return frozenset(self.words)

    def match(self, wording: Wording, line: int) -> Captures | None:
        """Match a wording at the start of a line. The match may run on into later lines."""
        match = wording.regex.match(self.text, self.starts[line if line < len(self.starts) else -1])
        return match and Captures(self, match)

    def search(self, wording: Wording, start: int, stop: int) -> Captures | None:
        """Return the first match of a wording within a range of lines."""
        match = wording.regex.search(self.text, self.offset(start), self.offset(stop))
        return match and Captures(self, match)

    def find(self, words: str, start: int, stop: int) -> int | None:
        """Return the first line in a range that has exactly these words."""
        try:
            return self.words.index(words, start, stop)
        except ValueError:
            return None

    def holding(self, words: str, lines: range) -> Iterator[int]:
        """Yield each line in a range that contains these words."""
        line = lines.start - 1
        while (at := self.text.find(words, self.offset(line + 1), self.offset(lines.stop))) >= 0:
            line = self.line_at(at)
            yield line

    def starting(self, pattern: str, lines: range) -> list[int]:
        """Return the lines in a range at whose start a wording may match.

        This searches for the line break above them, which is fast. The page's first line has no such
        break, so it is always included.
        """
        search = _line_break_before(pattern).regex.finditer
        found = search(self.text, self.offset(lines.start) - 1, self.offset(lines.stop))
        below_breaks = [bisect_left(self.starts, line_break.end()) for line_break in found]
        return [0, *below_breaks] if 0 in lines else below_breaks

    def marked(self, region: Region, lines: range) -> range | None:
        """Return the range from the first to the last line that markup puts in a region, if any."""
        found = [line for line in lines if self.lines[line].region == region] if self._has_regions else []
        return range(found[0], found[-1] + 1) if found else None

    def block(self, rule: Rule, start: int, stop: int | None = None, fact: Fact | None = None) -> Block:
        """Return a block of the lines from `start` to `stop`, or of the one line `start`."""
        return Block(self.lines, rule, start, start + 1 if stop is None else stop, fact)

    def cover(self, lines: range, block_at: "Callable[[PageText, int, list[Block]], Block]") -> list[Block]:
        """Cover a range with blocks by calling `block_at(page, line, blocks_so_far)` below each last one."""
        blocks: list[Block] = []
        line = lines.start
        while line < lines.stop:
            block = block_at(self, line, blocks)
            blocks.append(block if block.stop <= lines.stop else replace(block, stop=lines.stop))
            check_item_count(len(blocks))
            line = block.stop
        return blocks


@cache
def _line_break_before(pattern: str) -> Wording:
    """Return a wording for a line break that the pattern follows."""
    return Wording(rf"\n(?={pattern})")
