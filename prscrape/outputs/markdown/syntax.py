"""Page text inside Markdown, unable to break out of its place."""

import re
from urllib.parse import quote

from prscrape.outputs.conversation import Remark
from prscrape.outputs.safe import one_line, printable
from prscrape.readers import fences

# An underscore inside a word is no emphasis, and names are easier to read without the backslash.
_ACTIVE = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|#$")
_CODE_SPAN = r"(?<!`)(`[^`]++`)(?!`)"
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def inline(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", one_line(text)).translate(_ENTITIES)


def title(text: str, *, in_table: bool = False) -> str:
    """GitHub shows a title's backticks as code, and nothing else in it as Markdown."""
    pieces = re.split(_CODE_SPAN, one_line(text))
    return "".join(
        _kept_span(piece, in_table) if at % 2 else inline(piece) for at, piece in enumerate(pieces)
    )


def _kept_span(span: str, in_table: bool) -> str:
    """A table is cut into cells at `|` even inside code, and parsers disagree on a backslash before that."""
    if not in_table:
        return span
    return inline(span) if "\\|" in span else span.replace("|", "\\|")


def link(text: str, url: str | None) -> str:
    address = _address(url)
    return f"[{inline(text)}]({address})" if text and address else inline(text)


def autolink(url: str | None) -> str:
    address = _address(url)
    return address and f"<{address}>"


def _address(url: str | None) -> str:
    return quote(url, safe=":/?#=&%@+") if url and url.startswith(("https://", "http://")) else ""


def code_span(text: str) -> str:
    """For a path, which should read the same in the source and rendered."""
    ticks = "`" * (fences.longest_backticks(text) + 1)
    padding = " " if "`" in text else ""
    return f"{ticks}{padding}{one_line(text)}{padding}{ticks}"


def byline(remark: Remark) -> str:
    return f"**{inline(remark.author)}** {remark.verb}" + (remark.when and f" · {inline(remark.when)}")


def fenced(code: str, language: str) -> str:
    return fences.fenced(printable(code), language)
