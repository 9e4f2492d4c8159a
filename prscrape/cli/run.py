"""What `view` and `list` share: from checked options to printed records and an exit code."""

import sys
from collections.abc import Iterable
from typing import NoReturn

import typer

from prscrape.cli.exits import ExitCode
from prscrape.cli.options import chosen_format, field_paths
from prscrape.cli.report import Report
from prscrape.model import PullRequest
from prscrape.outputs.formats import Format, document, documents, write_many, write_one
from prscrape.query.gaps import gaps_at
from prscrape.query.trim import without_bots, without_resolved


class Run:
    def __init__(
        self,
        ctx: typer.Context,
        *,
        format: Format | None,
        json: bool,
        fields: list[str] | None,
        jq: str | None,
        exit_status: bool,
        require: list[str] | None,
        unresolved: bool,
        no_bots: bool,
    ) -> None:
        if exit_status and jq is None:
            ctx.fail("--exit-status needs --jq.")
        self._format = chosen_format(ctx, format, json=json, jq=jq is not None)
        self._fields = field_paths(ctx, "--fields", fields)
        self._required = field_paths(ctx, "--require", require)
        self._exit_status, self._unresolved, self._no_bots = exit_status, unresolved, no_bots
        self._faults: set[ExitCode] = set()
        self._jq = None
        if jq is not None:
            from prscrape.outputs.jq_filter import JqFilter

            try:
                self._jq = JqFilter(jq)
            except ValueError as error:
                ctx.fail(f"--jq: {error}")
        # Rows that stream onto the terminal are progress enough, and a bar would cut through them.
        rows_show = sys.stdout.isatty() and self._format is not Format.TABLE
        self.report = ctx.with_resource(Report(progress=sys.stderr.isatty() and not rows_show))

    def write_one(self, pr: PullRequest, *, comments: bool) -> None:
        pr = self._prepared(pr)
        if self._jq:
            self._write_jq([document(pr, self._fields)])
        else:
            write_one(pr, self._format, self._fields, comments=comments)

    def write_many(self, records: Iterable[PullRequest]) -> None:
        records = map(self._prepared, records)
        if not self._jq:
            write_many(records, self._format, self._fields)
        elif self._format is Format.JSONL:
            self._write_jq(documents(records, self._fields))
        else:
            self._write_jq([list(documents(records, self._fields))])

    def fail_gate(self, pr: PullRequest | None, reason: str) -> None:
        if not self._required:
            return
        self._faults.add(ExitCode.REQUIRE_NOT_MET)
        if pr is None:
            self.report.say(f"--require is not met: {reason}")
        else:
            self.report.say_about(pr, f"--require is not met: {reason}")

    def finish(self) -> NoReturn:
        if self.report.failed:
            self._faults.add(ExitCode.BAD_INPUT)
        raise typer.Exit(min(self._faults, default=0))

    def _prepared(self, pr: PullRequest) -> PullRequest:
        if gaps := [gap for path in self._required for gap in gaps_at(pr.page, path)]:
            self.fail_gate(pr, "; ".join(dict.fromkeys(gaps)))
        pr = without_resolved(pr) if self._unresolved else pr
        return without_bots(pr) if self._no_bots else pr

    def _write_jq(self, inputs: Iterable[object]) -> None:
        assert self._jq
        indented = sys.stdout.isatty() and self._format is Format.JSON
        endings = set()
        for value in inputs:
            try:
                endings.add(self._jq.write(value, indented=indented))
            except ValueError as error:
                self.report.say(f"--jq: {error}")
                self._faults.add(ExitCode.USAGE)
        # `jq -e` heeds only the very last result, which lets one good record hide the bad ones before it.
        if self._exit_status and (False in endings or True not in endings):
            self._faults.add(ExitCode.JQ_NOT_MET)
