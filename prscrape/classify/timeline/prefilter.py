"""Which landmarks each line could be, derived from their cues. Most lines could be none.

A set of landmarks is a number, with one bit for each.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from prscrape.classify.page_text import MASKS, PageText
from prscrape.classify.phrases.lookup import KEY_LENGTH
from prscrape.classify.timeline.landmark import Cue, Landmark
from prscrape.classify.timeline.position import EVERYWHERE


class Prefilter:
    def __init__(self, landmarks: Sequence[Landmark]) -> None:
        self._landmarks = landmarks
        self._sets: dict[int, list[Landmark]] = {}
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

    def landmarks(self, bits: int) -> list[Landmark]:
        if bits not in self._sets:
            self._sets[bits] = [row for bit, row in enumerate(self._landmarks) if bits >> bit & 1]
        return self._sets[bits]

    def scan(self, page: PageText, lines: range) -> list[int]:
        """The landmarks that each of these lines could be."""
        first_word, second_word, next_line = self._first_word, self._second_word, self._next_line
        found = []
        for line in lines:
            node, words, below = page.lines[line], page.words[line], page.words_at(line + 1)
            bits = self._role.get(node.role, 0)
            if node.role not in MASKS:
                second = words.partition(" ")[2] or below
                bits |= first_word.get(words[:KEY_LENGTH], 0) | first_word.get(words[:1], 0)
                bits |= second_word.get(second[:KEY_LENGTH], 0) | second_word.get(second[:1], 0)
                bits |= next_line.get(below[:KEY_LENGTH], 0) | self._length.get(len(words), 0)
                for part, more in self._anywhere.items():
                    bits |= more if part in words else 0
                for part, more in self._link.items() if "](" in node.source else ():
                    bits |= more if part in node.source else 0
            found.append(bits)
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
        return self._by(lambda cue: [word[:KEY_LENGTH] for word in words(cue)])
