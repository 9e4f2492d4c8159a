"""The terminal view of `gate`."""

from collections.abc import Sequence

from prscrape.outputs.terminal.screen import Screen, line
from prscrape.query.check_verdict import Result
from prscrape.query.gate import GateRow

_MARKS: dict[Result, tuple[str, str]] = {
    "pass": ("✓", "green"),
    "fail": ("✗", "red"),
    "pending": ("●", "yellow"),
    "unknown": ("?", "yellow"),
}


def write_gate(rows: Sequence[GateRow]) -> None:
    """Print a line for each condition: a symbol for its result, its name and the details."""
    screen, width = Screen(), max(len(row.condition) for row in rows)
    for row in rows:
        mark, colour = _MARKS[row.result]
        name = line(f" {row.condition:{width}}  ", "bold")
        screen.print(line(mark, colour) + name + line(row.detail), soft_wrap=True)
