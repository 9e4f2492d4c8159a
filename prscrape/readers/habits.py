"""Tells what a converter did to a page from GitHub's own menus, which stand above anything people wrote.

People type `[/api]`, `[IMG]` and `Skip_to_content` too, so the rest of a page is no evidence.
"""

import re
from collections.abc import Iterator
from enum import Enum
from itertools import pairwise

_LONGEST_TOP = 30_000  # characters
_NUMBER = r"#\x20?\d"
# The header's last sentence. A dump without a header has a byline, a time or a diff above people's words.
_END_OF_THE_TOP = re.compile(r"commits? into|commented|left a comment|, 20\d\d| ago\b|@@ -")
_ENTRY = (
    r"(?:Skip to content|Sign in|Pricing|Notifications|Code|Pull requests|Jump to bottom|Conversation"
    r"|Open|Closed|Merged|Draft)"
)
_LINK = r"(?:\[\d++\])?"  # a text browser may number each
_BULLETED_ENTRY = r"(?:\[\d*+\]\x20?|_++)?(?:Pull[ _]requests|Pricing|Notifications)"


class Habit(Enum):
    """Something that a converter does to every page.

    Each has the words that the menus must hold to be worth a search, and the pattern that shows it there.
    """

    WRAPPERS = "</div>", r"^</div>$"  # pandoc keeps tags in its Markdown
    ANCHORS = "<a id=", r'<a id="[\w-]++"></a>'  # Joplin keeps each id as an empty link
    INLINE_ICONS = "data:image/svg", r"[(\"]data:image/svg"
    REFERENCE_LINKS = "][", rf"\[\W*+{_ENTRY}[^\[\]\n]*+\]\[|\]\[\w++\][\x20*]*+(?:commented|wants|merged)"
    ARCHIVE_PREFIXES = "/web/", r"/web/\d{4,14}+\w*+/https?://"  # the Wayback Machine
    BRACKETED_ADDRESSES = "[", rf"{_ENTRY}(?:\s[\d.]++k?)?\s\[(?:/|https://)"  # html-to-text
    CAPITALS = (
        "",
        r"(?:^NAVIGATION MENU$|(?<![\w-])[A-Z\d-]++ \[[\w:/.-]++\]\s*+/\s*+[A-Z\d_.-]++\s\[)",
    )  # likewise
    UNDERSCORES = "_to_", r"^\x20*+Skip_to_content\x20*+$"  # the html2text program
    LINK_NUMBERS = "]", r"\[\d++\]\x20?(?:Skip to content|Pull requests)"  # lynx and ELinks
    PLACEHOLDERS = "", rf"^[\x20*•]*+{_LINK}(?:\(BUTTON\)|\[IMG\])$|^\x20{{5}}[*•]\x20++{_LINK}Pull requests"
    EMPTY_BRACKETS = "[]", rf"^[\x20-]*+\[\]\x20?(?:$|{_ENTRY})"  # an icon, in pandoc's plain text
    BULLETS = "", rf"(?:\x20\x20[•*]\x20|^-\x20\x20|^\x20\*\x20)\x20*+{_BULLETED_ENTRY}"  # a text browser
    ICON_GLYPHS = "", rf"[\uf000-\uf8fe]\x20?{_ENTRY}"  # GitHub's icons were a font until 2016


def habits_of(top: str) -> frozenset[Habit]:
    """The habits that show in the top of a page, as `top_of` gives it."""
    return frozenset(
        habit for habit in Habit if habit.value[0] in top and re.search(habit.value[1], top, re.MULTILINE)
    )


def top_of(text: str) -> str:
    """The lines of the menus and the header that are not blank, without the pull request's title."""
    return "\n".join(_top_lines(text))


def _top_lines(text: str) -> Iterator[str]:
    for line, below in pairwise([*filter(str.strip, text[:_LONGEST_TOP].split("\n")), ""]):
        ends_in_the_number = "#" in line and re.search(_NUMBER, line)
        is_above_the_number = "#" in below and re.match(rf"[\s-]*+(?:{_NUMBER}|#$)", below)
        if not ends_in_the_number and not is_above_the_number:
            yield line
            if _END_OF_THE_TOP.search(line):
                return
