"""What holds for every command: `view` is the default, and output that cannot be written ends the run.

Typer keeps the class of these methods' context private, hence `Any`.
"""

import os
import sys
from difflib import get_close_matches
from typing import Any

import typer
from typer.core import TyperGroup

from prscrape.cli.exits import ExitCode
from prscrape.cli.options import stdin_is_terminal
from prscrape.cli.report import Report
from prscrape.model import PullRequest


class Group(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not args and (ctx.resilient_parsing or stdin_is_terminal()):
            self.no_args_is_help = True
        elif not args or not self._is_for_the_group(ctx, args[0]):
            args = ["view", *args]
        if fields := _fields_in_the_manner_of_gh(args):
            ctx.fail(f"--json takes no value. To choose fields, use: --json --fields {fields}")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except OSError as error:
            # Python flushes once more as it exits, and would complain of the same error.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                raise typer.Exit(ExitCode.CLOSED_PIPE) from None
            Report().say(f"cannot go on: {error.strerror or error}")
            raise typer.Exit(ExitCode.BAD_INPUT) from None

    def _is_for_the_group(self, ctx: Any, word: str) -> bool:
        if word in self.commands or any(word in option.opts for option in self.get_params(ctx)):
            return True
        could_be_typo = word.isalpha() and not os.path.exists(word)
        return could_be_typo and bool(get_close_matches(word, self.commands, cutoff=0.7))


def _fields_in_the_manner_of_gh(args: list[str]) -> str | None:
    """The value in `--json number,title`, which would otherwise be taken for a file that is not there."""
    for word, following in zip(args, [*args[1:], ""], strict=False):
        if word.startswith("--json="):
            return word.removeprefix("--json=")
        if word == "--json" and not os.path.exists(following):
            names = following.split(",")
            if any(name.partition(".")[0] in PullRequest.__struct_encode_fields__ for name in names):
                return following if len(names) > 1 or names[0].isalpha() else None
    return None
