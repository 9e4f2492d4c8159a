"""Clean a corpus. One row comes out for each row or file that went in, in the same order."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

import msgspec

from prscrape.batch.cleaned_json import file_line, row_line
from prscrape.batch.schedule import Task, described, work_through
from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.inputs.dumps import NOT_THE_PAGE, Failed, Found, InMemory, Skipped, Stored, Unread, cause
from prscrape.inputs.json_row import open_row
from prscrape.inputs.page import page_text
from prscrape.inputs.rows import Cell, JsonRow, Table, Wanted
from prscrape.inputs.sources import Item, find_items, one_by_one, opened
from prscrape.library import clean
from prscrape.model import Source

Status = Literal["cleaned", "skipped", "failed"]


class Choices(msgspec.Struct, frozen=True):
    """The options of `clean` that decide what is left out."""

    no_bots: bool = False
    mask_emails: bool = False
    only_prs: bool = False

    def keeps(self, status: Status) -> bool:
        """Decide whether a row with this status goes into the output."""
        return status != "skipped" or not self.only_prs


class Cleaned(msgspec.Struct, frozen=True):
    """The outcome of cleaning one row."""

    source: Source
    status: Status
    reason: str | None  # Why it was not cleaned or, if it was, why its text may be short or wrong.


class CleanedLine(Cleaned, frozen=True):
    """A cleaned JSON row or file, ready to write."""

    line: bytes  # The whole row, as a line of JSON. Empty if it is left out.


class CleanedCell(Cleaned, frozen=True):
    """The cleaned page of one Parquet row."""

    text: bytes | None  # None where the table is to keep what it has.


class CleanedTable(NamedTuple):
    """Some rows of a Parquet file, with the cleaned page of each."""

    table: Table
    cells: list[CleanedCell]
    choices: Choices


CleanedRows = CleanedLine | CleanedTable


class _Attempt(NamedTuple):
    """The result of trying to clean one page."""

    status: Status
    reason: str | None
    text: str | None = None  # The cleaned text, or else the page as it was, if it is text at all.

    @property
    def note(self) -> dict[str, str | None]:
        """Return the status and reason that are added to the output row."""
        return {"status": self.status, "reason": self.reason}

    @property
    def cleaned(self) -> str | None:
        """Return the cleaned text, or None if the page was skipped or failed."""
        return self.text if self.status == "cleaned" else None


def clean_corpus(
    names: Sequence[str], choices: Choices, *, jobs: int | None = None, text_field: str | None = None
) -> Generator[CleanedRows | Unread, None, None]:
    """Clean every page in the inputs, and yield the output rows lazily and in order."""
    waiting: deque[CleanedTable] = deque()  # Tables stay in this process, until their cells are back.
    items = _queue_tables(find_items(names, Wanted(text_field, all_columns=True)), waiting, choices)
    work, on_death = partial(_work, choices), partial(_clean_task, choices)
    for result in work_through(one_by_one(items), work, jobs, on_death):
        yield from _pop_finished(waiting)
        if isinstance(result, CleanedCell):
            waiting[0].cells.append(result)
        else:
            yield result
    yield from _pop_finished(waiting)


def _queue_tables(items: Iterable[Item], waiting: deque[CleanedTable], choices: Choices) -> Iterator[Item]:
    """Yield the items unchanged, and add each table to `waiting`, where its cleaned cells are collected."""
    for item in items:
        if isinstance(item, Table):
            waiting.append(CleanedTable(item, [], choices))
        yield item


def _pop_finished(waiting: deque[CleanedTable]) -> Iterator[CleanedTable]:
    """Remove and yield the tables at the front of the queue whose cells have all been cleaned."""
    while waiting and len(waiting[0].cells) == len(waiting[0].table.cells):
        yield waiting.popleft()


def _work(choices: Choices, task: Task) -> list[CleanedLine | CleanedCell | Unread]:
    """Clean one task. The result is in a list, as `work_through` expects."""
    return [_clean_task(choices, task)]


def _clean_task(
    choices: Choices, task: Task, failure: Failed | None = None
) -> CleanedLine | CleanedCell | Unread:
    """Clean one task's page and build its output.

    If a `failure` is given, report that instead of cleaning.
    """
    if isinstance(task, Unread):
        return task
    if isinstance(task, Cell):
        attempt = _try_to_clean(failure or task.open(), choices)
        text = None if attempt.cleaned is None else attempt.cleaned.encode()
        return CleanedCell(task.source, attempt.status, attempt.reason, text)
    if isinstance(task, JsonRow):
        row = open_row(task)
        attempt = _try_to_clean(failure or row.found, choices)
        line = row_line(task, row, attempt.cleaned, attempt.note) if choices.keeps(attempt.status) else b""
    else:
        attempt = _try_to_clean(failure or opened(task), choices)
        line = file_line(task.source, attempt.text, attempt.note) if choices.keeps(attempt.status) else b""
    return CleanedLine(task.source, attempt.status, attempt.reason, line)


def _try_to_clean(found: Found, choices: Choices) -> _Attempt:
    """Clean a page. Any error becomes the result's status and reason."""
    if isinstance(found, Skipped):
        return _Attempt("skipped", found.reason)
    if isinstance(found, Failed):
        return _Attempt("failed", found.reason)
    if isinstance(found, Stored):
        return _Attempt("failed", NOT_THE_PAGE)
    text = None
    try:
        text, doubt = page_text(found.load())
        if isinstance(found, InMemory):
            doubt = found.truncation or doubt or found.doubt
        cleaned = clean(text, no_bots=choices.no_bots, mask_emails=choices.mask_emails)
        return _Attempt("cleaned", doubt, cleaned)
    except NotAPullRequest as refusal:
        return _Attempt("skipped", str(refusal), text)
    except (PrscrapeError, OSError) as error:
        return _Attempt("failed", cause(error), text)
    except Exception as bug:
        return _Attempt("failed", described(bug), text)
