"""Page text inside Markdown, unable to break out of its place."""

import re
from urllib.parse import quote

from prscrape.outputs.safe import one_line, printable
from prscrape.readers import fences

# An underscore inside a word is no emphasis, and names are easier to read without the backslash.
_ACTIVE = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|#$")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def inline(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", one_line(text)).translate(_ENTITIES)


def link(text: str, url: str | None) -> str:
    if not text or not url or not url.startswith(("https://", "http://")):
        return inline(text)
    return f"[{inline(text)}]({quote(url, safe=':/?#=&%@+')})"


def quoted(markdown: str) -> str:
    """In a quotation, a comment can neither pose as the transcript's headings nor leave a fence open."""
    return "\n".join(f"> {line}" if line else ">" for line in printable(markdown).split("\n"))


def fenced(code: str, language: str) -> str:
    return fences.fenced(printable(code), language)
