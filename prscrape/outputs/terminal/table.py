"""Print many pull requests, or chosen columns of any rows, as a terminal table with one line for each."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from prscrape.model import PullRequest, Record
from prscrape.outputs import phrases
from prscrape.outputs.cells import cells
from prscrape.outputs.safe import one_line
from prscrape.outputs.terminal.screen import Screen, colour, line

_GAP = "  "


class _Column(NamedTuple):
    """A table column: its heading, how to get and style its text, and how to make it narrower."""

    heading: str
    value: Callable[[PullRequest], str] = str
    style: str = ""
    least_width: int = 14
    shorter: Callable[[str], str] = str


def _without_owner(repository: str) -> str:
    return re.sub(".*/", "…/", repository)


_SUMMARY = (
    _Column("PR", lambda pr: "?" if pr.number is None else f"#{pr.number}", "bold"),
    _Column("STATE", lambda pr: phrases.state(pr) or "?"),
    _Column("TITLE", lambda pr: pr.title or "?", least_width=28),
    _Column("AUTHOR", lambda pr: phrases.author(pr) or "?", least_width=15),
    _Column("REPOSITORY", lambda pr: phrases.repository(pr) or "?", "dim", shorter=_without_owner),
    _Column("BRANCHES", lambda pr: phrases.branches(pr) or "?", "cyan", least_width=28),
    _Column("LABELS", lambda pr: ", ".join(label.name for label in pr.labels), "dim", least_width=24),
)


def write_summary(records: Iterable[PullRequest]) -> None:
    """Print the standard table of pull requests. A narrow terminal loses columns on the right."""
    _write_table(([column.value(pr) for column in _SUMMARY] for pr in records), _SUMMARY, may_drop=True)


def write_columns(records: Iterable[Record], fields: Sequence[str]) -> None:
    """Print a table of the chosen fields."""
    columns = [_Column(field, least_width=8) for field in fields]
    _write_table((cells(record, fields) for record in records), columns, may_drop=False)


def _write_table(values: Iterable[list[str]], columns: Sequence[_Column], *, may_drop: bool) -> None:
    """Print the rows under their headings, cut to the terminal's width.

    `may_drop` lets columns be dropped.
    """
    rows = [list(map(one_line, row)) for row in values]
    if not rows:
        return
    screen = Screen()
    room = screen.width if screen.is_terminal else sys.maxsize  # a file or a pipe gets every cell whole
    headings = [column.heading for column in columns]
    widths = [max(map(cell_len, texts)) for texts in zip(headings, *rows, strict=True)]
    widths = _fit_widths(widths, columns, room, may_drop=may_drop)

    screen.print(_row([line(heading, "dim underline") for heading in headings], widths), soft_wrap=True)
    for row in rows:
        texts = list(map(_cell, columns, row, widths))
        screen.print(_row(texts, widths), soft_wrap=True)


def _fit_widths(wanted: list[int], columns: Sequence[_Column], room: int, *, may_drop: bool) -> list[int]:
    """Return the column widths: each gets its minimum, those that do not fit go, and the rest is shared."""
    widths = [min(width, column.least_width) for width, column in zip(wanted, columns, strict=True)]

    def spare() -> int:
        return room - sum(widths) - len(_GAP) * (len(widths) - 1)

    while may_drop and spare() < 0 and len(widths) > 3:
        widths.pop()
    while cut := [index for index, width in enumerate(widths) if width < wanted[index]]:
        if spare() <= 0:
            break
        share = max(1, spare() // len(cut))
        for index in cut:
            widths[index] += min(share, wanted[index] - widths[index], spare())
    return widths


def _cell(column: _Column, text: str, width: int) -> Text:
    """Return a cell's styled text, in the column's shorter form if it is too wide."""
    if cell_len(text) > width:
        text = column.shorter(text)
    return line(text, colour(text.capitalize()) if column.heading.lower() == "state" else column.style)


def _row(texts: list[Text], widths: list[int]) -> Text:
    """Cut or pad each cell to its width, and join the cells into a line."""
    for text, width in zip(texts, widths, strict=False):
        text.truncate(width, overflow="ellipsis", pad=True)
    row = Text(_GAP).join(texts[: len(widths)])
    row.rstrip()
    return row
