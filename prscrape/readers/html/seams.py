"""Where an HTML document ends in an input that goes on: at its `</html>`, or where the next one opens.

A page may hold another's tags unescaped: in an attribute with a comment's Markdown, in a script, in a frame.
A page that breaks off inside one of those leaves it open, which tells the two apart.
"""

import re
from collections.abc import Iterator
from heapq import merge

from prscrape.readers.sniff import DOCUMENT_TAG, OPENING

_SHORTEST_PAGE = 200
_END = b"</html>"
_STARTS = (b"<html>", b"<html ", b"<html\n", b"<html\r", b"<html\t")
_FIRST_CONTENT = rb"<(?:title|div)[\s>]"
_BEFORE_HTML_TAG = rb"(?i)(?:<!--[^<>]*+>\s*+)?(?:<!doctype[^<>]*+>\s*+)?(?:<!--[^<>]*+>\s*+)?\Z"
# How a page opens that has no `<html>`: one saved from inside that element, a paste, or a crawler's Markdown.
# Each begins with fixed words, which a search finds many times faster.
_OTHER_OPENINGS = (
    rb"<head[\s>]",
    rb"\[Skip to content\]\(",
    rb"Skip to content\r?\n(?!\s*+<)",
    rb"Title: [^\n<]{1,400}+\s++URL Source:",
)
# What opens and what closes each thing that may hold a page.
_HOLDERS = (
    (b"<!--", b"-->"),
    *((b"<" + name, b"</" + name) for name in (b"script", b"textarea", b"iframe", b"template", b"svg")),
)
_END_OF_VALUE = rb"(?<!=).\s|.\s*+/?>|.\s++[\w:-]++="


def end_of_html(data: bytes, start: int) -> int | None:
    """The offset at which another document follows the one that begins at `start`."""
    at = outside = start  # no holder is open at `outside`
    has_content = False
    while found := re.compile(b"html").search(data, at):  # for so short a word, `find` is slower
        before, (name, at) = at, found.span()
        has_content = has_content or bool(re.compile(_FIRST_CONTENT).search(data, before, name))
        is_end = data.endswith(_END, 0, at + 1)
        if not is_end and not (has_content and data.endswith(_STARTS, 0, at + 1)):
            continue
        if len(data) - at < _SHORTEST_PAGE:
            break
        if held_until := _end_of_holder(data, outside, name):
            at = outside = held_until
        elif not is_end:
            return _start_of_document(data, start, name - 1)
        elif _is_a_document(data[at + 1 : at + OPENING].lstrip()):
            return at + 1
        else:
            outside = at
    return None


def other_seams(html: bytes) -> Iterator[int]:
    """Where a page with no `<html>` was joined to one that breaks off."""
    content = None if _END in html[-OPENING:] else re.search(_FIRST_CONTENT, html)
    found = (re.compile(each).finditer(html, content.end()) for each in _OTHER_OPENINGS) if content else ()
    outside = 0
    for opening in merge(*found, key=re.Match.start):
        at = opening.start()
        is_text = not opening[0].startswith(b"<")
        if at < outside or (is_text and html.find(b"</div>", at, at + OPENING) >= 0):
            continue
        held_until = None if is_text else _end_of_holder(html, outside, at)
        outside = held_until or at
        if not held_until:
            yield at
            if is_text:
                return


def _is_a_document(rest: bytes) -> bool:
    """After a stray `</html>` the same page goes on."""
    is_markup = rest.startswith(b"<") and not re.match(rb"<!--[^<>]*+>\s*+<!(?i:doctype)", rest)
    return len(rest) > _SHORTEST_PAGE and (not is_markup or bool(re.match(DOCUMENT_TAG, rest, re.I)))


def _start_of_document(data: bytes, earliest: int, html_tag: int) -> int:
    """The doctype belongs to it, and so does a saver's note."""
    above = re.compile(_BEFORE_HTML_TAG).search(data, max(earliest + 1, html_tag - 500), html_tag)
    return above.start() if above else html_tag


def _end_of_holder(data: bytes, outside: int, at: int) -> int | None:
    """The end of the attribute or element that an offset lies in, if that is properly closed."""
    for mark in (b'"', b"'"):
        if data.endswith(b"=" + mark, outside, data.rfind(mark, outside, at) + 1):
            end = data.find(mark, at)
            if end > 0 and re.compile(_END_OF_VALUE).match(data, end):
                return end + 1
    for opening, closing in _HOLDERS:
        if data.rfind(opening, outside, at) > data.rfind(closing, outside, at):
            following = re.compile(b"%s|%s" % (opening, closing)).search(data, at)
            if following and following[0] == closing:
                return following.end()
    return None
