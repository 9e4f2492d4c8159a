"""The life cycle that the commands which print records share, from their inputs to their exit code."""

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
    """The state of one command: its inputs, its messages, its required fields and its reasons to fail."""

    def __init__(self, ctx: typer.Context, names: list[str], report: Report, required: list[str]) -> None:
        self.ctx, self.names, self.report = ctx, names, report
        self.exit_codes: set[ExitCode] = set()
        self.required = required  # the dotted paths that a record must show in full
        self._gate = "--require" if required else None  # the option that makes this run a gate

    def require(self, paths: list[str], option: str) -> None:
        """Require every record to show these paths in full. The run becomes a gate even if there is none."""
        self.required = [*self.required, *paths]
        self._gate = self._gate or option

    def not_shown(self, pr: PullRequest, message: str) -> None:
        """Report that the page does not show enough for what was asked, which leads to exit code 3."""
        self.exit_codes.add(ExitCode.NOT_SHOWN)
        self.report.say_about(pr, message)

    def give_up(self, message: str) -> NoReturn:
        """Print an error and exit with the code for bad input."""
        self.report.say(message)
        raise typer.Exit(ExitCode.BAD_INPUT)

    def check_requirements(self, pr: PullRequest) -> None:
        """Fail the run if the record lacks evidence for a required field."""
        if gaps := [gap for path in self.required for gap in lacking_evidence(pr, path)]:
            self.fail_requirements(pr, "; ".join(dict.fromkeys(gaps)))

    def fail_requirements(self, pr: PullRequest | None, reason: str) -> None:
        """Report why the requirements are not met, if this run is a gate."""
        if not self._gate:
            return
        self.exit_codes.add(ExitCode.NOT_SHOWN)
        message = f"{self._gate} is not met: {reason}"
        if pr:
            self.report.say_about(pr, message)
        else:
            self.report.say(message)

    @property
    def exit_code(self) -> int:
        """The lowest exit code that applies, or 0."""
        return ExitCode.BAD_INPUT if self.report.failed else min(self.exit_codes, default=0)

    @property
    def has_no_result(self) -> bool:
        """Whether the output is no valid result, and so must not replace an existing file."""
        return ExitCode.USAGE in self.exit_codes or bool(self.report.failed and not self.report.parsed)


@contextmanager
def running(
    ctx: typer.Context,
    inputs: list[str] | None,
    *,
    output: str | None,
    quiet: bool,
    require: list[str] | None = None,
) -> Iterator[Run]:
    """Provide a `Run` to a block that prints results, then exit with the lowest code that applies."""
    required = field_paths(ctx, "--require", require, PullRequest)
    names = input_names(ctx, inputs)
    with writing_to(ctx, output, names), Report(quiet=quiet) as report:
        run = Run(ctx, names, report, required)
        yield run
        if run.has_no_result:
            raise typer.Exit(run.exit_code)
    raise typer.Exit(run.exit_code)
