"""The `gate` command, whose exit code says whether a pull request meets the conditions for merging."""

from typing import Annotated

import typer

from prscrape import library
from prscrape.cli import options
from prscrape.cli.exits import EXIT_CODE_BY_RESULT
from prscrape.cli.printer import Printer
from prscrape.cli.reading import UNLOADED_CONTENT_WARNINGS, read_one
from prscrape.cli.run import running
from prscrape.cli.urls import Watch, watch_seconds
from prscrape.fetching.needs import Needs
from prscrape.outputs.formats import Format
from prscrape.query.gate import Conditions, GateState

_COLUMNS = ("condition", "result", "detail")


def gate(
    ctx: typer.Context,
    inputs: options.OneInputArgument = None,
    state: Annotated[
        GateState | None,
        typer.Option(
            "--state",
            "-s",
            metavar="STATE",
            case_sensitive=False,
            help="Require the state open, draft, closed or merged. A draft is not open.",
        ),
    ] = None,
    approvals: Annotated[
        int | None,
        typer.Option(
            "--approvals",
            metavar="N",
            min=0,
            help="Require N approvals, and no change request, from people with write access.",
        ),
    ] = None,
    at_head: Annotated[
        bool, typer.Option("--at-head", help="Count only the approvals of the head commit.")
    ] = False,
    resolved: Annotated[
        bool, typer.Option("--resolved", help="Require that no review thread is open.")
    ] = False,
    checks: Annotated[
        bool, typer.Option("--checks", help="Require that the head commit's checks passed.")
    ] = False,
    required: options.RequiredOption = False,
    no_statuses: options.NoStatusesOption = False,
    labels: Annotated[
        list[str] | None,
        typer.Option("--label", "-l", metavar="NAME", help="Require this label. It can be repeated."),
    ] = None,
    no_labels: Annotated[
        list[str] | None,
        typer.Option("--no-label", metavar="NAME", help="Forbid this label. It can be repeated."),
    ] = None,
    signed_off: Annotated[
        bool, typer.Option("--signed-off", help="Require a Signed-off-by line in every commit.")
    ] = False,
    watch: options.WatchOption = False,
    interval: options.IntervalOption = None,
    format: options.FormatOption = None,
    json: options.JsonOption = False,
    fields: options.FieldsOption = None,
    jq: options.JqOption = None,
    merge: options.MergeOption = False,
    one_page: options.OnePageOption = False,
    output: options.OutputOption = None,
    quiet: options.QuietOption = False,
) -> None:
    """Exit 0 only if the pull request is shown to meet every condition.

    The default conditions are --state open --approvals 1 --resolved --checks. It exits 3 if the
    page does not show enough, 4 if a condition fails, and 8 if a check is still running.
    """
    try:
        conditions = Conditions(
            state, approvals, at_head, resolved, checks, required, no_statuses, labels or (), no_labels or (),
            signed_off,
        ).completed()  # fmt: skip
    except ValueError as error:
        ctx.fail(f"{error}.")
    seconds = watch_seconds(ctx, inputs, watch=watch, interval=interval)
    watching = Watch(seconds, required, no_statuses) if seconds and conditions.checks else None
    # The gate needs to know whether a thread is resolved, but not the comments of one that is.
    asked = ["reviewThreads.isResolved" if path == "reviewThreads" else path for path in conditions.paths()]
    needs = Needs(asked, statuses=not no_statuses, one_page=one_page)
    with running(ctx, inputs, output=output, quiet=quiet) as run:
        printer = Printer(run, format=format, json=json, fields=fields, jq=jq)
        pr = read_one(run, needs, merge=merge, silenced=UNLOADED_CONTENT_WARNINGS, watch=watching)
        rows = library.gate(pr, **conditions._asdict())
        if printer.layout is Format.TABLE:
            from prscrape.outputs.terminal.gate_lines import write_gate

            write_gate(rows)
        else:
            printer.write_rows(rows, _COLUMNS)

        for row in rows:
            if row.result == "pass":
                continue
            run.exit_codes.add(EXIT_CODE_BY_RESULT[row.result])
            if printer.layout is not Format.TABLE or output:
                run.report.say_about(pr, f"{row.condition}: {row.result}: {row.detail}")
