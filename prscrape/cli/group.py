"""The choice of the command to run.

Only that command is imported and built, since start-up takes most of a short run. Typer keeps the classes of
its contexts and commands private, so they are annotated as `Any`.
"""

import os
import sys
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from prscrape.cli.streams import exit_on_write_error, stdin_is_terminal
from prscrape.errors import is_out_of_memory

# Each command's module in this package, and its function there.
COMMANDS = {
    "view": ("view", "view"),
    "list": ("list_command", "list_"),
    "threads": ("threads", "threads"),
    "checks": ("checks_command", "checks"),
    "gate": ("gate", "gate"),
    "diff": ("diff", "diff"),
    "clean": ("clean", "clean"),
    "explain": ("text", "explain"),
    "schema": ("text", "schema"),
}


class Group(TyperGroup):
    """The top-level command group, which loads its commands lazily and defaults to `view`."""

    def list_commands(self, ctx: Any) -> list[str]:
        """Return the names of the commands, in the order of the help."""
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """Build the named command, or return None if there is no such command."""
        return _command(cmd_name) if cmd_name in COMMANDS else None

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Parse the arguments, after inserting `view` if they name no command."""
        if not args and (ctx.resilient_parsing or stdin_is_terminal()):
            self.no_args_is_help = True
        elif not args or self._is_for_view(ctx, args):
            args = ["view", *args]
        with exit_on_write_error():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        """Run the command. A failed write or a lack of memory ends it without a traceback."""
        try:
            with exit_on_write_error():
                return super().invoke(ctx)
        except Exception as error:
            if not is_out_of_memory(error):
                raise
        # Outside the `except` block the traceback is freed, and with it the objects that filled the memory.
        sys.exit("prscrape: cannot go on: there is not enough memory")

    def _is_for_view(self, ctx: Any, args: list[str]) -> bool:
        """Decide whether the arguments are meant for `view`. Fail if the first is a misspelt command."""
        word = args[0]
        if word in COMMANDS or any(word in option.opts for option in self.get_params(ctx)):
            return False
        is_typo = looks_like_a_command(word) and get_close_matches(word, COMMANDS, cutoff=0.7)
        if is_typo and not ctx.resilient_parsing:
            ctx.fail(no_such_command(word))
        return True


def looks_like_a_command(word: str) -> bool:
    """Decide whether an argument is a plain word that names no file."""
    return word.isalpha() and not os.path.exists(word)


def no_such_command(word: str) -> str:
    """Return the error message for a misspelt or misplaced command."""
    if word in COMMANDS:
        return f"The command comes first, as in: prscrape {word} [OPTIONS] INPUT"
    nearest = get_close_matches(word.lower(), COMMANDS, n=1)
    advice = f"Did you mean {nearest[0]!r}?" if nearest else f"The commands are {', '.join(COMMANDS)}."
    return f"No such command or file {word!r}. {advice}"


def preload(args: list[str]) -> None:
    """Build the command that these arguments most likely mean."""
    if args != ["--version"]:
        # The pipeline comes first, as it loads far slower from deep inside a command's chain of imports.
        import_module("prscrape.pipeline")
        _command(args[0] if args and args[0] in COMMANDS else "view")


@cache
def _command(name: str) -> Any:
    from prscrape.cli.option_forms import Command  # it imports the model, which --version does not need

    module, function = COMMANDS[name]
    alone = typer.Typer(add_completion=False, rich_markup_mode=None)
    alone.command(name, cls=Command)(getattr(import_module(f"prscrape.cli.{module}"), function))
    return typer.main.get_command(alone)
