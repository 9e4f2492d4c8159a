"""Reads plain text: cleans up its characters, and makes a `Line` of each line that is not blank."""

import re

from prscrape.errors import PrscrapeError
from prscrape.readers.lines import BOUNDARY, BREAK, EXACT_TIME, WRITTEN, Line

MOST_LINES, LONGEST_LINE = 1_000_000, 5_000_000
_OBJECT = "\ufffc"  # Android's stand-in for an image or button
_REPLACEMENTS = {
    "\x00": "",
    BOUNDARY: "\ufffd",
    BREAK: "\ufffd",
    WRITTEN: "\ufffd",
    EXACT_TIME: "\ufffd",
}
_NO_BREAK_SPACES = "\u00a0\u202f"
# A no-break space that nobody typed. Browsers and converters put them in indents and beside links, whereas
# people type them between words and punctuation.
_UNTYPED_SPACE = r"{0}(?:(?<![^\W_]{0})(?<![«.,]{0})|(?![^\W_]|[!?:;%»€]))"
_HUNK_OR_BOM = r"(?m)(^@@ -\d.*+(?:\n++[-+ \\].*+)*+)|\ufeff"  # in a hunk, a U+FEFF is part of the code
_BULLETS = ("• ", "□ ", "☆ ", "* ", "+ ", "- ", "◦ ")
_GLUED_HEADER = r"^[^\n]{1,300}#\d+(?:Open|Closed|Merged|Draft)[^\n]{1,3000}clipboard(?:[^\n]{0,300}$)?"
_HEADER_JOINTS = (
    r"(?<=\d)(?=#\d++(?:Open|Closed|Merged|Draft))"
    r"|(?<=\d)(?=Open|Closed|Merged|Draft)|(?<=\dOpen)|(?<=\dDraft)|(?<=\dClosed)|(?<=\dMerged)|(?<=clipboard)"
    r"|(?<=deletions)|(?<=deletion)(?!s)|(?<=[d)])(?=Open|Closed|Merged|Draft)|(?<=\d)(?=Conversation)"
)


def normalise(text: str) -> str:
    """Undo what editors, systems and scrapers do to a dump: line endings, odd spaces, a common indent."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for old, new in _REPLACEMENTS.items():
        if old in text:  # this test is ten times faster than a `replace` that finds nothing
            text = text.replace(old, new)
    for space in filter(text.__contains__, _NO_BREAK_SPACES):
        # In a text with no ordinary space, a tool has written this one for every space.
        text = re.sub(_UNTYPED_SPACE.format(space), " ", text) if " " in text else text.replace(space, " ")
    if "\ufeff" in text:
        text = re.sub(_HUNK_OR_BOM, r"\1", text)
    if len(text) > MOST_LINES:
        check_line_count(text.count("\n"))
    if len(text) > LONGEST_LINE and max(map(len, text.split("\n"))) > LONGEST_LINE:
        raise PrscrapeError(f"a line has more than the limit of {LONGEST_LINE:,} characters")
    if "\x1b" in text:  # colours, from a dump that was taken off a terminal
        text = re.sub(r"\x1b\[[\d;]*+m", "", text)
    if text.lstrip("\n")[:1] in (" ", "\t"):
        lines = text.split("\n")
        indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
        text = "\n".join(line[indent:] for line in lines)
    # `get_text()` of a React page has the whole header on one line.
    if "Copy head branch name to clipboardC" in text or "to clipboard+" in text:
        text = re.sub(_GLUED_HEADER, lambda header: re.sub(_HEADER_JOINTS, "\n", header[0]), text, flags=re.M)
    return text


def check_line_count(count: int) -> None:
    """Raise `PrscrapeError` if a text has more lines and links than the limit."""
    if count > MOST_LINES:
        raise PrscrapeError(f"the text has more than the limit of {MOST_LINES:,} lines and links")


def text_lines(text: str, first_line: int, *, has_bullets: bool = False) -> list[Line]:
    """Return the lines that are not blank, numbered from `first_line`, with their white space folded.

    With `has_bullets`, the bullet that a text browser put before a list item is removed.
    """
    lines = [
        Line(number, words if "  " not in words and words.isprintable() else " ".join(words.split()), source)
        for number, source in enumerate(text.split("\n"), first_line)
        if (words := source.strip())
    ]
    if has_bullets:
        for line in lines:
            if line.text.startswith(_BULLETS):
                line.text = line.text[2:]
    if _OBJECT in text:
        for line in lines:
            _restore_avatar(line)
    return lines


def _restore_avatar(line: Line) -> None:
    """Remove Android's placeholders for images from a line.

    One at the start of the line stood for an avatar. It becomes `@login`, as other browsers copy it.
    """
    text = " ".join(line.text.replace(_OBJECT, "").split())
    line.source = line.source.replace(_OBJECT, "")
    login = text.partition(" ")[0]
    is_avatar = line.text.startswith(_OBJECT) and login.replace("-", "").isalnum()
    if text:
        line.text = f"@{login} {text}" if is_avatar else text
    else:
        line.text, line.role = "@", "avatar"
