"""One pull request on a terminal: header, facts and description."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from prscrape.model import Label, PullRequest
from prscrape.outputs import conversation, phrases
from prscrape.outputs.cells import cells
from prscrape.outputs.safe import printable
from prscrape.outputs.terminal import discussion
from prscrape.outputs.terminal.prose import prose
from prscrape.outputs.terminal.screen import Screen, colour, dotted, line

_MOST_LISTED = 10


def write_card(pr: PullRequest, *, comments: bool) -> None:
    screen = Screen()
    for part in _parts(pr, comments):
        screen.show(part)
    if pr.url:
        screen.print(line(pr.url, "dim"), soft_wrap=True)  # unbroken, so that it can be clicked


def write_fields(pr: PullRequest, fields: Sequence[str]) -> None:
    Screen().show(_grid(zip(fields, (Text(printable(cell)) for cell in cells(pr, fields)), strict=True)))


def _parts(pr: PullRequest, comments: bool) -> Iterator[RenderableType]:
    yield line(pr.title, "bold") if pr.title else line("Title not shown", "dim italic")
    yield _byline(pr)
    if (facts := _facts(pr)).row_count:
        yield Padding(facts, (1, 0, 0, 0), expand=False)
    if pr.body is not None:
        body = prose(pr.body, pr.page) if pr.body else line("No description provided.", "dim italic")
        yield Padding(body, (1, 0, 0, 2))
    if comments:
        yield from discussion.parts(pr)
    yield Text()
    if not comments and (hint := _comments_hint(pr)):
        yield line(hint, "dim")
    if gaps := phrases.gaps(pr):
        yield line(gaps, "dim")


def _byline(pr: PullRequest) -> Text:
    state = phrases.state(pr)
    author = phrases.author(pr)
    return dotted([line(state, f"bold {colour(state)}"), line(phrases.reference(pr)), line(author)])


def _facts(pr: PullRequest) -> Table:
    reviewers = [
        line(name) + line(f" ({standing})", colour(standing)) for name, standing in phrases.reviewers(pr)
    ]
    rows = [
        ("Branches", line(phrases.branches(pr), "cyan")),
        ("Changes", dotted([*map(line, phrases.size(pr)), _diffstat(pr.additions, pr.deletions)])),
        ("Labels", Text(", ").join(map(_label, pr.labels))),
        ("Reviewers", Text(", ").join(reviewers)),
        ("Checks", _checks(pr)),
        *((caption, line(value)) for caption, value in phrases.facts(pr)),
        ("Commits", _commits(pr)),
        ("Files", _listed([line(f"{f.path} ") + _diffstat(f.additions, f.deletions) for f in pr.files])),
    ]
    return _grid((caption, value) for caption, value in rows if value)


def _grid(rows: Iterable[tuple[str, Text]]) -> Table:
    grid = Table.grid(Column(style="dim", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for caption, value in rows:
        grid.add_row(line(caption), value)
    return grid


def _diffstat(additions: int | None, deletions: int | None) -> Text:
    sides = (("+", additions, "green"), ("-", deletions, "red"))
    return Text(" ").join(
        line(f"{sign}{count:,}", style) for sign, count, style in sides if count is not None
    )


def _label(label: Label) -> Text:
    # A dot carries the colour: as the colour of the name, it could vanish into the terminal's background.
    if label.color and re.fullmatch("[0-9a-fA-F]{6}", label.color):
        return line("● ", f"#{label.color}") + line(label.name)
    return line(label.name)


def _checks(pr: PullRequest) -> Text:
    summary = dotted([line(phrase, colour(outcome)) for phrase, outcome in phrases.checks(pr)])
    failed = [check for check in pr.status_check_rollup if phrases.outcome(check) == "failed"]
    return _listed([summary, *(line("✗ ", "red") + line(phrases.check_name(check)) for check in failed)])


def _commits(pr: PullRequest) -> Text:
    return _listed(
        [
            line(f"{commit.oid[:7]} " if commit.oid else "", "yellow") + line(commit.message_headline or "")
            for commit in pr.commits
        ]
    )


def _listed(lines: list[Text]) -> Text:
    if len(lines) > _MOST_LISTED + 1:
        lines = [*lines[:_MOST_LISTED], line(f"and {len(lines) - _MOST_LISTED:,} more", "dim")]
    return Text("\n").join(lines)


def _comments_hint(pr: PullRequest) -> str:
    counts = {
        "comment": sum(bool(remark.body) for remark in conversation.remarks(pr)),
        "thread": len(pr.review_threads),
        "unattributed passage": len(pr.unattributed),
    }
    more = ", ".join(phrases.counted(count, noun) for noun, count in counts.items() if count)
    return more and f"Add --comments to read {more}."
