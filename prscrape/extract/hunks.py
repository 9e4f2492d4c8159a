"""Patches built from a diff's lines. Each hunk is checked against the counts in its `@@` line."""

from collections.abc import Sequence
from itertools import groupby, takewhile

import msgspec
from msgspec.structs import replace

from prscrape.classify.wording import Wording
from prscrape.readers.lines import Line
from prscrape.readers.marks import NO_NEWLINE, DiffPosition

_HUNK_HEADER = Wording(r"@@\x20-(\d{1,9})(?:,(\d{1,9}))?\x20\+(\d{1,9})(?:,(\d{1,9}))?\x20@@(.*)")
_CONTEXT = 3  # unchanged lines around a change


class DiffLine(msgspec.Struct, frozen=True):
    """One line of a diff."""

    text: str  # with its sign
    number: int | None = None  # in the new file, or in the old one if it was deleted


class _HunkHeader(msgspec.Struct, frozen=True):
    """The parts of a hunk's `@@ -1,4 +1,5 @@ heading` line."""

    old_start: int
    old_count: int
    new_start: int
    new_count: int
    heading: str


class _Hunk(msgspec.Struct, frozen=True):
    """An `@@` line and the lines below it."""

    text: str  # of its header, or "" for the lines above the first
    header: _HunkHeader | None
    lines: list[DiffLine]


def patch_of(lines: Sequence[DiffLine], additions: int | None, deletions: int | None) -> str | None:
    """Return the lines as a patch, or None if they disagree with their `@@` lines or the file's counts."""
    hunks = _hunks(lines)
    if not hunks:
        return None
    signs = [line.text[0] for hunk in hunks for line in hunk.lines]
    if additions not in (None, signs.count("+")) or deletions not in (None, signs.count("-")):
        return None
    if not all(map(_is_whole, hunks)):
        hunks = _without_expanded_context(hunks) if additions is not None else None
    if not hunks:
        return None
    return "\n".join(text for hunk in hunks for text in (hunk.text, *(line.text for line in hunk.lines)))


def excerpt(above: Sequence[Line], start: int | None, end: DiffPosition) -> str | None:
    """Return the code that a thread on a Files tab is about, as the Conversation tab would quote it.

    `above` is the page's lines above the thread. `start` and `end` are the commented lines in the file.
    """
    code = list(takewhile(lambda line: line.role != "file", reversed(above)))
    code = [line for line in code if line.role == "code" and line.text != NO_NEWLINE]
    # In a split diff, the other side of the row may stand between.
    ends = [at for at, line in enumerate(code[:2]) if line.number_in_file == end.number]
    last = next((at for at in ends if not (end.side == "LEFT" and code[at].text[0] == "+")), None)
    if last is None:
        return None
    lines = list(takewhile(lambda line: not line.text.startswith("@@"), code[last:]))
    sign = "+" if code[last].text[0] == "-" else "-"  # of the lines that are numbered in the other file
    firsts = (
        at + 1 for at, line in enumerate(lines) if line.number_in_file == start and line.text[0] != sign
    )
    count = next(firsts, None) if start else _CONTEXT + 1
    if not count or was_rewrapped(lines[:count]):
        return None
    shown = [DiffLine(line.text) for line in reversed(lines[:count])]
    return "\n".join(line.text.rstrip() for line in _deletions_first(shown)) or None


def was_rewrapped(lines: Sequence[Line]) -> bool:
    """Decide whether an HTML formatter broke a line of code, so that its spaces cannot be trusted."""
    return any(line.role == "code" and "\n" in line.text for line in lines)


def _hunk_header(text: str) -> _HunkHeader | None:
    found = _HUNK_HEADER.regex.match(text)
    if found is None:
        return None
    return _HunkHeader(int(found[1]), int(found[2] or 1), int(found[3]), int(found[4] or 1), found[5])


def _hunks(lines: Sequence[DiffLine]) -> list[_Hunk] | None:
    """Split lines into hunks. Return None if a line has no sign, or was broken in two when it was saved."""
    hunks = [_Hunk("", None, [])]
    for line in lines:
        body = hunks[-1].lines
        if "\n" in line.text:
            return None
        if line.text.startswith(("+", "-", " ")) and line.text[1:] != NO_NEWLINE:
            body.append(line)
        elif body and line.text.strip() == NO_NEWLINE:  # it stays with its line when they are sorted
            body[-1] = DiffLine(f"{body[-1].text}\n{NO_NEWLINE}", body[-1].number)
        elif header := _hunk_header(line.text):
            hunks.append(_Hunk(line.text, header, []))
        else:
            return None
    return [replace(hunk, lines=_deletions_first(hunk.lines)) for hunk in hunks if hunk.header or hunk.lines]


def _deletions_first(lines: list[DiffLine]) -> list[DiffLine]:
    """Put each change's deleted lines before its added ones, as Git does. A split view alternates them."""
    runs = groupby(lines, lambda line: line.text[0] == " ")
    return [line for _, run in runs for line in sorted(run, key=lambda line: line.text[0] == "+")]


def _counts(lines: Sequence[DiffLine]) -> tuple[int, int]:
    """Return how many of the lines are in the old file, and how many in the new one."""
    signs = [line.text[0] for line in lines]
    return len(signs) - signs.count("+"), len(signs) - signs.count("-")


def _is_whole(hunk: _Hunk) -> bool:
    """Decide whether a hunk has exactly the lines that its `@@` line counts."""
    return hunk.header is not None and _counts(hunk.lines) == (hunk.header.old_count, hunk.header.new_count)


class _NumberedLine(msgspec.Struct, frozen=True):
    """A diff line, with the number of lines above it in the old file and in the new one."""

    line: DiffLine
    old: int
    new: int


def _without_expanded_context(hunks: list[_Hunk]) -> list[_Hunk] | None:
    """Rebuild Git's hunks from a diff whose context was expanded, or return None if lines are missing.

    Expanding the context in a browser removes `@@` lines. The line numbers still say where each change is.
    """
    numbered = _numbered_lines([line for hunk in hunks for line in hunk.lines])
    headers = [hunk.header for hunk in hunks if hunk.header]
    if numbered is None or not _has_announced_lines(numbered, headers):
        return None
    headings = {(header.old_start, header.new_start): header.heading for header in headers}
    cut = []
    for part in _around_changes(numbered):
        first, lines = part[0], [each.line for each in part]
        old_count, new_count = _counts(lines)
        if (part[-1].new - first.new) != _counts(lines[:-1])[1]:  # a line in between is not shown
            return None
        starts = first.old + bool(old_count), first.new + bool(new_count)
        text = f"@@ -{_range(starts[0], old_count)} +{_range(starts[1], new_count)} @@"
        cut.append(_Hunk(text + headings.get(starts, ""), None, lines))
    return cut


def _numbered_lines(lines: list[DiffLine]) -> list[_NumberedLine] | None:
    """Work out each line's position in both files. Return None if a number is missing or out of order."""
    numbered: list[_NumberedLine] = []
    growth = shown = 0
    for line in lines:
        sign = line.text[0]
        if line.number is None:
            return None
        new = line.number - 1 + (growth if sign == "-" else 0)  # a deleted line has the old file's number
        if new < shown:
            return None
        numbered.append(_NumberedLine(line, new - growth, new))
        growth += (sign == "+") - (sign == "-")
        shown = new + (sign != "-")
    return numbered


def _has_announced_lines(numbered: list[_NumberedLine], headers: list[_HunkHeader]) -> bool:
    """Decide whether the diff has every line that its remaining `@@` lines announce."""
    old = {each.old + 1 for each in numbered if each.line.text[0] != "+"}
    new = {each.new + 1 for each in numbered if each.line.text[0] != "-"}
    if sum(each.old_count + each.new_count for each in headers) > len(old) + len(new):
        return False
    return all(
        old.issuperset(range(each.old_start, each.old_start + each.old_count))
        and new.issuperset(range(each.new_start, each.new_start + each.new_count))
        for each in headers
    )


def _around_changes(numbered: list[_NumberedLine]) -> list[list[_NumberedLine]]:
    """Group the changed lines into hunks, each with up to three lines of context around it."""
    changes = [at for at, each in enumerate(numbered) if each.line.text[0] != " "]
    near = {at + step for at in changes for step in range(-_CONTEXT, _CONTEXT + 1)}
    parts: list[list[_NumberedLine]] = []
    for at, each in enumerate(numbered):
        if at in near:
            above = parts[-1][-1] if parts else None
            # A new hunk starts after unchanged lines that this function or the page left out.
            if not above or (above.line.text[0] == each.line.text[0] == " " and each.new > above.new + 1):
                parts.append([])
            parts[-1].append(each)
    return parts


def _range(start: int, count: int) -> str:
    """Format one side of an `@@` line. Git leaves out a count of 1."""
    return str(start) if count == 1 else f"{start},{count}"
