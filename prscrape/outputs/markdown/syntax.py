"""Escape page text for Markdown, so that it cannot change the document's structure."""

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
    """Return the text on one line, with Markdown and HTML syntax escaped."""
    return _ACTIVE.sub(r"\\\g<0>", one_line(text)).translate(_ENTITIES)


def title(text: str, *, in_table: bool = False) -> str:
    """Escape a title but keep its code spans, which are the only Markdown that GitHub renders in titles."""
    pieces = re.split(_CODE_SPAN, one_line(text))
    return "".join(
        _kept_span(piece, in_table) if at % 2 else inline(piece) for at, piece in enumerate(pieces)
    )


def _kept_span(span: str, in_table: bool) -> str:
    """Return a title's code span, made safe for a table cell if it is in one.

    A table is cut into cells at `|` even inside code, and parsers disagree on a backslash before that.
    """
    if not in_table:
        return span
    return inline(span) if "\\|" in span else span.replace("|", "\\|")


def link(text: str, url: str | None) -> str:
    """Return a Markdown link, or only the escaped text if the URL is not a web address."""
    address = _address(url)
    return f"[{inline(text)}]({address})" if text and address else inline(text)


def autolink(url: str | None) -> str:
    """Return `<url>`, or "" if the URL is not a web address."""
    address = _address(url)
    return f"<{address}>" if address else ""


def _address(url: str | None) -> str:
    """Percent-encode an `http` or `https` URL for a link. Return "" for anything else."""
    return quote(url, safe=":/?#=&%@+") if url and url.startswith(("https://", "http://")) else ""


def code_span(text: str) -> str:
    """Return the text as inline code, so that a path reads the same in the source and when rendered."""
    ticks = "`" * (fences.longest_backticks(text) + 1)
    padding = " " if "`" in text else ""
    return f"{ticks}{padding}{one_line(text)}{padding}{ticks}"


def byline(remark: Remark) -> str:
    """Return a remark's byline, such as `**ada** commented · 2026-05-05`."""
    action = f"**{inline(remark.author)}** {remark.verb}"
    return f"{action} · {inline(remark.when)}" if remark.when else action


def fenced(code: str, language: str) -> str:
    """Return the code as a fenced block, with its control characters replaced."""
    return fences.fenced(printable(code), language)
