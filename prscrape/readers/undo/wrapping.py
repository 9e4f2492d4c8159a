"""Hard wrapping: finds the width at which a converter or an editor broke lines, and joins them again."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby
from unicodedata import east_asian_width

import msgspec

from prscrape.model import Format
from prscrape.readers.habits import Habit

_NARROWEST, _WIDEST = 36, 260
_FEWEST_BREAKS, _FEWEST_WORDS = 3, 6
_BREAKS_FOR_A_WIDER_LINE = 3  # code is never wrapped, and plain text cannot tell it from prose
_LONGEST_WORD = 20
_MOST_JOINED = 400

_LONG_LINE = rf"\n(.{{{_NARROWEST},}}+)"
# A long line, the first word of the next, and the space after that word if it has one.
_BROKEN_SENTENCE = rf"{_LONG_LINE}(?<=[\w\s])(?=\n[^\S\n]*+(?![A-Z\d_])(\w[^\x20\n]*+)(\x20?))"
# The starts of GitHub's own long sentences. One that is broken shows a width, and a wider one rules it out.
_SITE_SENTENCES = (
    "You signed in with", "You signed out in", "You must be signed in", "Have a question about this",
    "By clicking “Sign up", "This file contains", "The reason will be", "Sign up for free to",
    "Remember, contributions", "You’re receiving notif", "You’re not receiving", "Successfully merging",
    "Add this suggestion to", "Suggestions cannot be", "There was an error while", "The text was updated",
)  # fmt: skip
# One of them ends in "settings", and a dump of text nodes breaks another at the link after "our".
_BROKEN_SITE_SENTENCE = (
    r"(?P<line>(?>[^\n]*\S))(?:(?<![.!?])(?<!settings)(?<!to\sour)|(?<=[.?])(?=\s++(?:Already|Sign in)))"
    r"[^\S\n]*+\n[^\S\n]*+(?P<word>\S++)"
)
_NEVER_WRAPPED = r" {4}|\t|\s*+(?:[|>]|#{1,6} |[*+-] |\d++\. |```|~~~|[-=|: ]{3,}+$)"  # in Markdown
_LAID_OUT = r"\S {3}|[|{};=]|│|^ {6}"  # like code or a table, which may stick out
_ENDS_A_BLOCK = r"\s*+(?:\||```|~~~|\[[^\]]++\]:)"
_STARTS_A_BLOCK = r"\s*+(?:[|>]|#{1,6}(?: |$)|[*+-] {1,3}\S|```|~~~|[-=|: ]{3,}+$|\[\d++\]:)"
# Text has no blank line between two items, so one that happens to fill its line must not take the next.
_ENDS_AN_ITEM = r"(?:[.!?:;{}…•]|\b20\d\d|\d:\d\d|\bago|\byesterday|#\d+)$"
_STARTS_AN_ITEM = (
    r"\s*+(?:\[\d++\](?=[0-9a-f]{7}$))?(?:[@•□☆|+−…]|[*o-]\s|\d++\.\s|\[@|[0-9a-f]{7}$|[A-Z][a-z]*+(?:-[A-Za-z]++)++:\s|[A-Z][a-z]++$"
    r"|Conversation|All reactions$)"
)


class _Wrapping(msgspec.Struct, frozen=True):
    """The way in which a dump was wrapped."""

    width: int
    is_markdown: bool
    cuts_words: bool  # a word that is longer than a line is split, as in lynx

    def broke(self, above: str, line: str) -> bool:
        """Decide whether `line` continues the line above, on which its first word would not have fitted."""
        end = above.rstrip()
        if _columns(end) + 1 + _columns(line.split(None, 1)[0]) <= self.width:
            return False
        if self.is_markdown:
            is_code = above.startswith("    ") and len(end) > self.width
            is_ended = above.endswith(("  ", "\\")) or is_code or re.match(_ENDS_A_BLOCK, above)
            return not is_ended and not re.match(_STARTS_A_BLOCK, line)
        is_full = self.width // 2 < _columns(end) <= self.width
        is_open = is_full and not re.search(_ENDS_AN_ITEM, end[-12:]) and not re.match(_STARTS_AN_ITEM, line)
        return is_open or self._is_split_word(end, line.lstrip())

    def gap(self, above: str, line: str) -> str:
        """Return the text that a line break replaced: a space, or "" if it fell inside a word or a path."""
        is_in_a_word = above[-1] in "-/" and above[-2:-1].strip() and not line.startswith(("and ", "or "))
        is_in_a_word = is_in_a_word or (line[0] == "/" and "/" in above.rpartition(" ")[2])
        is_unspaced_script = east_asian_width(above[-1]) in "WF" and east_asian_width(line[0]) in "WF"
        return "" if is_in_a_word or is_unspaced_script or self._is_split_word(above, line) else " "

    def _is_split_word(self, above: str, line: str) -> bool:
        """Decide whether the line above is the first part of a word that was too long for one line."""
        is_one_full_word = self.cuts_words and len(above) + 3 > self.width and " " not in above.lstrip()
        return is_one_full_word and not line.startswith(("(BUTTON)", "[", "Outdated", "Show "))


def unwrapped(text: str, format: Format, habits: Collection[Habit]) -> tuple[str, Sequence[int]]:
    """Return the text with its wrapped lines joined, and the index that each line had before."""
    width = _wrap_width(text, is_markdown=format == "markdown", is_laid_out=Habit.BULLETS in habits)
    if width is None:
        return text, range(text.count("\n") + 1)
    lines = text.split("\n")
    is_from_lynx = Habit.PLACEHOLDERS in habits and "(BUTTON)" in text
    wrapping = _Wrapping(width, format == "markdown", cuts_words=is_from_lynx)
    paragraphs: list[list[str]] = []
    origins: list[int] = []
    in_code = False
    for number, (above, line) in enumerate(zip(["", *lines], lines, strict=False)):
        may_join = not in_code and above.strip() and line.strip() and len(paragraphs[-1]) < _MOST_JOINED
        if may_join and wrapping.broke(above, line):
            paragraphs[-1][-1] = paragraphs[-1][-1].rstrip() + wrapping.gap(above.rstrip(), line.lstrip())
            paragraphs[-1].append(line.lstrip())
            continue
        paragraphs.append([line])
        origins.append(number)
        in_code ^= wrapping.is_markdown and line.lstrip().startswith(("```", "~~~"))
    return "\n".join(map("".join, paragraphs)), origins


def _wrap_width(text: str, *, is_markdown: bool, is_laid_out: bool) -> int | None:
    """Return the width at which the text was wrapped, or None if it was not.

    That is the width that explains the most breaks inside sentences, with few lines that are wider.

    People wrap their own text too. So a text browser must have drawn the page, or one of GitHub's sentences
    must break at that width.
    """
    site_widths = _widths_from_chrome(text)
    if not site_widths and not is_laid_out:
        return None
    breaks = _breaks_by_width(text, is_markdown)
    if not is_laid_out:
        breaks = Counter({width: breaks[width] for width in site_widths})
    most_breaks, wider = max(breaks.values(), default=0), 0
    long = re.findall(_LONG_LINE, f"\n{text}") if most_breaks >= _FEWEST_BREAKS else []
    widest_first = sorted(map(str.rstrip, long), key=len, reverse=True)
    scores: dict[int, int] = {}
    for width, lines in groupby((line for line in widest_first if _may_be_wrapped(line, is_markdown)), len):
        if most_breaks < max(_FEWEST_BREAKS, wider * _BREAKS_FOR_A_WIDER_LINE):
            break
        if width <= _WIDEST and breaks[width] >= max(_FEWEST_BREAKS, wider * _BREAKS_FOR_A_WIDER_LINE):
            scores[width] = breaks[width] - wider * _BREAKS_FOR_A_WIDER_LINE
        prose = [line for line in lines if not re.search(_LAID_OUT, line)]
        if any(start in line for line in prose for start in _SITE_SENTENCES):
            break
        wider += len(prose)
    return max(scores, key=scores.__getitem__, default=None)


def _widths_from_chrome(text: str) -> set[int]:
    """Return the widths at which one of GitHub's own sentences would break where it does."""
    widths: set[int] = set()
    for start in _SITE_SENTENCES:
        at = text.find(start)
        broken = re.compile(_BROKEN_SITE_SENTENCE).match(text, at) if at >= 0 else None
        if broken:
            length = broken.end("line") - (text.rfind("\n", 0, at) + 1)
            widths.update(range(length, length + min(len(broken["word"]), _LONGEST_WORD) + 1))
    return widths


def _breaks_by_width(text: str, is_markdown: bool) -> Counter[int]:
    """Count, for each width, the lines of prose that would break where they do.

    A word that is alone on its line could also be a label below a title. So a width counts only if at least
    one break of another kind supports it.
    """
    widths: list[int] = []
    certain: set[int] = set()
    for line, word, space in re.findall(_BROKEN_SENTENCE, f"\n{text}"):
        line = line.rstrip()
        is_mid_sentence = word[0].islower() and line[-1:].isalpha()
        if is_mid_sentence and _is_prose(line) and _may_be_wrapped(line, is_markdown):
            fitting = range(len(line), len(line) + min(len(word), _LONGEST_WORD) + 1)
            widths += fitting
            certain.update(fitting if space or not word[-1].isalnum() else ())
    return Counter(filter(certain.__contains__, widths))


def _may_be_wrapped(line: str, is_markdown: bool) -> bool:
    return line.lstrip().count(" ") >= 2 and not (is_markdown and re.match(_NEVER_WRAPPED, line))


def _is_prose(line: str) -> bool:
    return sum(map(str.isalpha, line.split())) >= _FEWEST_WORDS


def _columns(text: str) -> int:
    """Return the width of a text on a terminal, where East Asian wide characters take two columns."""
    return len(text) if text.isascii() else len(text) + sum(east_asian_width(c) in "WF" for c in text)
