"""A Markdown table with a row for each pull request."""

from collections.abc import Iterable, Sequence

from prscrape.model import PullRequest
from prscrape.outputs import phrases
from prscrape.outputs.cells import cells
from prscrape.outputs.markdown.syntax import inline, link

_HEADINGS = ("Pull request", "Title", "State", "Author", "Branches")


def write_markdown_table(records: Iterable[PullRequest], columns: Sequence[str]) -> None:
    headings = columns or _HEADINGS
    _write_row(headings)
    _write_row("---" for _ in headings)
    for pr in records:
        _write_row(map(inline, cells(pr, columns)) if columns else _summary(pr))


def _summary(pr: PullRequest) -> list[str]:
    author = phrases.author(pr)
    plain = (pr.title or "", phrases.state(pr), author, phrases.branches(pr))
    return [link(phrases.reference(pr), pr.url), *map(inline, plain)]


def _write_row(row: Iterable[str]) -> None:
    print(f"| {' | '.join(row)} |")
