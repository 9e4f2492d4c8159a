"""The lines that a review thread is on, and whether they are numbered in the old file or the new one."""

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import ThreadHeader
from prscrape.classify.rules import Rule
from prscrape.extract.items import Item
from prscrape.model import DiffSide
from prscrape.readers.lines import Embedded, Line
from prscrape.readers.marks import DiffPosition

_SIDES: dict[str, DiffSide] = {"-": "LEFT", "+": "RIGHT", " ": "RIGHT"}  # by the sign of a line of code


def commented_lines(
    page: ClassifiedPage, embedded: Embedded, items: list[Item]
) -> tuple[DiffPosition | None, DiffPosition | None]:
    """Return a thread's first and last line. The first is None unless the thread spans several.

    The thread header is trusted first. It gives no side for an unchanged line, and often no number for a
    single one. Those come from the embedded data, the thread's place in a diff, or the code that it quotes.
    """
    header = items[0].block.fact
    start, end = (header.start, header.end) if isinstance(header, ThreadHeader) else (None, None)
    anchor = next((item.sentence.time.anchor for item in items if item.block.rule.kind == "byline"), "")
    embedded_start, embedded_end = embedded.thread_lines.get(anchor, (None, None))
    code = [line for item in items if item.block.rule is Rule.THREAD_CODE for line in item.block.lines]
    first_quoted, last_quoted = (_position(code[0]), _position(code[-1])) if code else (None, None)

    start = start or embedded_start
    end = end or embedded_end or last_quoted or _line_above(page, items)
    if end and not end.side:
        end = DiffPosition(end.number, page.dump.comment_sides.get(anchor))
    return _with_side(start, embedded_start, first_quoted), _with_side(end, embedded_end, last_quoted)


def _position(code: Line) -> DiffPosition | None:
    """Return the number and side of a line of code, if it has a number."""
    return DiffPosition(code.number_in_file, _SIDES.get(code.text[:1])) if code.number_in_file else None


def _line_above(page: ClassifiedPage, items: list[Item]) -> DiffPosition | None:
    """Return the line that a thread on a Files tab is below. Its comments' times carry that number."""
    if page.tab != "files":
        return None
    numbers = (line.number_in_file for item in items for line in item.block.lines)
    return next((DiffPosition(number, None) for number in numbers if number), None)


def _with_side(position: DiffPosition | None, *others: DiffPosition | None) -> DiffPosition | None:
    """Return the position. If it has no side, return the first of the others with the same number."""
    if position is None or position.side:
        return position
    return next((other for other in others if other and other.number == position.number), position)
