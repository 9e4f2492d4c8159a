"""The commands that print something other than records."""

import sys
from collections.abc import Callable
from typing import Annotated, TypeVar

import typer

from prscrape import pipeline
from prscrape.cli import options
from prscrape.cli.exits import ExitCode
from prscrape.cli.report import Report
from prscrape.errors import PrscrapeError
from prscrape.inputs.dumps import advised
from prscrape.inputs.sources import is_url, load_one
from prscrape.outputs.json_text import to_json, write_lines
from prscrape.outputs.schema import json_schema

T = TypeVar("T")
InputArgument = Annotated[str, typer.Argument(metavar="[INPUT]", show_default=False, help=options.ONE_INPUT)]
JsonLinesOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines on a terminal too.")]
# Every command takes --json, so that a script can always pass it. Two have only one form of output.
IdleJsonOption = Annotated[bool, typer.Option("--json", hidden=True)]


def explain(ctx: typer.Context, name: InputArgument = "-", json: JsonLinesOption = False) -> None:
    """Show every line's class and the rule that decided it.

    On a terminal this is a table, and in a pipe JSON Lines with the keys line, class, rule and text.
    """
    lines = _read(ctx, name, pipeline.explain)
    if sys.stdout.isatty() and not json:
        from prscrape.outputs.terminal.explanation import write_explanation

        write_explanation(lines)
    else:
        write_lines({"line": x.line, "class": x.kind, "rule": x.rule, "text": x.text} for x in lines)


def schema(json: IdleJsonOption = False) -> None:
    """Print the record's JSON Schema."""
    print(to_json(json_schema(), indented=True))


def _read(ctx: typer.Context, name: str, stage: Callable[[bytes], T]) -> T:
    options.input_names(ctx, [name])
    try:
        return stage(load_one(name))
    except PrscrapeError as error:
        Report().say(f"{options.shown_name(name)}: {advised(error, was_fetched=is_url(name))}")
        raise typer.Exit(ExitCode.BAD_INPUT) from None
