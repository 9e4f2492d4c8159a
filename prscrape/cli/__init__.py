"""The command line: the commands, their messages and their exit codes."""

import io
import sys
from typing import Annotated

import typer

from prscrape import __version__
from prscrape.cli import clean, list_command, text, view
from prscrape.cli.group import Group

app = typer.Typer(
    cls=Group,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    rich_markup_mode=None,  # rich would wrap an error inside a box, and take `[bot]` in the help for markup
    pretty_exceptions_enable=False,
)
app.command("view")(view.view)
app.command("list")(list_command.list_)
app.command("clean")(clean.clean)
app.command("explain")(text.explain)
app.command("schema")(text.schema)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"prscrape {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Turn saved GitHub pull request pages into structured records.

    With no command, view is meant: `prscrape page.html`, `pbpaste | prscrape`.
    """


def main() -> None:
    if sys.stdout is None:
        sys.exit("prscrape: cannot go on: standard output is closed")
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    # Typer inspects every command's signature before it runs one, which is a twentieth of a short run.
    if named := [command for command in app.registered_commands if [command.name] == sys.argv[1:2]]:
        app.registered_commands = named
    app(prog_name="prscrape")
