"""Support for the forms of options that gh and git accept and Typer does not, such as `--json a,b`."""

import os
from collections.abc import Iterator
from typing import Any

from typer.core import TyperCommand

from prscrape.model import PullRequest, Record, ReviewThread
from prscrape.query.paths import is_known

FIELDS_MAY_FOLLOW = "prscrape.fields-may-follow"  # a key of `ctx.meta`, read by shell completion
_WHEN = ("auto", "always", "never")


class Command(TyperCommand):
    """A command that rewrites gh's and git's forms of options before Typer parses them."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Parse the rewritten arguments, and note for shell completion whether field names may come next."""
        ctx.meta[FIELDS_MAY_FOLLOW] = args[-1:] == ["--json"]
        return super().parse_args(ctx, list(self._rewrite_arguments(args)))

    def _rewrite_arguments(self, args: list[str]) -> Iterator[str]:
        """Yield the arguments with `--json a,b` as `--json --fields a,b`, and `--color` with a value."""
        offered = {name for option in self.params for name in option.opts}
        for word, following in zip(args, [*args[1:], ""], strict=False):
            if word.startswith("--json=") and "--fields" in offered:
                yield from ("--json", "--fields", word.removeprefix("--json="))
                continue
            yield word
            if word == "--json" and "--fields" in offered and self._is_field_list(following):
                yield "--fields"
            elif word == "--color" and word in offered and following not in _WHEN:
                yield "always"

    def _is_field_list(self, word: str) -> bool:
        """Decide whether an argument is a list of field names rather than an input.

        One known name is enough, so that a misspelt name beside it gets a suggestion.
        """
        if not word[:1].isalpha() or os.path.exists(word):
            return False
        return any(is_known(name.strip(), row_type(self.name)) for name in word.split(","))


def row_type(command: str | None) -> type[Record]:
    """Return the type of the rows that a command prints. `--fields` chooses among its fields."""
    if command == "checks":
        from prscrape.query.check_verdict import CheckRow

        return CheckRow
    if command == "gate":
        from prscrape.query.gate import GateRow

        return GateRow
    return ReviewThread if command == "threads" else PullRequest
