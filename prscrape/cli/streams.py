"""The set-up of the standard streams, and the handling of one that is closed, full or a terminal."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import typer

from prscrape.cli.exits import ExitCode

_LONGEST_TYPED_LINE = 4095  # a terminal silently drops the rest of a longer line


class _ErrorIgnoringStream(io.TextIOWrapper):
    """A wrapper for stderr that ignores write errors, so that a lost message does not stop the results."""

    def write(self, text: str) -> int:
        """Write the text if possible, and always report success."""
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        """Flush the stream if possible."""
        with suppress(OSError):
            super().flush()


def prepare_streams() -> None:
    """Make stdout and stderr write UTF-8 under any locale. Exit if stdout is closed."""
    if sys.stdout is None:
        sys.exit("prscrape: cannot go on: standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr = _ErrorIgnoringStream(sys.stderr.buffer, "utf-8", "replace", "\n", line_buffering=True)
    sys.stderr = sys.stderr or io.StringIO()


@contextmanager
def exit_on_write_error() -> Iterator[None]:
    """Exit if the block cannot write its output: with a message on a full disk, silently on a closed pipe."""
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
    """Decide whether standard input is open and is a terminal."""
    return sys.stdin is not None and sys.stdin.isatty()


def wait_for_paste() -> None:
    """Prompt for a pasted page, read all of it, and make it the new standard input.

    Reading from the terminal itself later would make the user type the end of input once for every read.
    """
    keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
    print(f"prscrape: paste the page, then press {keys} on a new line", file=sys.stderr)
    pasted = sys.stdin.buffer.read()
    if any(len(line) == _LONGEST_TYPED_LINE for line in pasted.splitlines()):
        print("prscrape: standard input: the terminal cut a long line; use a pipe or a file", file=sys.stderr)
        raise typer.Exit(ExitCode.BAD_INPUT)
    sys.stdin = io.TextIOWrapper(io.BytesIO(pasted))
