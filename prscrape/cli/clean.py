from typing import Annotated

import typer

from prscrape import pipeline
from prscrape.cli import options
from prscrape.cli.exits import ExitCode
from prscrape.cli.report import Report
from prscrape.errors import PrscrapeError
from prscrape.inputs.dumps import advised
from prscrape.inputs.sources import is_url, load_one
from prscrape.outputs.safe import printable


def clean(
    ctx: typer.Context,
    name: Annotated[str, typer.Argument(metavar="[INPUT]", show_default=False, help=options.ONE_INPUT)] = "-",
    json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Print a page's text without GitHub's menus and buttons."""
    options.input_names(ctx, [name])
    try:
        print(printable(pipeline.clean(load_one(name))).removesuffix("\n"))
    except PrscrapeError as error:
        Report().say(f"{options.shown_name(name)}: {advised(error, was_fetched=is_url(name))}")
        raise typer.Exit(ExitCode.BAD_INPUT) from None
