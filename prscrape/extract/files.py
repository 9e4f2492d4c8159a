"""The changed files, and their patches."""

from collections.abc import Iterator
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.facts import FileHeader
from prscrape.classify.rules import Rule
from prscrape.classify.timeline.file_headers import MODE_CHANGE
from prscrape.extract.hunks import DiffLine, patch_of
from prscrape.extract.notes import Notes
from prscrape.model import ChangeType, File
from prscrape.readers.lines import Embedded, Line


class Notice(msgspec.Struct, frozen=True):
    """A message that GitHub shows in place of a file's diff, and what it implies about the file."""

    words: str
    change_type: ChangeType | None = None
    has_no_lines: bool = True  # Git counts none for a binary file either
    patch: str | None = None


NOTICES = (
    Notice("File renamed without changes", "RENAMED", patch=""),
    Notice("File mode changed", "MODIFIED", patch=""),
    Notice("Empty file", patch=""),
    Notice("Binary file added", "ADDED"),
    Notice("Binary file modified", "MODIFIED"),
    Notice("Binary file removed", "DELETED"),
    Notice("Binary file deleted", "DELETED"),
    Notice("Binary file"),
    Notice("BIN"),
    Notice("This file was deleted", "DELETED", has_no_lines=False),
)
_NO_NOTICE = Notice("", has_no_lines=False)
_COMMENTS = (Rule.COMMENT_BODY, Rule.MARKED_BODY)
_MOST_NAMED = 10
_MOST_BLANK_LINES = 6
_MOST_LINES_TO_MODE = 4  # below a file's header


def read_files(page: ClassifiedPage, embedded: Embedded, counter: int | None) -> tuple[list[File], Notes]:
    """Return the changed files from the diffs, the file tree and the embedded data.

    `counter` is the number of files that the header states.
    """
    loaded = {file.path: file for file in _loaded_files(page)}
    # The tree and the embedded data also know the files whose diffs were not loaded.
    known = {path: File(path, change_type=change) for path, change in page.dump.tree_paths.items()}
    known |= _text_tree_files(page, loaded, counter)
    in_data = {file.path: file for file in embedded.files}
    if page.tab == "files" and loaded.keys() <= in_data.keys() and counter in (None, len(in_data)):
        known |= {path: _with_patch(file, embedded.diffs.get(path)) for path, file in in_data.items()}
    paths = known | loaded if known.keys() - loaded.keys() else loaded
    files = [_combined(loaded.get(path), known.get(path, File(path))) for path in paths]

    notes = Notes(shown=["files"] if counter == 0 else [])
    total = max(counter or 0, len(files))
    if files:
        _warn_of_missing_patches(page, files, total, notes)
    is_short = len(files) < total or (counter is None and not known)
    if is_short or any(file.additions is None or file.path.startswith("...") for file in files):
        notes.doubt("files")
    elif files:
        notes.shown.append("files")
    return files, notes


def _text_tree_files(page: ClassifiedPage, loaded: dict[str, File], counter: int | None) -> dict[str, File]:
    """Return the files of a text dump's file tree, except those whose diff has a shortened path.

    Returns none if that makes more files than the counter, since some were then misread.
    """
    endings = tuple(path.lstrip(".") for path in loaded if path.startswith("..."))
    paths = [
        file.path for file in page.facts(Rule.FILE_IN_TREE, FileHeader) if not file.path.endswith(endings)
    ]
    most = counter or len(paths) + len(endings)
    return {path: File(path) for path in paths} if len({*paths, *loaded}) <= most else {}


def _warn_of_missing_patches(page: ClassifiedPage, files: list[File], total: int, notes: Notes) -> None:
    paths = [file.path for file in files if file.patch is None]
    names = ", ".join(paths[:_MOST_NAMED]) + (", …" if len(paths) > _MOST_NAMED else "")
    shown, missing = len(files), ""
    if paths and page.dump.format == "html":
        shown, missing = len(files) - len(paths), f"; not loaded, binary or hidden: {names}"
    elif paths:
        notes.warn("inexact-diffs", f"the dump lost the signs or spaces of {names}; save the page as HTML")
    if shown < total:
        notes.warn("unloaded-diffs", f"the page shows the diffs of {shown} of {total} changed files{missing}")


def _with_patch(file: File, lines: list[str] | None) -> File:
    """Return the file with a patch made from the diff lines in the embedded data."""
    if lines is None:
        return file
    if not lines and file.additions == file.deletions == 0:
        return replace(file, patch="")
    return replace(file, patch=patch_of([DiffLine(line) for line in lines], file.additions, file.deletions))


def _combined(shown: File | None, known: File) -> File:
    """Combine a file read from its diff with what the tree or the embedded data says of it.

    Their change type wins: they state it, while a diff only suggests it.
    """
    if shown is None:
        return known
    counted = known if shown.additions is None else shown
    is_same_diff = (known.additions, known.deletions) == (counted.additions, counted.deletions)
    return File(
        shown.path,
        counted.additions,
        counted.deletions,
        known.change_type or shown.change_type,
        known.previous_path or shown.previous_path,
        known.patch if known.patch is not None and is_same_diff else shown.patch,
        known.mode or shown.mode,
        known.previous_mode or shown.previous_mode,
    )


def _loaded_files(page: ClassifiedPage) -> Iterator[File]:
    """Yield a file for each file header on the page."""
    blocks = page.blocks
    starts = [page.index_at(header.start) for header in page.all(Rule.FILE_HEADER)]
    for start, stop in pairwise([*starts, len(blocks)]):
        file = _file(page, blocks[start:stop])
        # Where the page breaks off, a last line may be cut short, or its "No newline" be missing.
        yield replace(file, patch=None) if page.dump.is_cut and stop == len(blocks) else file


def _file(page: ClassifiedPage, blocks: list[Block]) -> File:
    """Build a file from its file header and the blocks below it."""
    header = blocks[0].fact_as(FileHeader)
    blocks = [block for block in blocks if block.rule not in _COMMENTS]  # which may quote a diff
    lines = [line for block in blocks for line in block.lines]
    if page.dump.format == "html":
        diff = [DiffLine(line.text, line.number_in_file) for line in lines if line.role == "code"]
    else:
        diff_lines = [line for block in blocks if block.rule is Rule.DIFF for line in block.lines]
        diff = _diff_in_text(page, diff_lines)
    first_hunk = next((line.text for line in lines if "@@ -" in line.text), "")
    notice = _NO_NOTICE if first_hunk or diff else _notice(page, blocks)
    additions, deletions = header.additions, header.deletions
    if notice.has_no_lines and additions is None:
        additions = deletions = 0
    patch = notice.patch if notice.patch is not None else patch_of(diff, additions, deletions)
    change = _change_type(header, notice, first_hunk)
    file = File(header.path, additions, deletions, change, header.previous_path, patch)
    stop = min(blocks[0].stop + _MOST_LINES_TO_MODE, blocks[-1].stop)
    if modes := page.text.search(MODE_CHANGE, blocks[0].start, stop):
        file.previous_mode, file.mode = modes.text("before"), modes.text("after")
        if notice.patch == "" and change != "RENAMED":  # older pages call it an empty file
            file.change_type = "MODIFIED"
    return file


def _notice(page: ClassifiedPage, blocks: list[Block]) -> Notice:
    """Return the first of `NOTICES` that starts a line of these blocks, or `_NO_NOTICE`."""
    said = [words.lstrip("| ") for block in blocks for words in page.text.words[block.start : block.stop]]
    return next((each for each in NOTICES if any(words.startswith(each.words) for words in said)), _NO_NOTICE)


def _change_type(header: FileHeader, notice: Notice, first_hunk: str) -> ChangeType | None:
    """Return a file's change type, or None if nothing shows it.

    By its hunks alone, a file that was empty before looks added, and one that is empty afterwards looks
    deleted.
    """
    if header.is_renamed:
        return "RENAMED"
    if notice.change_type:
        return notice.change_type
    if header.is_deleted or (header.is_deleted is None and " +0,0 @@" in first_hunk):
        return "DELETED"
    if "@@ -0,0 " in first_hunk or (notice.patch == "" and header.is_deleted is False):
        return "ADDED"
    still_exists = header.additions or header.is_deleted is False
    if first_hunk or (header.deletions and still_exists):
        return "MODIFIED"
    return None


def _diff_in_text(page: ClassifiedPage, lines: list[Line]) -> list[DiffLine]:
    """Return the diff lines of a text or Markdown dump, or none if they have lost their spaces.

    Until 2018 the `+` and `-` signs were text, so a copy has them. Most converters collapse the spaces.
    """
    if page.dump.format == "markdown":
        lines = [line for line in lines if line.role == "verbatim" and not line.source.startswith("```")]
    if lines and MODE_CHANGE.regex.match(lines[0].text):
        lines = lines[1:]
    text = "\n".join([line.source for line in lines])
    has_kept_spaces = "\n " in text or "  " in text or "\t" in text
    if not has_kept_spaces or not text.startswith("@@ -"):
        return []
    diff = [DiffLine(lines[0].source)]
    for above, line in pairwise(lines):
        # Restore blank unchanged lines, which the reader skips. A wrong guess fails the `@@` counts.
        diff += [DiffLine(" ")] * min(line.number - above.number - 1, _MOST_BLANK_LINES)
        diff.append(DiffLine(line.source))
    return diff
