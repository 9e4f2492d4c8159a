"""Which landmarks each line could be, derived from their cues. Most lines could be none.

A set of landmarks is a number, with one bit for each.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cache

from prscrape.classify.page_text import MASKS, PageText
from prscrape.classify.phrases.lookup import KEY_LENGTH
from prscrape.classify.timeline.landmark import Cue, Landmark
from prscrape.classify.timeline.position import EVERYWHERE


class Prefilter:
    def __init__(self, landmarks: Sequence[Landmark]) -> None:
        self._landmarks = landmarks
        self.landmarks = cache(self._of_bits)
        self._first_word = self._by_start(lambda cue: cue.first_word)
        self._second_word = self._by_start(lambda cue: cue.second_word)
        self._next_line = self._by_start(lambda cue: cue.next_line)
        self._anywhere = self._by(lambda cue: cue.anywhere)
        self._link = self._by(lambda cue: cue.link)
        self._role = self._by(lambda cue: cue.roles)
        lengths = {row.find.cue.length for row in landmarks} - {None}
        self._length = {n: self._where(lambda row, n=n: row.find.cue.length == n) for n in lengths}  # type: ignore[misc]
        self.first_line = self._where(lambda row: row.find.cue.first_line)
        self.within = {c: self._where(lambda row, c=c: c in row.within) for c in EVERYWHERE}  # type: ignore[misc]

    def _of_bits(self, bits: int) -> list[Landmark]:
        return [row for bit, row in enumerate(self._landmarks) if bits >> bit & 1]

    def scan(self, page: PageText, lines: range) -> list[int]:
        """The landmarks that each of these lines could be."""
        first_word, second_word, next_line = self._first_word.get, self._second_word.get, self._next_line.get
        role, length = self._role.get, self._length.get
        nodes, below = page.lines[lines.start : lines.stop], page.words[lines.start + 1 : lines.stop + 1]
        found = []
        for node, following in zip(nodes, (*below, ""), strict=False):
            if node.role in MASKS:
                found.append(role(node.role, 0))
                continue
            words = node.text
            second = words.partition(" ")[2] or following
            found.append(
                role(node.role, 0)
                | (first_word(words[:KEY_LENGTH]) or first_word(words[:1], 0))
                | (second_word(second[:KEY_LENGTH]) or second_word(second[:1], 0))
                | next_line(following[:KEY_LENGTH], 0)
                | length(len(words), 0)
            )
        for part, bits in self._anywhere.items():
            for line in page.holding(part, lines):
                found[line - lines.start] |= bits
        for part, bits in self._link.items():
            for at in [at for at, node in enumerate(nodes) if part in node.source and node.role not in MASKS]:
                found[at] |= bits if "](" in nodes[at].source else 0
        return found

    def _where(self, test: Callable[[Landmark], bool]) -> int:
        return sum(1 << bit for bit, row in enumerate(self._landmarks) if test(row))

    def _by(self, values: Callable[[Cue], Collection[str]]) -> dict[str, int]:
        table: defaultdict[str, int] = defaultdict(int)
        for bit, row in enumerate(self._landmarks):
            for value in values(row.find.cue):
                table[value] |= 1 << bit
        return dict(table)

    def _by_start(self, words: Callable[[Cue], Collection[str]]) -> dict[str, int]:
        """A longer key also has the landmarks of its first letter, so that one look is enough."""
        table = self._by(lambda cue: [word[:KEY_LENGTH] for word in words(cue)])
        return {key: bits | table.get(key[:1], 0) for key, bits in table.items()}
