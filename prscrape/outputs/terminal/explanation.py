"""The terminal view of `explain`."""

from collections.abc import Sequence

from rich.text import Text

from prscrape.outputs.terminal.screen import Screen, line
from prscrape.readers.lines import Explained

_STYLES = {
    "chrome": "dim",
    "written": "green",
    "code": "blue",
    "byline": "yellow",
    "event": "yellow",
    "thread": "yellow",
    "header": "magenta",
    "repository": "magenta",
}


def write_explanation(lines: Sequence[Explained]) -> None:
    """Print each line of a page beside its class and the rule that classified it, with any veto below."""
    screen = Screen()
    rows = [("LINE", "CLASS", "RULE", "TEXT"), *((str(x.line), x.kind, x.rule, x.text) for x in lines)]
    vetoes = [None, *(x.veto for x in lines)]
    numbers, kinds, rules = (max(len(row[index]) for row in rows) for index in range(3))
    for (number, kind, rule, text), veto in zip(rows, vetoes, strict=True):
        style = "dim underline" if number == "LINE" else _STYLES.get(kind, "cyan")
        row = Text.assemble(
            (f"{number:>{numbers}}  ", "dim"),
            (f"{kind:{kinds}}  {rule:{rules}}  ", style),
            line(text, style if "dim" in style else ""),
        )
        screen.print(row, no_wrap=True, overflow="ellipsis")
        if veto:
            screen.print(
                Text(f"{'':{numbers + kinds + 4}}↳ no {veto}", "dim"), no_wrap=True, overflow="ellipsis"
            )
