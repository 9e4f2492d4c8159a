"""Remove the boilerplate that `boilerplate_table` lists from a bot's comment. Everything else stays."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple, TypeVar

from prscrape.model import Format
from prscrape.outputs.feedback.boilerplate_table import (
    FOLDS,
    FOOTERS,
    OPENING_PASSAGES,
    PASSAGES,
    Fold,
    Footer,
    Passage,
)
from prscrape.outputs.feedback.markup import plain_words, undecorated

Row = TypeVar("Row", Footer, Fold, Passage)

_FENCE = re.compile(r"[\s>]*+(?:[-*+]\s++|\d++\.\s++)?(?P<marks>`{3,}+(?=[^`]*+$)|~{3,}+)(?P<language>.*)")
_INDENTED = re.compile(r"(?:> ?)*+(?: {4}|\t)\s*+\S")
_DETAILS = re.compile(r"\\.|`++(?:[^`]*+`++)?|(?P<start><details\b)|(?P<end></details>)")
_LIST_OR_TABLE = re.compile(r"[\s>]*+(?:[-*+]\s|\|)")
# Blank lines, rules and an alert's label mean nothing once the text that they lead up to is gone.
_LEAD_IN = re.compile(
    r"[\s>]*+(?:[-*_]{3,}+|\[![A-Z]++\]|\W*+(?:Note|Tip|Important|IMPORTANT|Warning|Caution)\**+)?\s*+"
)
_BADGE_IN_TEXT = r"\A(P\d) Badge\b"


class _Line(NamedTuple):
    """One line of a comment in three forms: as written, as it is displayed, and as plain words."""

    source: str
    shown: str  # without decoration
    words: str | None  # None in code


def without_boilerplate(body: str, login: str, format: Format) -> str:
    """Return a bot's comment without its boilerplate and decoration.

    In a text dump, anything that looks like a tag was visible on the page, so it stays.
    """
    lines = list(_lines(re.sub(_BADGE_IN_TEXT, r"\1", body), has_markup=format != "text"))
    comment = _Comment(lines, _fold_ends(lines), login.lower(), format)
    kept: list[_Line] = []
    at, is_opening = 0, True
    while at < len(lines):
        end = comment.end_of_boilerplate(at, is_opening=is_opening)
        if end is None:
            kept.append(lines[at])
            is_opening = is_opening and _is_lead_in(lines[at])
            at += 1
        else:
            _drop_lead_in(kept)
            kept.append(_Line("", "", ""))
            at = end
    _drop_lead_in(kept)
    return "\n".join(_without_gaps(kept)).strip("\n")


def _lines(body: str, *, has_markup: bool) -> Iterator[_Line]:
    """Split a body into lines, and mark those that are code."""
    open_fence, may_be_indented_code = "", has_markup
    for source in body.split("\n"):
        fence = _FENCE.match(source)
        is_indented_code = may_be_indented_code and _INDENTED.match(source) is not None
        may_be_indented_code = has_markup and (is_indented_code or not source.strip("> \t"))
        if open_fence or fence or is_indented_code:
            yield _Line(source, source, None)
        else:
            shown = undecorated(source) if has_markup else source
            yield _Line(source, shown, plain_words(shown))
        if fence and not open_fence:
            open_fence = fence["marks"]
        elif fence and fence["marks"].startswith(open_fence) and not fence["language"].strip():
            open_fence = ""


def _fold_ends(lines: list[_Line]) -> dict[int, int]:
    """Map the index of each `<details>` caption (its first line with words) to that of its `</details>`."""
    ends: dict[int, int] = {}
    captions: list[int | None] = []  # of the folds that are open
    for at, line in enumerate(lines):
        tags = [] if line.words is None else [tag.lastgroup for tag in _DETAILS.finditer(line.source)]
        captions += [None] * tags.count("start")
        if captions and captions[-1] is None and line.words != "":
            captions[-1] = at
        for _ in range(min(tags.count("end"), len(captions))):
            if (caption := captions.pop()) is not None:
                ends[caption] = at
    return ends


class _Comment(NamedTuple):
    """A bot's comment, split into lines for the search for boilerplate."""

    lines: list[_Line]
    fold_ends: dict[int, int]
    login: str
    format: Format

    def end_of_boilerplate(self, at: int, *, is_opening: bool) -> int | None:
        """Return the index just after the boilerplate that starts at line `at`, if any starts there."""
        words = self.lines[at].words
        if not words:
            return None
        is_caption = self._row_for(words, FOLDS) is not None
        if is_caption and at in self.fold_ends:
            return _after_fold(self.lines, at, self.fold_ends[at])
        if passage := self._row_for(words, (*PASSAGES, *OPENING_PASSAGES) if is_opening else PASSAGES):
            return _after_passage(self.lines, at, passage.until)
        if is_caption:
            return _after_untagged_fold(self.lines, at, self.format)
        return at + 1 if self._row_for(words, FOOTERS) else None

    def _row_for(self, words: str, rows: Iterable[Row]) -> Row | None:
        """Return the first table row that applies to this bot and matches all of the words."""
        own_rows = (row for row in rows if self.login.startswith(row.bot))
        return next((row for row in own_rows if re.fullmatch(row.pattern, words)), None)


def _after_fold(lines: list[_Line], caption: int, last: int) -> int:
    """Return the index just after a `<details>` element. Its last line stays if words follow the end tag."""
    has_more = last > caption and plain_words(lines[last].source.rpartition("</details>")[2])
    return last if has_more else last + 1


def _after_passage(lines: list[_Line], first: int, until: str | None) -> int:
    """Return the index of the first later line that matches `until`, or else the end of the comment."""
    for at in range(first + 1, len(lines)):
        words = lines[at].words
        if until is not None and words is not None and re.fullmatch(until, words):
            return at
    return len(lines)


def _after_untagged_fold(lines: list[_Line], caption: int, format: Format) -> int:
    """Return the index just after a `<details>` element whose tags the dump has lost.

    Only the code directly below its caption, or in Markdown the list or table, is known to belong to it.
    """
    start = next((at for at in range(caption + 1, len(lines)) if lines[at].source.strip("> ")), len(lines))
    fence = _FENCE.match(lines[start].source) if start < len(lines) else None
    is_code = fence is not None and fence["language"].strip() not in ("suggestion", "diff")
    for at in range(start, len(lines)):
        is_listed = format == "markdown" and _LIST_OR_TABLE.match(lines[at].source)
        is_inside = lines[at].words is None if is_code else is_listed
        if not is_inside:
            return at
    return len(lines)


def _is_lead_in(line: _Line) -> bool:
    """Decide whether a line only introduces what follows: a blank line, a rule or an alert's label."""
    return line.words is not None and _LEAD_IN.fullmatch(line.shown) is not None


def _drop_lead_in(kept: list[_Line]) -> None:
    """Remove such introducing lines from the end of the list."""
    while kept and _is_lead_in(kept[-1]):
        kept.pop()


def _without_gaps(lines: list[_Line]) -> Iterator[str]:
    """Yield the lines to display, with each run of blank lines outside code reduced to one."""
    for is_blank, run in groupby(lines, lambda line: line.words == "" and not line.shown.strip("> \t")):
        shown = [line.shown for line in run]
        if is_blank:
            yield min(shown, key=len).strip()
        else:
            yield from shown
