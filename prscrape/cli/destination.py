"""The `--output` option, which redirects standard output to a file that is written whole or not at all."""

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from typing import TextIO

import typer

from prscrape.cli.exits import ExitCode
from prscrape.cli.report import Report
from prscrape.inputs.dumps import cause


@contextmanager
def writing_to(ctx: typer.Context, path: str | None, inputs: Sequence[str] = ()) -> Iterator[None]:
    """Redirect standard output to `path` for the length of a `with` block. None and `-` change nothing.

    The file gets its name only when the block ends. If the block raises, even `typer.Exit`, an existing file
    stays as it was. So exit inside the block to drop the results, and after it to keep them.
    """
    if path is None or path == "-" or _is_open_as(sys.stdout, path):
        yield
        return
    if not path:
        ctx.fail("--output has an empty file name.")
    if os.path.isfile(path) and _is_an_input(path, inputs):
        ctx.fail(f"--output would overwrite the input {path!r}.")
    # A pipe or a device, such as /dev/null, can only be written to. A folder gets its error from `open`.
    is_special = (os.path.exists(path) and not os.path.isfile(path)) or not os.path.basename(path)
    try:
        destination = _open(path, "w") if is_special else _replacing(path)
        with destination as file, redirect_stdout(file):
            yield
    except BrokenPipeError:
        raise
    except OSError as error:
        Report().say(f"{path}: cannot be written: {cause(error)}")
        raise typer.Exit(ExitCode.BAD_INPUT) from None


def _open(path: str, mode: str) -> TextIO:
    return open(path, mode, encoding="utf-8", errors="replace", newline="\n")  # type: ignore[return-value]


@contextmanager
def _replacing(path: str) -> Iterator[TextIO]:
    """Open a temporary file that replaces `path` if the `with` block ends without an error."""
    path = os.path.realpath(path)  # replace the target of a symbolic link, not the link
    # Hidden, so that it is not read if its folder is an input.
    unfinished = os.path.join(os.path.dirname(path), f".prscrape-{os.urandom(6).hex()}.part")
    try:
        with _open(unfinished, "x") as file:
            with suppress(FileNotFoundError):
                os.close(os.open(path, os.O_WRONLY))  # renaming would not heed a write protection
                os.chmod(unfinished, stat.S_IMODE(os.stat(path).st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(unfinished, path)
    finally:
        with suppress(OSError):
            os.remove(unfinished)


def _is_an_input(path: str, inputs: Sequence[str]) -> bool:
    if "-" in inputs and _is_open_as(sys.stdin, path):
        return True
    return any(os.path.exists(file) and os.path.samefile(file, path) for file in _files_of(inputs))


def _files_of(inputs: Sequence[str]) -> Iterator[str]:
    """Yield the path of every input file, including those inside folders."""
    from prscrape.inputs.folders import walk

    for name in inputs:
        yield from (entry for entry in walk(name) if isinstance(entry, str))


def _is_open_as(stream: TextIO | None, path: str) -> bool:
    """Decide whether `stream` is open on the file at `path`."""
    try:
        return stream is not None and os.path.samestat(os.fstat(stream.fileno()), os.stat(path))
    except OSError:
        return False
