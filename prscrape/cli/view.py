"""The `view` command, which prints one pull request."""

from typing import Annotated

import typer

from prscrape.cli import options
from prscrape.cli.printer import Printer
from prscrape.cli.reading import read_one
from prscrape.cli.run import running
from prscrape.fetching.needs import Needs
from prscrape.outputs.formats import paths_in_one
from prscrape.query.trim import trimmed


def view(
    ctx: typer.Context,
    inputs: options.OneInputArgument = None,
    comments: Annotated[
        bool, typer.Option("--comments", "-c", help="Add the conversation to the card.")
    ] = False,
    format: options.FormatOption = None,
    json: options.JsonOption = False,
    fields: options.FieldsOption = None,
    jq: options.JqOption = None,
    exit_status: options.ExitStatusOption = False,
    require: options.RequireOption = None,
    unresolved: options.UnresolvedOption = False,
    no_bots: options.NoBotsOption = False,
    merge: options.MergeOption = False,
    one_page: options.OnePageOption = False,
    output: options.OutputOption = None,
    quiet: options.QuietOption = False,
) -> None:
    """Show one pull request.

    On a terminal this is a card, and in a pipe one JSON object. As markdown it is a transcript.
    """
    with running(ctx, inputs, output=output, quiet=quiet, require=require) as run:
        printer = Printer(run, format=format, json=json, fields=fields, jq=jq, exit_status=exit_status)
        asked = printer.asked(paths_in_one(printer.format, comments=comments))
        pr = read_one(run, Needs(asked, one_page=one_page), merge=merge)
        printer.write_one(trimmed(pr, unresolved=unresolved, no_bots=no_bots), comments=comments)
