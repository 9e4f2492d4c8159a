"""The standard streams: UTF-8 under any locale, and what happens when one is closed, full or a terminal."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import typer

from prscrape.cli.exits import ExitCode

_LONGEST_TYPED_LINE = 4095  # a terminal drops the rest without a word


class _Messages(io.TextIOWrapper):
    """A message that cannot be written must not cost the results."""

    def write(self, text: str) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


def prepare_streams() -> None:
    if sys.stdout is None:
        sys.exit("prscrape: cannot go on: standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr = _Messages(sys.stderr.buffer, "utf-8", "replace", "\n", line_buffering=True)
    sys.stderr = sys.stderr or io.StringIO()


@contextmanager
def ending_if_unwritable() -> Iterator[None]:
    """A full disk ends the run with a message, and a closed pipe in silence."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except OSError as error:
        # Python flushes once more as it exits, and would complain of the same error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(ExitCode.CLOSED_PIPE) from None
        print(f"prscrape: cannot go on: {error.strerror or error}", file=sys.stderr)
        raise typer.Exit(ExitCode.BAD_INPUT) from None


def stdin_is_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def wait_for_paste() -> None:
    """Take in all that is pasted at once: a terminal would want the end of input typed for every read."""
    keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
    print(f"prscrape: paste the page, then press {keys} on a new line", file=sys.stderr)
    pasted = sys.stdin.buffer.read()
    if any(len(line) == _LONGEST_TYPED_LINE for line in pasted.splitlines()):
        print("prscrape: standard input: the terminal cut a long line; use a pipe or a file", file=sys.stderr)
        raise typer.Exit(ExitCode.BAD_INPUT)
    sys.stdin = io.TextIOWrapper(io.BytesIO(pasted))
