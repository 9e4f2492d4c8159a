"""Ways of typing an option that people bring along from gh and git, and that Typer has no form for."""

import os
from collections.abc import Iterator
from typing import Any

from typer.core import TyperCommand

from prscrape.model import PullRequest, Record, ReviewThread
from prscrape.query.paths import is_known

FIELDS_MAY_FOLLOW = "prscrape.fields-may-follow"  # for the shell's completion
_WHEN = ("auto", "always", "never")


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta[FIELDS_MAY_FOLLOW] = args[-1:] == ["--json"]
        return super().parse_args(ctx, list(self._spelled_out(args)))

    def _spelled_out(self, args: list[str]) -> Iterator[str]:
        """`--json a,b` is `--json --fields a,b`, and a bare `--color` is `--color always`."""
        offered = {name for option in self.params for name in option.opts}
        for word, following in zip(args, [*args[1:], ""], strict=False):
            if word.startswith("--json=") and "--fields" in offered:
                yield from ("--json", "--fields", word.removeprefix("--json="))
                continue
            yield word
            if word == "--json" and "--fields" in offered and self._names_fields(following):
                yield "--fields"
            elif word == "--color" and word in offered and following not in _WHEN:
                yield "always"

    def _names_fields(self, word: str) -> bool:
        """One known name is enough, so that a misspelt one beside it gets its suggestion."""
        if not word[:1].isalpha() or os.path.exists(word):
            return False
        return any(is_known(name.strip(), row_of(self.name)) for name in word.split(","))


def row_of(command: str | None) -> type[Record]:
    """What the command prints, and so what `--fields` chooses from."""
    if command == "checks":
        from prscrape.query.check_verdict import CheckRow

        return CheckRow
    if command == "gate":
        from prscrape.query.gate import GateRow

        return GateRow
    return ReviewThread if command == "threads" else PullRequest
