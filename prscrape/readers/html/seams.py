"""Finds the end of an HTML document in joined dumps: its `</html>`, or the start of the next dump.

A page may contain another page's tags unescaped: in an attribute with a comment's Markdown, in a script or in
a frame. Such a container is closed later. If it stays open, the page was cut off there and the tags start a
new document.
"""

import re
from collections.abc import Iterator
from heapq import merge

from prscrape.readers.html.damage import FOOTER_TAG
from prscrape.readers.joined_texts import PAGE_WORDS, start_below_markup
from prscrape.readers.sniff import DOCUMENT_TAG, OPENING

_SHORTEST_HEADER, _LONGEST_NOTE, _LONGEST_FOOTER = 20, 200, 20_000
_END = b"</html>"
# The name in `<html>` or `</html>`. A search for it is faster than one for the bracket, and than `find`.
_HTML_TAG = rb"html(?:(?<=<html)(?=[>\x20\n\r\t])|(?<=</html)(?=>))"
_FIRST_CONTENT = rb"<(?:title|div)[\s>]"
_BEFORE_HTML_TAG = rb"(?i)(?:<!--[^<>]*+>\s*+)?(?:<!doctype[^<>]*+>\s*+)?(?:<!--[^<>]*+>\s*+)?\Z"
_HEAD_TAG = rb"<head[\s>]"  # A page that was saved from inside its `<html>` opens with this.
# Each begins with fixed words, which a search finds many times faster.
_TEXT_OPENINGS = (
    rb"\[Skip to content\]\(",
    rb"Skip to content\r?\n(?!\s*+<)",
    rb"Title: [^\n<]{1,400}+\s++URL Source:",
    rb"# Source: https?://github",
    rb"---\r?\n(?:[\w-]++:[^\n]*+\n){0,8}?(?:title|url|source):[^\n]{0,400}?(?:/pull|Pull [Rr]equest)",
)
# The start and end tags of each container in which a page's tags may stand unescaped.
_CONTAINERS = (
    (b"<!--", b"-->"),
    *((b"<" + name, b"</" + name) for name in (b"script", b"textarea", b"iframe", b"template", b"svg")),
)
_END_OF_VALUE = rb"(?<!=).\s|.\s*+/?>|.\s++[\w:-]++="


def end_of_html(data: bytes, start: int) -> int | None:
    """Return the offset of the document that follows the one at `start`, or None if none does."""
    at = outside = start  # no container is open at `outside`
    has_content = False
    while found := re.compile(_HTML_TAG).search(data, at):
        before, (name, at) = at, found.span()
        has_content = has_content or bool(re.compile(_FIRST_CONTENT).search(data, before, name))
        is_end = data.endswith(_END, 0, at + 1)
        if not is_end and not has_content:
            continue
        if len(data) - at < _SHORTEST_HEADER:
            break
        if container_end := _end_of_container(data, outside, name):
            at = outside = container_end
        elif not is_end:
            return _start_of_document(data, start, name - 1)
        elif _is_a_document(data[at + 1 : at + OPENING].lstrip()):
            return at + 1
        else:
            outside = at
    return None


def other_seams(html: bytes) -> Iterator[int]:
    """Yield the offset of each dump that has no `<html>` tag and was joined to HTML that is cut off."""
    if _END in html[-OPENING:]:
        return
    text = None if _ends_as_a_page(html) else _start_of_text(html)
    content = re.search(_FIRST_CONTENT, html)
    outside = 0
    tags = re.compile(_HEAD_TAG).finditer(html, content.end(), text or len(html)) if content else ()
    for tag in tags:
        if tag.start() >= outside:
            container_end = _end_of_container(html, outside, tag.start())
            outside = container_end or tag.start()
            if not container_end:
                yield tag.start()
    if text:
        yield text


def _ends_as_a_page(html: bytes) -> bool:
    """Decide whether HTML ends in a page's last tags, so that no text was joined to it.

    Some tools that save a page drop its `</html>`.
    """
    ending = html[-_LONGEST_FOOTER:].rstrip()
    return ending.endswith(b"</body>") or (ending.endswith(b">") and FOOTER_TAG in ending)


def _start_of_text(html: bytes) -> int | None:
    """Return the offset of a text or Markdown dump, found by its first words or by its header, or None."""
    found = (re.compile(each).finditer(html) for each in _TEXT_OPENINGS)
    for opening in merge(*found, key=re.Match.start):
        if html.find(b"</div>", opening.start(), opening.start() + OPENING) < 0:
            return opening.start()
    text = html.replace(b"\r", b" ").decode()  # which keeps the offsets
    start = start_below_markup(text)
    return len(text[:start].encode()) if start else None


def _is_a_document(rest: bytes) -> bool:
    """Decide whether what follows an `</html>` is a new dump. After a stray one, the same page goes on."""
    is_markup = rest.startswith(b"<") and not re.match(rb"<!--[^<>]*+>\s*+<!(?i:doctype)", rest)
    if is_markup:
        return len(rest) > _LONGEST_NOTE and re.match(DOCUMENT_TAG, rest, re.I) is not None
    return len(rest) > _LONGEST_NOTE or re.search(PAGE_WORDS.encode(), rest) is not None


def _start_of_document(data: bytes, earliest: int, html_tag: int) -> int:
    """Return the offset at which a document starts, including its doctype and a comment above `<html>`."""
    above = re.compile(_BEFORE_HTML_TAG).search(data, max(earliest + 1, html_tag - 500), html_tag)
    return above.start() if above else html_tag


def _end_of_container(data: bytes, outside: int, at: int) -> int | None:
    """Return the end of the attribute or element around `at` that could contain a page.

    Return None if there is no such container, or if it is never closed. None is open at the offset `outside`.
    """
    for mark in (b'"', b"'"):
        if data.endswith(b"=" + mark, outside, data.rfind(mark, outside, at) + 1):
            end = data.find(mark, at)
            if end > 0 and re.compile(_END_OF_VALUE).match(data, end):
                return end + 1
    for opening, closing in _CONTAINERS:
        if data.rfind(opening, outside, at) > data.rfind(closing, outside, at):
            following = re.compile(b"%s|%s" % (opening, closing)).search(data, at)
            if following and following[0] == closing:
                return following.end()
    return None
