"""The command line: the commands, their messages and their exit codes."""

from typing import Annotated

import typer

from prscrape.cli.group import Group
from prscrape.cli.streams import prepare_streams
from prscrape.version import __version__

app = typer.Typer(
    cls=Group,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    rich_markup_mode=None,  # rich would wrap an error inside a box, and take `[bot]` in the help for markup
    pretty_exceptions_enable=False,
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"prscrape {__version__}", flush=True)
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Turn GitHub pull request pages, saved or at their URL, into structured records.

    The default command is view: `prscrape page.html`, `pbpaste | prscrape`.
    """


def main() -> None:
    """Set up the standard streams and run the command that the arguments name."""
    prepare_streams()
    # On Windows, Typer would expand `*`, `~` and `%X%` in every argument, jq expressions included.
    app(prog_name="prscrape", windows_expand_args=False)
