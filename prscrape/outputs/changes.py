"""Print the changed files as git does: as a patch, as a list of names, or as a diffstat."""

import math
import shutil
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prscrape.model import File
from prscrape.outputs.phrases import counted
from prscrape.outputs.safe import visible
from prscrape.query.changes import changes_mode, counts, is_new

_BOLD, _RED, _GREEN, _CYAN = 1, 31, 32, 36
_LINE_COLOURS = {"@": _CYAN, "+": _GREEN, "-": _RED}
_PLAIN_FILE = "100644"  # git needs a mode for an added or deleted file, even if the page shows none
_ESCAPES = dict(zip(b'\a\b\t\n\v\f\r"\\', (f"\\{letter}" for letter in 'abtnvfr"\\'), strict=True))
_PIPED_WIDTH = 80
_SHORTEST_BAR = 10


class Style(NamedTuple):
    """Settings for printing a diff: whether it goes to a terminal, and whether it is coloured."""

    is_terminal: bool = False
    is_coloured: bool = False

    def shown(self, text: str, colour: int | None) -> str:
        """Return the text ready to print: on a terminal its control characters are made visible."""
        text = visible(text) if self.is_terminal else text
        return f"\x1b[{colour}m{text}\x1b[m" if self.is_coloured and colour and text else text


def as_patch(files: Sequence[File]) -> str:
    """Return the files' changes as a patch that `git apply` accepts."""
    return "".join(f"{line}\n" for line, _ in _patch_lines(files))


def write_patch(files: Sequence[File], style: Style) -> None:
    """Print the files' changes as a patch."""
    for line, colour in _patch_lines(files):
        print(style.shown(line, colour))


def _patch_lines(files: Sequence[File]) -> Iterator[tuple[str, int | None]]:
    """Yield each line of the patch with its ANSI colour code, if it has one."""
    for file in files:
        for line in _file_header(file):
            yield line, _BOLD
        if not file.patch:
            continue
        for line in file.patch.split("\n"):
            yield line, _LINE_COLOURS.get(line[:1])


def _file_header(file: File) -> Iterator[str]:
    """Yield git's file header: `diff --git`, any change of mode or name, and the `---` and `+++` lines."""
    old, new = _quoted(f"a/{file.previous_path or file.path}"), _quoted(f"b/{file.path}")
    yield f"diff --git {old} {new}"
    if changes_mode(file):
        yield f"old mode {file.previous_mode}"
        yield f"new mode {file.mode}"
    if is_new(file):
        old = "/dev/null"
        yield f"new file mode {file.mode or _PLAIN_FILE}"
    elif file.change_type == "DELETED":
        new = "/dev/null"
        yield f"deleted file mode {file.previous_mode or _PLAIN_FILE}"
    elif file.previous_path:
        if not file.patch:
            yield "similarity index 100%"
        yield f"rename from {_quoted(file.previous_path)}"
        yield f"rename to {_quoted(file.path)}"
    if file.patch:
        for mark, name in (("---", old), ("+++", new)):
            yield f"{mark} {name}\t" if " " in name else f"{mark} {name}"  # the tab tells where it ends


def _quoted(path: str) -> str:
    """Quote a path as git does, if it has anything but plain ASCII: `"caf\\303\\251.txt"`."""
    escaped = "".join(
        _ESCAPES.get(byte) or (chr(byte) if 0x20 <= byte < 0x7F else f"\\{byte:03o}")
        for byte in path.encode(errors="replace")
    )
    return path if escaped == path else f'"{escaped}"'


def _readable(path: str) -> str:
    """Return a path for a list that people or `xargs` read. Quote it only if it is not one plain line."""
    return _quoted(path) if visible(path) != path or any(odd in path for odd in '\t"\\') else path


def write_names(files: Sequence[File]) -> None:
    """Print each file's path on a line."""
    for file in files:
        print(_readable(file.path))


def write_stat(files: Sequence[File], style: Style) -> None:
    """Print a diffstat: a line with a bar for each file, and then the totals."""
    from rich.cells import cell_len

    if not files:
        return
    known = [pair for pair in map(counts, files) if pair]
    most = max(map(sum, known), default=0)
    names = [" => ".join(map(_readable, filter(None, (file.previous_path, file.path)))) for file in files]
    room = (shutil.get_terminal_size().columns if style.is_terminal else _PIPED_WIDTH) - len(f"  | {most}  ")
    if style.is_terminal:
        names = [_shortened(name, max(room - min(most, _SHORTEST_BAR), _SHORTEST_BAR)) for name in names]
    widest = max(map(cell_len, names))
    scale = min(1, max(room - widest, _SHORTEST_BAR) / max(most, 1))

    for file, name in zip(files, names, strict=True):
        pair = counts(file)
        added, removed = (math.ceil(count * scale) for count in pair or (0, 0))
        bar = style.shown("+" * added, _GREEN) + style.shown("-" * removed, _RED)
        padding = " " * (widest - cell_len(name))
        total = str(sum(pair)) if pair else "?"
        print(f" {name}{padding} | {total.rjust(len(str(most)))} {bar}".rstrip())
    summary = [f" {counted(len(files), 'file')} changed"]
    if known:
        added, removed = map(sum, zip(*known, strict=True))
        at_least = "at least " if len(known) < len(files) else ""
        summary += [f"{at_least}{counted(added, 'insertion')}(+)", f"{counted(removed, 'deletion')}(-)"]
    print(", ".join(summary))


def _shortened(name: str, width: int) -> str:
    """Shorten a name to `width` by replacing its start with `…`."""
    return name if len(name) <= width else "…" + name[1 - width :]
