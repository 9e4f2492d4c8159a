"""The printing of results under `--format`, `--json`, `--fields`, `--jq` and `--exit-status`."""

import sys
from collections.abc import Iterable, Sequence

from prscrape.cli.exits import ExitCode
from prscrape.cli.option_forms import row_type
from prscrape.cli.options import chosen_format, field_paths
from prscrape.cli.run import Run
from prscrape.errors import PrscrapeError
from prscrape.model import PullRequest, Record
from prscrape.outputs.formats import Format, document, documents, write_many, write_one, write_rows
from prscrape.parts import ALL_PATHS, overlap


class Printer:
    """A writer of records and rows that validates the output options and then follows them."""

    def __init__(
        self,
        run: Run,
        *,
        format: Format | None,
        json: bool,
        fields: list[str] | None,
        jq: str | None,
        exit_status: bool = False,
    ) -> None:
        ctx = run.ctx
        if exit_status and jq is None:
            ctx.fail("--exit-status needs --jq.")
        self.format = chosen_format(ctx, format, json=json, jq=jq is not None)
        self.fields = field_paths(ctx, "--fields", fields, row_type(ctx.command.name))
        self._run, self._exit_status = run, exit_status
        self._jq = None
        if jq is not None:
            from prscrape.outputs.jq_filter import JqFilter

            try:
                self._jq = JqFilter(jq)
            except ValueError as error:
                ctx.fail(f"--jq: {error}")
        # The dotted paths of a row that the output shows or is made from. None stands for all.
        self.paths = self.fields or None
        if jq is not None and row_type(ctx.command.name) is PullRequest:
            self._follow_jq(jq)

    def _follow_jq(self, expression: str) -> None:
        """Narrow `paths` to the keys that the jq filter reads. Under `--exit-status`, require them too."""
        from prscrape.query.jq_reads import keys_read

        ctx = self._run.ctx
        of_an_array = ctx.command.name == "list" and self.format is Format.JSON
        reads = keys_read(expression, of_an_array=of_an_array)
        if reads and not reads.prints_the_record:
            self.paths = reads.paths
        if not self._exit_status:
            return
        if reads is None or (reads.prints_the_record and not reads.paths):
            self._run.require(self.fields or list(ALL_PATHS), "--exit-status")
            return
        # A key that is misspelt or was left out is null, and `.isDrfat | not` would always pass.
        for path in field_paths(ctx, "--jq", reads.paths, PullRequest):
            if self.fields and not any(overlap(path, field) for field in self.fields):
                ctx.fail(f"--jq reads {path}, which --fields leaves out.")
        # A filter that reads no key counts the rows. Where a list breaks off, its last number is partial.
        counts_rows = of_an_array and not reads.paths
        self._run.require(["number"] if counts_rows else reads.paths, "--exit-status")

    @property
    def layout(self) -> Format | None:
        """The format, unless `--fields` asks for plain columns in place of a command's own layout."""
        return None if self.fields else self.format

    def asked(self, default: Sequence[str]) -> Sequence[str]:
        """Return the dotted paths that `--fields` or `--jq` select, or `default` if they select none."""
        return default if self.paths is None else self.paths

    def write_one(self, pr: PullRequest, *, comments: bool) -> None:
        """Print the single record of `view`."""
        if self._jq:
            self._write_jq([document(pr, self.fields)])
        else:
            write_one(pr, self.format, self.fields, comments=comments)

    def write_many(self, records: Iterable[PullRequest]) -> None:
        """Print the records of `list`."""
        if self._jq:
            self.write_rows(records, ())
            return
        try:
            write_many(records, self.format, self.fields)
        except PrscrapeError as error:
            self._run.give_up(str(error))

    def write_rows(self, rows: Iterable[Record], default_columns: Sequence[str]) -> None:
        """Print rows such as checks or threads. Tables have `default_columns` unless `--fields` is given."""
        if not self._jq:
            write_rows(rows, self.format, self.fields, default_columns)
        elif self.format is Format.JSONL:
            self._write_jq(documents(rows, self.fields))
        else:
            self._write_jq([list(documents(rows, self.fields))])

    def _write_jq(self, inputs: Iterable[object]) -> None:
        """Print the filter's results for each input, and record the exit code that they call for."""
        assert self._jq
        indented = sys.stdout.isatty() and self.format is Format.JSON
        endings = set()
        for value in inputs:
            try:
                endings.add(self._jq.write(value, indented=indented))
            except ValueError as error:
                self._run.report.say(f"--jq: {error}")
                self._run.exit_codes.add(ExitCode.USAGE)
        # `jq -e` heeds only the very last result, which lets one good record hide the bad ones before it.
        if self._exit_status and (False in endings or True not in endings):
            self._run.exit_codes.add(ExitCode.NOT_MET)
