"""The `checks` command, which prints the checks and exits with their verdict."""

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

_COLUMNS = ("name", "workflow", "state", "bucket", "link")


def checks(
    ctx: typer.Context,
    inputs: options.OneInputArgument = None,
    required: options.RequiredOption = False,
    no_statuses: options.NoStatusesOption = False,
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
    """Show the checks, and exit 0 only if they passed.

    On a terminal this is a table, and in a pipe one JSON array. It exits 3 if the page does not show every
    check and its result, 4 if one failed or was cancelled, and 8 if one is still running.
    """
    seconds = watch_seconds(ctx, inputs, watch=watch, interval=interval)
    watching = Watch(seconds, required, no_statuses) if seconds else None
    needs = Needs(["statusCheckRollup"], statuses=not no_statuses, one_page=one_page)
    with running(ctx, inputs, output=output, quiet=quiet) as run:
        printer = Printer(run, format=format, json=json, fields=fields, jq=jq)
        pr = read_one(run, needs, merge=merge, silenced=UNLOADED_CONTENT_WARNINGS, watch=watching)
        rows = library.checks(pr, required=required, no_statuses=no_statuses)
        if printer.layout is Format.TABLE:
            from prscrape.outputs.terminal.check_table import write_checks

            write_checks(rows)
        else:
            printer.write_rows(rows, _COLUMNS)

        for doubt in rows.doubts:
            run.not_shown(pr, doubt)
        if rows.result != "pass":
            run.exit_codes.add(EXIT_CODE_BY_RESULT[rows.result])
