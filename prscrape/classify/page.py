"""The classifier's result, which the extractors read."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter
from typing import TypeVar

from prscrape.classify.blocks import Block
from prscrape.classify.dialect import Dialect
from prscrape.classify.facts import Fact
from prscrape.classify.page_text import PageText
from prscrape.classify.rules import EventType, Rule
from prscrape.inputs.limit import check_item_count
from prscrape.model import Tab
from prscrape.readers.lines import Dump

F = TypeVar("F", bound=Fact)

_START = attrgetter("start")


class ClassifiedPage:
    """A page whose every line is in a block, with methods to look blocks up by rule or by line."""

    def __init__(
        self, dump: Dump, text: PageText, dialect: Dialect, title: str, tab: Tab | None, blocks: list[Block]
    ) -> None:
        check_item_count(len(blocks))
        self.dump, self.text, self.dialect, self.tab = dump, text, dialect, tab
        self.title = title  # the title of the browser tab
        self.blocks = blocks  # in order, and covering every line
        self._by_rule: defaultdict[Rule, list[Block]] = defaultdict(list)
        for block in blocks:
            self._by_rule[block.rule].append(block)
        # An article extractor drops the bylines of comments, and moves the description below these notices.
        end = next((notices.start for notices in self.all(Rule.SUGGESTION_NOTICES)), len(text))
        self.lacks_bylines = all(
            byline.start > end for byline in self.all(Rule.COMMENT_BYLINE, Rule.INLINE_BYLINE)
        )

    def all(self, *rules: Rule) -> list[Block]:
        """Return the blocks of these rules, in page order."""
        blocks: list[Block] = []
        for rule in rules:
            blocks += self._by_rule.get(rule, ())
        return sorted(blocks, key=_START) if len(rules) > 1 else blocks

    def index_at(self, line: int) -> int:
        """Return the index in `blocks` of the block that contains a line."""
        return bisect_right(self.blocks, line, key=_START) - 1

    def block_at(self, line: int) -> Block:
        """Return the block that contains a line."""
        return self.blocks[self.index_at(line)]

    def blocks_above(self, block: Block) -> Iterator[Block]:
        """Iterate over the blocks above a block, the nearest first."""
        return map(self.blocks.__getitem__, reversed(range(self.index_at(block.start))))

    def first(self, rule: Rule) -> Block | None:
        """Return the first block of a rule, if there is one."""
        return self._by_rule[rule][0] if rule in self._by_rule else None

    def has(self, *rules: Rule) -> bool:
        """Decide whether the page has a block of any of these rules."""
        return not self._by_rule.keys().isdisjoint(rules)

    def fact(self, rule: Rule, expected: type[F]) -> F | None:
        """Return the fact of the first block of a rule, if there is one."""
        block = self.first(rule)
        return block.fact_as(expected) if block else None

    def facts(self, rule: Rule, expected: type[F]) -> list[F]:
        """Return the facts of all blocks of a rule, in page order."""
        return [block.fact_as(expected) for block in self._by_rule.get(rule, ())]

    def events(self, type: EventType) -> list[Block]:
        """Return the blocks of the events of one type, in page order."""
        return [block for block in self._by_rule.get(Rule.EVENT, ()) if block.event_type is type]
