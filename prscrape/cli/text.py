"""The `explain` and `schema` commands, which print something other than records."""

import sys
from typing import Annotated

import typer

from prscrape import pipeline
from prscrape.cli import options
from prscrape.cli.destination import writing_to
from prscrape.cli.exits import ExitCode
from prscrape.cli.report import Report
from prscrape.errors import PrscrapeError
from prscrape.inputs.addresses import is_url
from prscrape.inputs.dumps import advised
from prscrape.inputs.sources import load_one
from prscrape.outputs.json_text import to_json, write_lines
from prscrape.outputs.schema import json_schema


def explain(
    ctx: typer.Context,
    given: Annotated[str | None, typer.Argument(metavar="[INPUT]", help=options.ONE_INPUT)] = None,
    json: Annotated[bool, typer.Option("--json", help="Print JSON Lines on a terminal too.")] = False,
    output: options.OutputOption = None,
    quiet: options.QuietOption = False,
) -> None:
    """Show every line's class and the rule that decided it.

    On a terminal this is a table, and in a pipe JSON Lines with the keys line, class, rule, text and veto.
    A veto says why a line is not the start of the comment, commit or thread that it looks like.
    """
    name, *others = options.input_names(ctx, None if given is None else [given])
    if others:
        ctx.fail("explain takes one input.")
    with writing_to(ctx, output, [name]):
        try:
            lines = pipeline.explain(load_one(name))
        except PrscrapeError as error:
            Report().say(f"{options.shown_name(name)}: {advised(error, was_fetched=is_url(name))}")
            raise typer.Exit(ExitCode.BAD_INPUT) from None
        if sys.stdout.isatty() and not json:
            from prscrape.outputs.terminal.explanation import write_explanation

            write_explanation(lines)
        else:
            write_lines(
                {"line": x.line, "class": x.kind, "rule": x.rule, "text": x.text, "veto": x.veto}
                for x in lines
            )


def schema(
    ctx: typer.Context,
    json: options.HiddenJsonOption = False,
    output: options.OutputOption = None,
    quiet: options.QuietOption = False,
) -> None:
    """Print the record's JSON Schema."""
    with writing_to(ctx, output):
        print(to_json(json_schema(), indented=True))
