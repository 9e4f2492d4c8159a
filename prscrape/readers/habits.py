"""Detects a converter's habits from GitHub's own menus, which stand above anything that people wrote.

People type `[/api]`, `[IMG]` and `Skip_to_content` too, so the rest of a page is no evidence.
"""

import re
from enum import Enum
from functools import cache
from itertools import islice
from typing import NamedTuple

from prscrape.model import Format

_LONGEST_TOP = 30_000  # characters
_LINES_TO_THE_TABS = 8
# A title has the pull request's number on its own line, or at the start of the next that is not blank.
_TITLE = r".*#\x20?\d|.*+\s++[\x20\t-]*+#(?:\x20?\d|$)"
_LINE = re.compile(rf"(?m)^(?=[^\S\n]*+\S)(?!{_TITLE}).++")  # one that is neither blank nor a title
# The header's last sentence. A dump without a header has a byline, a time or a diff above people's words.
_END_OF_THE_TOP = re.compile(r"(?:commits? into|commented|left a comment|, 20\d\d| ago\b|@@ -).*+")
_ENTRY = (
    r"(?:Skip to content|Sign in|Pricing|Notifications|Code|Pull requests|Jump to bottom|Conversation"
    r"|Open|Closed|Merged|Draft)"
)
_LINK = r"(?:\[\d++\])?"  # a text browser may number each
_VERB = r"\s(?i:(?:bot\s)?commented|wants to merge|merged \d)"  # in a dump whose menus were cut off
_BULLETED_ENTRY = r"(?:\[\d*+\]\x20?|_++)?(?:Pull[ _]requests|Pricing|Notifications)"


class Sign(NamedTuple):
    """The pattern by which a habit is recognised in the menus of a dump."""

    only_in: Format | None
    cues: tuple[str, ...]  # the pattern is searched for only if the menus contain one of these
    pattern: str


class Habit(Enum):
    """Something that a converter does to every page."""

    # pandoc's Markdown keeps tags and icons, Joplin each id as an empty link, the Wayback Machine its prefix.
    WRAPPERS = Sign("markdown", ("</div>",), r"^</div>$")
    INLINE_ICONS = Sign("markdown", ("data:image/svg",), r"[(\"]data:image/svg")
    ANCHORS = Sign("markdown", ("<a id=",), r'<a id="[\w-]++"></a>')
    ARCHIVE_PREFIXES = Sign("markdown", ("/web/",), r"/web/\d{4,14}+\w*+/https?://")
    REFERENCE_LINKS = Sign(
        "markdown",
        ("][",),
        rf"\[\W{{0,9}}+{_ENTRY}[^\[\]\n]*+\]\[|\]\[\w++\][\x20*]*+(?:commented|wants|merged)",
    )
    # html-to-text, which also sets headings in capitals
    BRACKETED_ADDRESSES = Sign(
        "text",
        ("[/", "[https://"),
        rf"{_ENTRY}(?:\s[\d.]++k?)?\s\[(?:/|https://)|\s\[(?:https://github\.com)?/[\w/-]++\]{_VERB}",
    )
    # The html2text program
    UNDERSCORES = Sign("text", ("Skip_to_content",), r"^\x20*+Skip_to_content\x20*+$")
    # Text browsers. lynx, Links and ELinks, which draw placeholders, all indent the menus by five spaces.
    BULLETS = Sign(
        "text", ("* ", "• ", "-  "), rf"(?:\x20\x20[•*]\x20|^-\x20\x20|^\x20\*\x20)\x20*+{_BULLETED_ENTRY}"
    )
    LINK_NUMBERS = Sign("text", ("]",), rf"\[\d++\](?:\x20?(?:Skip to content|Pull requests)|[\w-]++{_VERB})")
    PLACEHOLDERS = Sign(
        "text",
        ("(BUTTON)", "[IMG]", "     * ", "     • "),
        rf"^[\x20*•]*+{_LINK}(?:\(BUTTON\)|\[IMG\])$|\(BUTTON\)\s(?:Copy|New issue)"
        rf"|^\x20{{5}}[*•]\x20++{_LINK}Pull requests",
    )
    # An icon, in pandoc's plain text, and in a copy of a page from before 2016, when the icons were a font
    EMPTY_BRACKETS = Sign("text", ("[]",), rf"^[\x20-]*+\[\]\x20?(?:$|{_ENTRY})")
    ICON_GLYPHS = Sign(None, ("",), rf"[\uf000-\uf8fe]\x20?{_ENTRY}")

    def shows_in(self, top: str) -> bool:
        """Decide whether this habit's sign is in `top`, the text that `top_of` returns."""
        sign = self.value
        return any(map(top.__contains__, sign.cues)) and bool(re.search(sign.pattern, top, re.MULTILINE))


def habits_of(top: str, format: Format) -> frozenset[Habit]:
    """Return the habits that show in `top`, the text that `top_of` returns."""
    return frozenset(habit for habit in _possible_in(format) if habit.shows_in(top))


@cache
def _possible_in(format: Format) -> list[Habit]:
    return [habit for habit in Habit if habit.value.only_in in (None, format)]


def top_of(text: str) -> str:
    """Return the text of the menus and the header, without blank lines and the pull request's title."""
    text = text[:_LONGEST_TOP]
    starts = (text.rfind("\n", 0, words.start()) + 1 for words in _END_OF_THE_TOP.finditer(text))
    last = next(filter(None, (_LINE.match(text, start) for start in starts)), None)
    if last is None:
        return "\n".join(_LINE.findall(text))
    top = _LINE.findall(text, 0, last.end())
    # Below the header's sentence stand the branches and their buttons, and then the tabs.
    below = _LINE.finditer(text, last.end()) if " into" in last[0] else ()
    rest = [line[0] for line in islice(below, _LINES_TO_THE_TABS)]
    tabs = next((at for at, line in enumerate(rest, 1) if "Conversation" in line), 0)
    return "\n".join(top + rest[:tabs])
