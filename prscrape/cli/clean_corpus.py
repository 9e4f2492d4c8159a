"""The corpus mode of `clean`. Rows go to standard output as JSON Lines or Parquet, and errors to stderr."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing

import typer

from prscrape.batch.cleaning import Choices, Cleaned, CleanedLine, CleanedRows, clean_corpus
from prscrape.cli.exits import ExitCode
from prscrape.cli.report import Report
from prscrape.errors import PrscrapeError
from prscrape.inputs.dumps import Unread, source_name
from prscrape.inputs.extras import need_parquet


class CorpusReport(Report):
    """A `Report` that counts cleaned rows instead of records."""

    def __init__(self, choices: Choices, *, progress: bool, quiet: bool) -> None:
        super().__init__(progress=progress, quiet=quiet)
        self._choices = choices
        self.has_rows = False

    def rows(self, results: Iterable[CleanedRows | Unread]) -> Iterator[CleanedRows]:
        """Yield and count all rows. Report the rows that failed and the inputs that gave no row."""
        for result in results:
            if isinstance(result, Unread):
                self.failed += 1
                self.say(str(result))
                continue
            self.has_rows = True
            rows = [result] if isinstance(result, CleanedLine) else result.cells
            for row in rows:
                self._count(row)
            yield result
            self.show_status()

    def _count(self, row: Cleaned) -> None:
        self.parsed += row.status == "cleaned"
        self.skipped += row.status == "skipped"
        self.failed += row.status == "failed"
        if row.status == "failed":
            self.say(f"{source_name(row.source)}: {row.reason}")
        elif row.reason and row.source.row is None:  # the rows of a crawl are too many to name
            self.note(f"{source_name(row.source)}: {row.reason}")

    def _counts(self) -> str:
        skipped = "skipped and left out" if self._choices.only_prs else "skipped"
        return f"{self.parsed:,} cleaned, {self.skipped:,} {skipped}, {self.failed:,} failed"

    def sum_up(self) -> None:
        """Print the closing counts, and warn if some rows may still contain e-mail addresses."""
        super().sum_up()
        keeps_skipped_rows = self.skipped and not self._choices.only_prs
        if self._choices.mask_emails and (keeps_skipped_rows or self.failed):
            self.note("rows that were not cleaned keep their text, with any e-mail addresses in it")


def write_corpus(
    names: list[str],
    choices: Choices,
    report: CorpusReport,
    *,
    as_parquet: bool,
    jobs: int | None,
    text_field: str | None,
) -> None:
    """Clean the named inputs and write their rows to standard output.

    Raises `typer.Exit` if there is no result worth keeping, so that `--output` writes no file.
    """
    try:
        with closing(clean_corpus(names, choices, jobs=jobs, text_field=text_field)) as results:
            write = _write_parquet if as_parquet else _write_lines
            write(report.rows(results))
    except PrscrapeError as error:
        report.say(str(error))
        raise typer.Exit(ExitCode.BAD_INPUT) from None
    if report.failed and not report.has_rows:
        raise typer.Exit(ExitCode.BAD_INPUT)


def _write_parquet(rows: Iterable[CleanedRows]) -> None:
    need_parquet()
    from prscrape.batch import cleaned_parquet

    cleaned_parquet.write_corpus(rows, sys.stdout.buffer)


def _write_lines(rows: Iterable[CleanedRows]) -> None:
    for row in rows:
        if isinstance(row, CleanedLine):
            sys.stdout.buffer.write(row.line)
        else:
            from prscrape.batch.cleaned_parquet import json_lines

            sys.stdout.buffer.write(json_lines(row))
