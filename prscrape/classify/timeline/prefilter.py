"""Uses the landmarks' cues to pick the few that are worth trying at each line.

Most lines get none. A set of landmarks is stored as an integer, with one bit for each.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache

from prscrape.classify.page_text import MASKS, PageText
from prscrape.classify.phrases.lookup import KEY_LENGTH, key_of
from prscrape.classify.timeline.landmark import Cue, Landmark
from prscrape.classify.timeline.position import EVERYWHERE, Position

# By the key of a word: the cues' words that have this key, and their landmarks.
_ByStart = dict[str, tuple[tuple[str, ...], int]]


class Prefilter:
    """Lookup tables from each kind of cue to the landmarks that have it."""

    def __init__(self, landmarks: Sequence[Landmark]) -> None:
        self._all = landmarks
        self._landmarks = cache(self._landmarks_of)
        self._first_word = self._index_by_key(lambda cue: cue.first_word)
        self._second_word = self._index_by_key(lambda cue: cue.second_word)
        self._anywhere = self._index(lambda cue: cue.anywhere)
        self._pattern = self._index(lambda cue: [cue.pattern] if cue.pattern else [])
        self._link = self._index(lambda cue: cue.link)
        self._role = self._index(lambda cue: cue.roles)
        self._first_line = self._bits_where(lambda row: row.find.cue.first_line)
        self._within = {c: self._bits_where(lambda row, c=c: c in row.within) for c in EVERYWHERE}  # type: ignore[misc]

    def candidates(self, at: Position, lines: range) -> Iterator[list[Landmark]]:
        """Move `at` to each unclassified line that passes a cue, and yield the landmarks to try there.

        This loop runs for every line of a timeline, so it calls no helper functions.
        """
        by_first, by_second = self._first_word.get, self._second_word.get
        texts, nodes, searched = [*at.page.words, ""], at.page.lines, self._search_cues(at.page, lines)
        key, initial = slice(KEY_LENGTH), slice(1)
        undecided, within = lines.start, self._within[at.context]
        searched[undecided] |= self._first_line
        for line in lines:
            if line < undecided:
                continue
            role = nodes[line].role
            if role and role in MASKS:
                cued = self._role.get(role, 0)
            else:
                cued = (searched[line] | self._role.get(role, 0)) if role else searched[line]
                text = texts[line]
                if (cue := by_first(text[key]) or by_first(text[initial])) and text.startswith(cue[0]):
                    cued |= cue[1]
                text = text.partition(" ")[2] if " " in text else texts[line + 1]
                if (cue := by_second(text[key]) or by_second(text[initial])) and text.startswith(cue[0]):
                    cued |= cue[1]
            if cued and cued & within:
                at.line = line
                yield self._landmarks(cued & within)
                undecided, within = at.undecided, self._within[at.context]
                searched[undecided] |= self._first_line

    def _search_cues(self, page: PageText, lines: range) -> list[int]:
        """Return, for each line, the landmarks whose cues were found by searching the whole text at once."""
        found = [0] * (len(page) + 1)
        for words, bits in self._anywhere.items():
            for line in page.holding(words, lines):
                found[line] |= bits
        for pattern, bits in self._pattern.items():
            for line in page.starting(pattern, lines):
                found[line] |= bits
        for part, bits in self._link.items():
            for line in [line for line in lines if part in page.lines[line].source]:
                found[line] |= bits if "](" in page.lines[line].source else 0
        return found

    def _landmarks_of(self, bits: int) -> list[Landmark]:
        return [row for bit, row in enumerate(self._all) if bits >> bit & 1]

    def _bits_where(self, test: Callable[[Landmark], bool]) -> int:
        """Return the set of the landmarks that pass a test."""
        return sum(1 << bit for bit, row in enumerate(self._all) if test(row))

    def _index(self, values: Callable[[Cue], Collection[str]]) -> dict[str, int]:
        """Map each value of one field of the cues to the set of landmarks that have it."""
        table: defaultdict[str, int] = defaultdict(int)
        for bit, row in enumerate(self._all):
            for value in values(row.find.cue):
                table[value] |= 1 << bit
        return dict(table)

    def _index_by_key(self, words: Callable[[Cue], Collection[str]]) -> _ByStart:
        """Index the cues' words by their keys.

        A three-character key also gets the words filed under its first character, so that one lookup is
        enough.
        """
        table: _ByStart = {}
        for word, bits in sorted(self._index(words).items(), key=lambda item: len(item[0])):
            known, their_bits = table.get(key_of(word)) or table.get(word[0], ((), 0))
            table[key_of(word)] = (*known, word), their_bits | bits
        return table
