"""Fill in `page.missing` and `page.partial`. A field is in neither only on evidence.

A single value that was read is its own evidence. A list, and any empty value, also needs an extractor to say
that it saw that part of the page from start to end.
"""

from collections.abc import Iterator
from typing import cast

from prscrape.extract.notes import Notes
from prscrape.model import PullRequest, Record, Repository, json_keys
from prscrape.parts import BOOKKEEPING, ENDING, EVENTS, REVIEWS, Path


def missing_and_partial(record: PullRequest, notes: Notes) -> tuple[list[Path], list[Path]]:
    """Return the paths for `page.missing` and those for `page.partial`."""
    shown = {*notes.shown, *_rightly_empty(record), *BOOKKEEPING.paths}
    partial = list(notes.partial)
    if "reviews" in partial:
        partial += REVIEWS.paths
    # The trailers are counted from the commits' messages.
    if "commits" in partial or any(commit.message_body is None for commit in record.commits):
        partial.append("trailers")
    elif "commits" in shown:
        shown.add("trailers")
    if "timeline" in shown:
        shown.update(EVENTS.paths)

    missing = []
    for path, value in _fields(record):
        if path in shown:
            continue
        if value is None or value == []:
            missing.append(path)
        elif isinstance(value, list):
            partial.append(path)
    if "timeline" in (*missing, *partial):  # a field that follows from the events is no surer than they are
        partial += EVENTS.paths
    return missing, _without_redundant(partial, missing)


def _rightly_empty(record: PullRequest) -> Iterator[Path]:
    """Yield the fields that are rightly empty, such as `mergedAt` of an open pull request."""
    if record.state == "OPEN":
        yield from (*ENDING.paths, "mergedBy")
    if record.state == "CLOSED":
        yield from ("mergedAt", "mergedBy", "mergeCommit")
    if record.repository and record.repository.is_fork is False:
        yield "repository.parent"
    if record.repository and record.repository.is_archived is False:
        yield "repository.archivedAt"


def _fields(holder: Record, prefix: str = "") -> Iterator[tuple[Path, object]]:
    """Yield the path and value of each field. A repository's fields are yielded one by one."""
    for name, key in json_keys(holder):
        value = getattr(holder, name)
        if type(value) is Repository:
            yield from _fields(value, f"{prefix}{key}.")
        else:
            yield cast(Path, prefix + key), value


def _without_redundant(partial: list[Path], missing: list[Path]) -> list[Path]:
    """Return the partial paths once each, except those that are missing or whose parent is partial."""
    return [
        path
        for path in dict.fromkeys(partial)
        if path not in missing and path.rpartition(".")[0] not in partial
    ]
