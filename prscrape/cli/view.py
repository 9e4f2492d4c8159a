from itertools import islice
from typing import Annotated

import typer

from prscrape.batch import read_records
from prscrape.cli import options
from prscrape.cli.exits import ExitCode
from prscrape.cli.run import Run


def view(
    ctx: typer.Context,
    # A list, so that a glob which matches several files gets a better error than "unexpected argument".
    inputs: Annotated[list[str] | None, typer.Argument(metavar="[INPUT]", help=options.ONE_INPUT)] = None,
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
) -> None:
    """Show one pull request.

    On a terminal this is a card, and in a pipe one JSON object. As markdown it is a transcript.
    """
    run = Run(
        ctx,
        format=format,
        json=json,
        fields=fields,
        jq=jq,
        exit_status=exit_status,
        require=require,
        unresolved=unresolved,
        no_bots=no_bots,
    )
    name, *others = options.input_names(ctx, inputs)
    if others:
        ctx.fail("view takes one input. For several, use: prscrape list")

    shown = options.shown_name(name)
    match list(islice(run.report.records(read_records([name], jobs=1)), 2)):
        case [pr]:
            run.write_one(pr, comments=comments)
        case [_, _]:
            run.report.say(f"{shown}: holds several pull requests. To read them all, use: prscrape list")
            raise typer.Exit(ExitCode.BAD_INPUT)
        case [] if not run.report.failed:
            run.report.say(f"{shown}: holds no pull request page")
            raise typer.Exit(ExitCode.BAD_INPUT)
    run.finish()
