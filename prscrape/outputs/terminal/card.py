"""Print the card, which is the terminal view of one pull request: header, facts and description."""

import re
from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from prscrape.model import Label, PullRequest
from prscrape.outputs import conversation, phrases
from prscrape.outputs.cells import cells
from prscrape.outputs.safe import printable
from prscrape.outputs.terminal import discussion
from prscrape.outputs.terminal.captions import Phrase, captioned, with_commas, words
from prscrape.outputs.terminal.prose import prose
from prscrape.outputs.terminal.screen import Screen, Unbroken, colour, dotted, line

_MOST_LISTED = 10


def write_card(pr: PullRequest, *, comments: bool) -> None:
    """Print a pull request's card, with its conversation if `comments` is set."""
    screen = Screen()
    for part in _parts(pr, comments, screen.readable_width):
        screen.show(part)
    if pr.url:
        screen.show(Unbroken(line(pr.url, "dim")))


def write_fields(pr: PullRequest, fields: Sequence[str]) -> None:
    """Print each chosen field's name beside its value."""
    grid = Table.grid(Column(style="dim", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for field, cell in zip(fields, cells(pr, fields), strict=True):
        grid.add_row(line(field), Text(printable(cell)))
    Screen().show(grid)


def _parts(pr: PullRequest, comments: bool, width: int) -> Iterator[RenderableType | Unbroken]:
    """Yield the pieces of the card from top to bottom."""
    yield line(pr.title, "bold") if pr.title else line("Title not shown", "dim italic")
    yield _subtitle(pr)
    if facts := _facts(pr):
        yield Text()
        yield Unbroken(captioned(facts, width))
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


def _subtitle(pr: PullRequest) -> Text:
    """Return the line below the title: state, `owner/name#12` and author."""
    state = phrases.state(pr)
    author = phrases.author(pr)
    return dotted([line(state, f"bold {colour(state)}"), line(phrases.reference(pr)), line(author)])


def _facts(pr: PullRequest) -> list[tuple[str, list[Phrase]]]:
    """Return the card's captions with their values, leaving out the empty ones."""
    reviewers = [
        line(name) + line(f" ({standing})", colour(standing)) for name, standing in phrases.reviewers(pr)
    ]
    threads = dotted([line(phrase, colour(state)) for phrase, state in phrases.threads(pr)])
    rows = [
        ("Branches", [words(line(phrases.branches(pr), "cyan"))]),
        ("Changes", [words(dotted([*map(line, phrases.size(pr)), _diffstat(pr.additions, pr.deletions)]))]),
        ("Labels", [with_commas([_label(label) for label in pr.labels])]),
        ("Reviewers", [with_commas(reviewers)]),
        ("Threads", [words(threads)]),
        ("Checks", _checks(pr)),
        *((caption, [words(line(value))]) for caption, value in phrases.facts(pr)),
        ("Commits", _commits(pr)),
        (
            "Files",
            _shortened([[line(file.path), _diffstat(file.additions, file.deletions)] for file in pr.files]),
        ),
    ]
    return [(caption, value) for caption, value in rows if any(map(any, value))]


def _diffstat(additions: int | None, deletions: int | None) -> Text:
    sides = (("+", additions, "green"), ("-", deletions, "red"))
    return Text(" ").join(
        line(f"{sign}{count:,}", style) for sign, count, style in sides if count is not None
    )


def _label(label: Label) -> Text:
    """Return a label's name, after a dot in its colour if that is known."""
    # A dot carries the colour: as the colour of the name, it could vanish into the terminal's background.
    if label.color and re.fullmatch("[0-9a-fA-F]{6}", label.color):
        return line("● ", f"#{label.color}") + line(label.name)
    return line(label.name)


def _checks(pr: PullRequest) -> list[Phrase]:
    """Return the counts of checks by outcome, and then the name of each failed check."""
    summary = dotted([line(phrase, colour(outcome)) for phrase, outcome in phrases.checks(pr)])
    failed = [check for check in pr.status_check_rollup if phrases.outcome(check) == "failed"]
    names = [line("✗ ", "red") + line(phrases.check_name(check)) for check in failed]
    return _shortened([words(text) for text in (summary, *names)])


def _commits(pr: PullRequest) -> list[Phrase]:
    """Return a line for each of the first commits, with its short id and subject."""
    return _shortened(
        [
            [line((commit.oid or "")[:7], "yellow"), *words(line(commit.message_headline or ""))]
            for commit in pr.commits
        ]
    )


def _shortened(items: list[Phrase]) -> list[Phrase]:
    """Cut a long list short, and end it with `and 12 more`."""
    if len(items) <= _MOST_LISTED + 1:
        return items
    return [*items[:_MOST_LISTED], [line(f"and {len(items) - _MOST_LISTED:,} more", "dim")]]


def _comments_hint(pr: PullRequest) -> str:
    """Return a sentence on what `--comments` would add, or "" if it would add nothing."""
    counts = {
        "comment": sum(bool(remark.body) for remark in conversation.remarks(pr)),
        "thread": len(pr.review_threads),
        "unattributed passage": len(pr.unattributed),
    }
    more = ", ".join(phrases.counted(count, noun) for noun, count in counts.items() if count)
    return f"Add --comments to read {more}." if more else ""
