"""One run of a command that works on records: its inputs, its messages and its exit code."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from prscrape.cli.destination import writing_to
from prscrape.cli.exits import ExitCode
from prscrape.cli.options import field_paths, input_names
from prscrape.cli.report import Report
from prscrape.model import PullRequest
from prscrape.query.evidence import lacking_evidence


class Run:
    def __init__(self, ctx: typer.Context, names: list[str], report: Report, required: list[str]) -> None:
        self.ctx, self.names, self.report = ctx, names, report
        self.faults: set[ExitCode] = set()
        self.required = required  # the dotted paths that a record must show in full
        self._gate = "--require" if required else None  # the option that makes this run a gate

    def require(self, paths: list[str], option: str) -> None:
        """Make this run a gate, even if it reads no path."""
        self.required = [*self.required, *paths]
        self._gate = self._gate or option

    def not_shown(self, pr: PullRequest, message: str) -> None:
        """The page does not show enough for what was asked."""
        self.faults.add(ExitCode.NOT_SHOWN)
        self.report.say_about(pr, message)

    def give_up(self, message: str) -> NoReturn:
        self.report.say(message)
        raise typer.Exit(ExitCode.BAD_INPUT)

    def hold_to_requirements(self, pr: PullRequest) -> None:
        if gaps := [gap for path in self.required for gap in lacking_evidence(pr, path)]:
            self.fail_requirements(pr, "; ".join(dict.fromkeys(gaps)))

    def fail_requirements(self, pr: PullRequest | None, reason: str) -> None:
        if self._gate and pr:
            self.not_shown(pr, f"{self._gate} is not met: {reason}")
        elif self._gate:
            self.faults.add(ExitCode.NOT_SHOWN)
            self.report.say(f"{self._gate} is not met: {reason}")

    @property
    def exit_code(self) -> int:
        return ExitCode.BAD_INPUT if self.report.failed else min(self.faults, default=0)

    @property
    def is_void(self) -> bool:
        """Whether what was printed is no result, and so should not replace an earlier one."""
        return ExitCode.USAGE in self.faults or bool(self.report.failed and not self.report.parsed)


@contextmanager
def running(
    ctx: typer.Context,
    inputs: list[str] | None,
    *,
    output: str | None,
    quiet: bool,
    require: list[str] | None = None,
) -> Iterator[Run]:
    """The block prints the results. Then the process exits with the lowest code that applies."""
    required = field_paths(ctx, "--require", require, PullRequest)
    names = input_names(ctx, inputs)
    with writing_to(ctx, output, names), Report(quiet=quiet) as report:
        run = Run(ctx, names, report, required)
        yield run
        if run.is_void:
            raise typer.Exit(run.exit_code)
    raise typer.Exit(run.exit_code)
