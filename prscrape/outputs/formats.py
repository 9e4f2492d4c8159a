"""Choose the writer for an output format. Writers are imported on use, to keep start-up short."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto

import msgspec

from prscrape.model import PullRequest, Record
from prscrape.outputs import json_text
from prscrape.parts import ALL_PATHS, FILES
from prscrape.query.paths import select

DEFAULT_COLUMNS = (
    *("number", "title", "state", "author.login", "repository.nameWithOwner"),
    *("baseRefName", "headRefName", "url"),
)

# What the table of pull requests shows, on a terminal or in Markdown.
_IN_A_SUMMARY = (*DEFAULT_COLUMNS, "isDraft", "isCrossRepository", "headRepositoryOwner", "labels")


class Format(StrEnum):
    """The output formats that `--format` accepts."""

    TABLE = auto()
    JSON = auto()
    JSONL = auto()
    CSV = auto()
    TSV = auto()
    MARKDOWN = auto()
    MD = auto()  # only another spelling: the command line turns it into MARKDOWN
    PARQUET = auto()


def paths_in_one(format: Format, *, comments: bool) -> Sequence[str]:
    """Return the dotted paths that `write_one` shows if no fields are chosen."""
    if format in (Format.CSV, Format.TSV):
        return DEFAULT_COLUMNS
    if format is not Format.TABLE:
        return ALL_PATHS
    # The card says itself which files it lacks, and shows no diff.
    on_the_card = [path for path in ALL_PATHS if path not in (*FILES.paths, "reviewThreads")]
    return [*on_the_card, "reviewThreads" if comments else "reviewThreads.isResolved"]


def paths_in_many(format: Format) -> Sequence[str]:
    """Return the dotted paths that `write_many` shows if no fields are chosen."""
    if format in (Format.TABLE, Format.MARKDOWN):
        return _IN_A_SUMMARY
    if format in (Format.CSV, Format.TSV):
        return DEFAULT_COLUMNS
    return ALL_PATHS


def document(row: Record, fields: Sequence[str]) -> object:
    """Return the value to write as JSON: the chosen fields of a record, or else all of it."""
    return select(msgspec.to_builtins(row), fields) if fields else row


def documents(rows: Iterable[Record], fields: Sequence[str]) -> Iterator[object]:
    """Apply `document` to each record, lazily."""
    return (document(row, fields) for row in rows)


def write_one(pr: PullRequest, format: Format, fields: Sequence[str], *, comments: bool) -> None:
    """Print a single pull request, as `view` does."""
    if format is Format.JSON:
        json_text.write_value(document(pr, fields))
    elif format is Format.TABLE:
        from prscrape.outputs.terminal.card import write_card, write_fields

        if fields:
            write_fields(pr, fields)
        else:
            write_card(pr, comments=comments)
    elif format is Format.MARKDOWN and not fields:
        from prscrape.outputs.markdown.transcript import as_transcript

        sys.stdout.write(as_transcript(pr))
    else:
        write_many([pr], format, fields)


def write_many(records: Iterable[PullRequest], format: Format, fields: Sequence[str]) -> None:
    """Print any number of pull requests, as `list` does."""
    if format is Format.TABLE and not fields:
        from prscrape.outputs.terminal import table

        table.write_summary(records)
    elif format is Format.MARKDOWN and not fields:
        from prscrape.outputs.markdown.table import write_summary

        write_summary(records)
    elif format is Format.PARQUET:
        from prscrape.outputs.parquet import write_records

        write_records(records, sys.stdout.buffer)
    else:
        write_rows(records, format, fields, DEFAULT_COLUMNS)


def write_rows(
    rows: Iterable[Record], format: Format, fields: Sequence[str], default_columns: Sequence[str]
) -> None:
    """Print pull requests, threads or checks as JSON or as plain columns."""
    columns = fields or default_columns
    match format:
        case Format.JSON:
            json_text.write_array(documents(rows, fields))
        case Format.JSONL:
            json_text.write_lines(documents(rows, fields))
        case Format.CSV:
            from prscrape.outputs.delimited import write_csv

            write_csv(rows, columns)
        case Format.TSV:
            from prscrape.outputs.delimited import write_tsv

            write_tsv(rows, columns)
        case Format.MARKDOWN:
            from prscrape.outputs.markdown.table import write_columns

            write_columns(rows, columns)
        case Format.TABLE:
            from prscrape.outputs.terminal import table

            table.write_columns(rows, columns)
