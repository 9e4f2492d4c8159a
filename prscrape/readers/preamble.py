"""Reads the preamble that crawlers and clippers put above a page: front matter, or `Key: value` lines.

Only the URL and the browser tab's title are taken. An `author` there names the site or whoever saved the
page.
"""

import re

from prscrape.readers.lines import Dump
from prscrape.readers.text import text_lines

_PREAMBLE = (
    r"(?:\s*+(?:"
    r"---\s*\n(?:[\w-]\S*:(?:\x20.*+)?\n(?:(?!---\s)[\x20\t-][^\n]*+\n|\n)*+)++(?:---\x20*+\n|[^\n]*+\Z)"
    r"|(?:#\x20[A-Z][\w\x20]{1,20}:\x20[^\n]*+\n++){2,}+"
    r"|(?:Title|URL\x20Source|Published\x20Time|Warning|Markdown\x20Content):[^\n]*+\n"
    r"|(?:(?:[Ss]ource|URL|url):|\#{1,6})\x20https?://\S++\x20*+\n"
    r"))++"
)
_OPENINGS = ("---", "Title:", "URL", "url:", "source:", "Source:", "#")
_ADDRESS_KEYS = (
    "url",
    "source",
    "url source",
    "original_url",
    "sourceurl",
    "source_url",
    "link",
    "meta-og:url",
)
_LINES_OF_A_NOTE = 4
_FOLD = r"(?<![\x20\n])\x20*+\n++[\x20\t]++"
_BLOCK_SCALAR = r"^[>|][-+\d]{0,2}(?:\x20++|$)"  # in YAML, the value is on the lines below


def read_preamble(text: str, first_line: int) -> tuple[Dump, str]:
    """Return a dump with the preamble's lines, URL and title, and the text of the page below the preamble."""
    end = _end_of_preamble(text)
    if end is None:
        return Dump("text", []), text
    is_only_an_address = len(text[:end].split()) == 2
    dump = Dump("text" if is_only_an_address else "markdown", text_lines(text[:end], first_line))
    for line in dump.lines:
        line.role = "preamble"
    for entry in re.sub(_FOLD, " ", text[:end]).split("\n"):  # YAML folds a long value over lines
        key, _, value = re.sub(r"^#++ (?=http)", "url: ", entry.strip()).removeprefix("# ").partition(": ")
        value = _unquoted(value.strip())
        if key.lower() in _ADDRESS_KEYS and not dump.url.startswith("http"):
            dump.url = value
        elif key.lower() == "title" and "·" not in dump.title:
            dump.title = value
    return dump, text[end:]


def _end_of_preamble(text: str) -> int | None:
    """Return the offset at which the preamble ends, or None if there is none.

    A short note may stand above it. The preamble must then name a pull request, since it could otherwise be
    part of a comment.
    """
    start = len(text) - len(text.lstrip())
    for lines_above in range(_LINES_OF_A_NOTE + 1):
        preamble = re.compile(_PREAMBLE).match(text, start) if text.startswith(_OPENINGS, start) else None
        if preamble and (lines_above == 0 or "/pull" in preamble[0] or "Pull Request #" in preamble[0]):
            return preamble.end()
        start = text.find("\n", start) + 1
    return None


def _unquoted(value: str) -> str:
    """Return a YAML value without its quotation marks, or without the `>-` that opens a folded one."""
    if len(value) > 1 and value[0] == value[-1] == "'":
        return value[1:-1].replace("''", "'")
    if len(value) > 1 and value[0] == value[-1] == '"':
        return value[1:-1].replace('\\"', '"')
    return re.sub(_BLOCK_SCALAR, "", value)
