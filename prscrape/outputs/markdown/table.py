"""Write Markdown tables: a summary of pull requests, or chosen columns of any rows."""

from collections.abc import Iterable, Sequence

from prscrape.model import PullRequest, Record
from prscrape.outputs import phrases
from prscrape.outputs.cells import cells
from prscrape.outputs.markdown.syntax import inline, link, title

_HEADINGS = ("Pull request", "Title", "State", "Author", "Branches")


def write_summary(records: Iterable[PullRequest]) -> None:
    """Print a table with a row for each pull request: link, title, state, author and branches."""
    _write_table(_HEADINGS, map(_summary, records))


def write_columns(rows: Iterable[Record], columns: Sequence[str]) -> None:
    """Print a table of the chosen columns."""
    _write_table(columns, (map(_cell, columns, cells(row, columns)) for row in rows))


def _summary(pr: PullRequest) -> list[str]:
    """Return a pull request's cells in the summary table."""
    author = phrases.author(pr)
    plain = (phrases.state(pr), author, phrases.branches(pr))
    return [link(phrases.reference(pr), pr.url), _cell("title", pr.title or ""), *map(inline, plain)]


def _cell(column: str, text: str) -> str:
    """Escape a cell's text. Titles and commit subjects keep their code spans."""
    return title(text, in_table=True) if column.endswith(("title", "messageHeadline")) else inline(text)


def _write_table(headings: Sequence[str], rows: Iterable[Iterable[str]]) -> None:
    _write_row(headings)
    _write_row("---" for _ in headings)
    for row in rows:
        _write_row(row)


def _write_row(row: Iterable[str]) -> None:
    print(f"| {' | '.join(row)} |")
