"""Finds the line above each file's diff, with its path and counters."""

from prscrape.classify.blocks import Block
from prscrape.classify.captures import Captures
from prscrape.classify.facts import FileHeader
from prscrape.classify.page_text import PageText
from prscrape.classify.rules import Rule
from prscrape.classify.timeline.landmark import Cue, finder
from prscrape.classify.timeline.names import is_path, may_be_path
from prscrape.classify.timeline.position import Position
from prscrape.classify.timeline.threads import full_path
from prscrape.classify.wording import DIFFSTAT, NUMBER, Wording
from prscrape.readers.marks import FILE_MODES, FileMarks

# 100644 → 100755, beside or below a path. React's arrow is an icon.
_MODE = "|".join(FILE_MODES)
MODE_CHANGE = Wording(rf"(?:^|\x20)(?P<before>{_MODE}) →? (?P<after>{_MODE})$")
# 5 changes: 4 additions & 1 deletion 5 src/trim.py
_CLASSIC_FILE = Wording(
    rf"{NUMBER} changes?: {DIFFSTAT}(?:, not shown[^\n]*+)?(?: {NUMBER}(?=\s))?\s(?P<path>[^\n]++)\n"
)
# BIN +1.2 KB (110%) logo.png
_BINARY_FILE = Wording(
    r"(?:Binary file [a-z]+ )?BIN(?: [+-]?[\d.]+ \w*[Bb]\w*)?(?: \([\d.]+%\))?\s(?P<path>[^\n]++)\n"
)
# 5 src/trim.py
_BELOW_AN_OLD_FILE = r"Viewed\n|@@ -|Load diff|File renamed|Empty file|\| \|"
_OLD_FILE = Wording(rf"{NUMBER}\s(?P<path>[^\n]++)\n(?={_BELOW_AN_OLD_FILE})")
# src/trim.py +4 -1 Lines changed: 4 additions & 1 deletion, where something stripped the marks around it
_SIGNED_COUNTS = rf"(?:[+−-] {NUMBER} ){{1,2}}Lines changed: "
_EXPAND = r"Expand\x20all\x20lines:\x20"  # a button, which repeats the path
_UNMARKED_FILE = Wording(rf"(?:{_EXPAND})?(?P<path>[^\n]++)\n{_SIGNED_COUNTS}{DIFFSTAT}\n(?!Conversation)")
_COUNTED_FILE = rf"{NUMBER}(?: change|\s.++\n(?:{_BELOW_AN_OLD_FILE}))|.++\n{_SIGNED_COUNTS}"
# src/trim.py between two left-to-right marks, buttons, then +4 -1 Lines changed: 4 additions & 1 deletion
_REACT_FILE = Wording(
    rf"(?P<path>\x02|\u200e\n[^\n]++\n\u200e|\u200e[^\n]+?)(?:Copy file name to clipboard)?\n"
    rf"(?:(?:(?:{_EXPAND}[^\n]++|[^\n\x01\x02\u200e]{{1,45}})\n){{0,5}}?"
    rf"(?:[+−-] {NUMBER} ){{0,2}}(?:Lines changed: |{NUMBER} changes?: )?{DIFFSTAT}\n)?"
)


def file_at(page: PageText, line: int) -> Block | None:
    """Match a file header, in any of GitHub's layouts, at a line."""
    found = _match_any_layout(page, line)
    if found is None:
        return None
    marks, is_deleted = page.lines[line].marks, None
    if isinstance(marks, FileMarks):
        previous, path, is_deleted = marks.previous_path, page.lines[line].text, marks.is_deleted
    else:
        previous, path = _old_and_new(MODE_CHANGE.regex.sub("", full_path(found) or ""))
    counts = found.number("additions"), found.number("deletions")
    whole_previous = None if (previous or "").startswith("...") else previous
    return found.block(
        Rule.FILE_HEADER, FileHeader(path, *counts, bool(previous), whole_previous, is_deleted)
    )


def _old_and_new(text: str) -> tuple[str | None, str]:
    """Split `old → new` or `folder/{old → new}/name` into two paths. The old is None without a rename."""
    old, arrow, new = text.rpartition(" → ")
    if arrow and "{" in old and "}" in new:
        (start, _, old), (new, _, end) = old.rpartition("{"), new.partition("}")
        return (start + old + end).replace("//", "/"), (start + new + end).replace("//", "/")
    return old or None, new


@finder(Cue(first_word=("BIN", "Binary", "\u200e"), pattern=_COUNTED_FILE, roles=("file", "path")))
def file_header(at: Position) -> Block | None:
    """Find a file header at the current line."""
    return file_at(at.page, at.line)


def _match_any_layout(page: PageText, line: int) -> Captures | None:
    """Match the wording of the layout that the line's first characters suggest."""
    words = page.words[line]
    if page.lines[line].role == "file" or page.lines[line].text.startswith("\u200e"):
        return page.match(_REACT_FILE, line)
    if words.startswith(("BIN", "Binary file")):
        return page.match(_BINARY_FILE, line)
    if words[0].isdigit() and (found := page.match(_CLASSIC_FILE, line) or _old_file(page, line)):
        return found
    has_counts_below = page.words_at(line + 1).startswith(("+", "-", "−"))
    is_unmarked = has_counts_below and may_be_path(words.rpartition(" → ")[2])
    return page.match(_UNMARKED_FILE, line) if is_unmarked else None


def _old_file(page: PageText, line: int) -> Captures | None:
    """Match the oldest layout, `5 src/trim.py`, if markup or the text itself shows that it has a path."""
    found = page.match(_OLD_FILE, line)
    if found is None:
        return None
    is_marked = bool(found.lines("path") and found.lines("path")[0].role)
    return found if is_marked or is_path((found.text("path") or "").rpartition(" ")[2]) else None
