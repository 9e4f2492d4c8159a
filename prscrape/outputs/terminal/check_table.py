"""Print the checks on a terminal, starting with those that need attention."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from rich.table import Column, Table
from rich.text import Text

from prscrape.outputs import phrases
from prscrape.outputs.terminal.screen import Screen, dotted, line
from prscrape.query.check_verdict import Bucket, CheckRow


class _Look(NamedTuple):
    """The symbol, colour and words for one kind of check result."""

    mark: str
    style: str
    words: str


# In the order in which they are listed.
_LOOKS: dict[Bucket | None, _Look] = {
    "fail": _Look("✗", "red", "failed"),
    "cancel": _Look("✗", "red", "cancelled"),
    "pending": _Look("●", "yellow", "pending"),
    None: _Look("?", "yellow", "with no result shown"),
    "pass": _Look("✓", "green", "passed"),
    "skipping": _Look("-", "dim", "skipped"),
}


def write_checks(rows: Sequence[CheckRow]) -> None:
    """Print a table of the checks, a link for each failure, and the counts by result."""
    if not rows:
        return
    rows = sorted(rows, key=lambda row: list(_LOOKS).index(row.bucket))
    screen = Screen()
    screen.show(_table(rows))
    for row in rows:
        if row.bucket == "fail" and row.link:
            screen.show(Text())
            screen.show(line("✗ ", "red") + dotted([line(_name(row), "bold"), line(row.description or "")]))
            screen.print(line(f"  {row.link}", "dim"), soft_wrap=True)  # unbroken, so that it can be clicked
    tally = Counter(_LOOKS[row.bucket] for row in rows)
    screen.show(Text())
    screen.show(dotted([line(f"{count:,} {look.words}", look.style) for look, count in tally.items()]))


def _table(rows: Sequence[CheckRow]) -> Table:
    table = Table.grid(Column(no_wrap=True), Column(overflow="fold"), Column(no_wrap=True), padding=(0, 1))
    # A workflow that runs on a push and on the pull request has each job twice.
    namesakes = Counter(map(_name, rows))
    for row in rows:
        look = _LOOKS[row.bucket]
        event = f" ({row.event})" if row.event and namesakes[_name(row)] > 1 else ""
        state = line(phrases.words(row.state or "not shown"), look.style)
        notes = (line(note, "dim") for note in (_elapsed(row), "required" if row.is_required else ""))
        table.add_row(
            line(look.mark, look.style), line(_name(row) + event), line(" ") + dotted([state, *notes])
        )
    return table


def _name(row: CheckRow) -> str:
    return " / ".join(filter(None, (row.workflow, row.name))) or "(name not shown)"


def _elapsed(row: CheckRow) -> str:
    """Return how long a check ran, such as `2m 5s`, or "" if its start or end is not known."""
    try:
        start, end = (
            datetime.strptime(t or "", "%Y-%m-%dT%H:%M:%SZ") for t in (row.started_at, row.completed_at)
        )
    except ValueError:
        return ""
    minutes, seconds = divmod(max(0, int((end - start).total_seconds())), 60)
    return f"{minutes}m {seconds}s" if minutes else f"{seconds}s"
