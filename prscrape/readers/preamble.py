"""What crawlers and clippers put above a page: front matter, or a few `Key: value` lines.

Only the address and the browser tab's title are taken. An `author` there is the site's or the saver's.
"""

import re

from prscrape.lines import Dump
from prscrape.readers.text import text_lines

_PREAMBLE = (
    r"(?:\s*+(?:"
    r"---\n(?:[\w-]++:[^\n]*+\n(?:[\x20\t-][^\n]*+(?<!---)\n|\n)*+)++(?:---\n|\Z)"
    r"|(?:#\x20[A-Z][\w\x20]{1,20}:\x20[^\n]*+\n){2,}+"
    r"|(?:Title|URL\x20Source|Published\x20Time|Warning|Markdown\x20Content):[^\n]*+\n"
    r"))++"
)
_OPENINGS = ("---\n", "# Source:", "# Title:", "# URL:", "Title:", "URL Source:")
_ADDRESS_KEYS = ("url", "source", "url source", "original_url", "sourceurl", "source_url", "link")


def read_preamble(text: str, first_line: int) -> tuple[Dump, str]:
    """A dump that holds the preamble's lines and facts, and the text of the page below it."""
    preamble = re.match(_PREAMBLE, text) if text[:200].lstrip().startswith(_OPENINGS) else None
    if preamble is None:
        return Dump("text", []), text
    dump = Dump("markdown", text_lines(preamble[0], first_line))
    for line in dump.lines:
        line.role = "preamble"
        key, _, value = line.text.removeprefix("# ").partition(": ")
        if key.lower() in _ADDRESS_KEYS and not dump.url:
            dump.url = _unquoted(value)
        elif key.lower() == "title" and "·" not in dump.title:
            dump.title = _unquoted(value)
    return dump, text[preamble.end() :]


def _unquoted(value: str) -> str:
    if len(value) > 1 and value[0] == value[-1] == "'":
        return value[1:-1].replace("''", "'")
    if len(value) > 1 and value[0] == value[-1] == '"':
        return value[1:-1].replace('\\"', '"')
    return value
