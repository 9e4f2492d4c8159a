"""Walks down a timeline or a diff and finds its landmarks. `between.py` classifies the other lines."""

from functools import cache

from prscrape.classify.blocks import Block
from prscrape.classify.dialect import Dialect
from prscrape.classify.facts import Sentence
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome_table import CLOSING_RULES
from prscrape.classify.rules import Rule
from prscrape.classify.timeline.between import classify_between
from prscrape.classify.timeline.bylines import has_avatar_or_link, login_of
from prscrape.classify.timeline.landmark import Landmark
from prscrape.classify.timeline.landmarks import LANDMARKS
from prscrape.classify.timeline.names import is_avatar
from prscrape.classify.timeline.position import Context, Position
from prscrape.classify.timeline.prefilter import Prefilter
from prscrape.inputs.limit import check_item_count

_PARTS_OF_A_REVIEW = (
    Rule.REVIEW, Rule.SUMMARY_BYLINE, Rule.THREAD_ANNOUNCED, Rule.THREAD, Rule.INLINE_BYLINE,
    Rule.REPLY_BYLINE, Rule.THREAD_RESOLVED,
)  # fmt: skip
_prefilter = cache(Prefilter)


def classify_timeline(
    page: PageText, lines: range, dialect: Dialect, *, is_diff: bool = False
) -> list[Block]:
    """Return blocks that cover these lines of a timeline, or of a diff if `is_diff` is true."""
    return _Walk(page, lines, dialect, is_diff).classify() if lines else []


class _Walk:
    """One pass over a range of lines, which collects their blocks."""

    def __init__(self, page: PageText, lines: range, dialect: Dialect, is_diff: bool) -> None:
        self._lines = lines
        self._prefilter = _prefilter(
            tuple(
                row
                for row in LANDMARKS
                if (row.in_diff if is_diff else row.in_timeline)
                and (not row.dialects or row.dialects(dialect))
            )
        )
        self._blocks: list[Block] = []
        self._between_items: Context = "diff" if is_diff else "between-items"
        nothing = page.block(Rule.ITEM, lines.start, lines.start)
        self._at = Position(
            page, dialect, is_diff, lines.start, lines.start, self._between_items, last=nothing, item=nothing
        )

    def classify(self) -> list[Block]:
        """Return the blocks. At each line, the first landmark that matches and passes its tests wins."""
        at, stop = self._at, self._lines.stop
        for landmarks in self._prefilter.candidates(at, self._lines):
            for landmark in landmarks:
                block = landmark.find.find(at)
                if block is not None and block.stop <= stop and self._passes_tests(landmark, block):
                    self._classify_gap(block.start, block)
                    self._add_landmark(landmark, block)
                    check_item_count(len(self._blocks))
                    break
        self._classify_gap(stop, None)
        return self._blocks

    def _passes_tests(self, landmark: Landmark, block: Block) -> bool:
        """Decide whether a match passes its landmark's tests, and record any veto for `explain`."""
        at = self._at
        for test in landmark.needs:
            if not test(at, block):
                return False
        if landmark.vouched_by and not any(test(at, block) for test in landmark.vouched_by):
            return False
        for veto in landmark.unless:
            if veto(at, block):
                at.page.vetoes.setdefault(at.line, f"{landmark.name}: {veto.__name__}")
                return False
        return True

    def _classify_gap(self, stop: int, below: Block | None) -> None:
        """Classify the lines from the last landmark to `stop`, where the landmark `below` starts."""
        at = self._at
        if not at.dialect.has_hidden_text and at.is_below_byline and self._is_only_a_badge(stop, below):
            self._blocks[-1] = self._blocks[-1].as_rule(Rule.COMMENT_BODY)
        if at.undecided < stop:
            blocks = classify_between(at, range(at.undecided, stop), below)
            self._blocks += blocks
            at.last = next((block for block in reversed(blocks) if block.rule.kind != "chrome"), at.last)

    def _is_only_a_badge(self, stop: int, below: Block | None) -> bool:
        """Decide whether the block taken for a badge is really the comment's whole text.

        No comment is empty, so here the first one says "Contributor":

        ada commented Mar 4, 2025
        Contributor
        @bo
        bo commented Mar 5, 2025
        """
        at = self._at
        if below and below.rule.kind == "chrome" and below.rule not in CLOSING_RULES:
            return False
        has_text = at.undecided < stop and not is_avatar(at.page.words[at.undecided])
        starts_a_review = below is not None and below.rule in (Rule.SUMMARY_BYLINE, Rule.INLINE_BYLINE)
        return (
            not has_text and not starts_a_review and self._blocks[-1].rule in (Rule.BADGE, Rule.COMMENT_MENU)
        )

    def _repeats_the_byline(self, block: Block) -> bool:
        """Decide whether a byline is a copy of the one above, made for narrow screens or screen readers."""
        at = self._at
        is_alike = block.rule is Rule.INLINE_BYLINE or block.rule is at.last.rule is Rule.SUMMARY_BYLINE
        return is_alike and at.is_below_byline and login_of(at.last) == login_of(block)

    def _add_landmark(self, landmark: Landmark, block: Block) -> None:
        """Append a landmark's block, and set the context of the lines below it."""
        at = self._at
        opened = landmark.opens(at, block) if callable(landmark.opens) else landmark.opens
        if block.rule.kind == "byline" and self._repeats_the_byline(block):
            block = block.as_rule(Rule.REPEATED_BYLINE)
        self._blocks.append(block)
        if opened:
            at.context = self._between_items if opened == "between-items" else opened
        at.undecided = block.stop
        if block.rule.kind != "chrome":
            self._track_item(block)

    def _track_item(self, block: Block) -> None:
        """Update the position's last block, current item and current review."""
        at = self._at
        at.last = block
        if block.rule.kind in ("byline", "event", "commit", "thread"):
            has_button = isinstance(block.fact, Sentence) and block.fact.has_review_button
            at.item, at.in_review = block, has_button or block.rule in _PARTS_OF_A_REVIEW
            if has_button or block.rule in (Rule.REVIEW, Rule.SUMMARY_BYLINE):
                at.reviewer = block.fact_as(Sentence).actor
            elif not at.in_review:
                at.reviewer = None
        if not at.bylines_have_avatars and block.rule is Rule.COMMENT_BYLINE:
            at.bylines_have_avatars = at.dialect.has_times and has_avatar_or_link(at, block)
