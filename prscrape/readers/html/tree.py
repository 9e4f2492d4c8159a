"""Parses bytes into an lxml tree, and has helpers for the text and links of its elements."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = "etree._Element"

xpath = partial(etree.XPath, smart_strings=False)  # a "smart" string would keep its whole tree alive

_HOLDS_CONTENT = xpath("boolean(.//relative-time | .//footer)")


def parse(data: bytes) -> "tuple[Element | None, bool]":
    """Return the root of the tree, and whether lxml gave up before the end of the page."""
    parser = etree.HTMLParser(encoding="utf-8", collect_ids=False, remove_comments=True, huge_tree=True)
    root = etree.fromstring(data, parser)
    if _lacked_memory(parser.error_log):  # and the tree ends where it ran out
        raise MemoryError
    # At its depth limit libxml2 stops reading, and says so only in its log.
    is_too_deep = any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log)
    # What follows a stray </html> becomes a second root. After a real one, that is a few scripts at most.
    is_split = root is not None and any(_HOLDS_CONTENT(rest) for rest in root.itersiblings("html"))
    return root, is_too_deep or is_split


@contextmanager
def plain_memory_errors() -> Iterator[None]:
    """Raise `MemoryError` where lxml would report a lack of memory as an error of syntax or of XPath."""
    try:
        yield
    except etree.LxmlError as error:
        if _lacked_memory(error.error_log):
            raise MemoryError from error
        raise


def _lacked_memory(log: "etree._ListErrorLog") -> bool:
    return log.last_error is not None and "MEMORY" in log.last_error.type_name


def text_of(element: Element) -> str:
    """Return all the text inside an element, with its white space unchanged."""
    if len(element) == 0:
        return element.text or ""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def own_text(element: Element) -> str:
    """Return an element's text without its children's, since one of those may be a saved shadow root."""
    if len(element) == 0:
        return element.text or ""
    return (element.text or "") + "".join(child.tail or "" for child in element)


def link_around(element: Element) -> Element:
    """Return the nearest link that encloses an element, or else the element."""
    parent = element.getparent()  # which is the link nearly always, and spares setting up a search
    return parent if parent is not None and parent.tag == "a" else next(element.iterancestors("a"), element)


def link_of(element: Element) -> Element:
    """Return the element if it is a link, else a link inside or around it, else the element."""
    if element.tag == "a":
        return element
    link = next(element.iter("a"), None) if len(element) else None
    return link_around(element) if link is None else link


def ends_the_page(element: Element) -> bool:
    """Decide whether no other element follows this one in the document."""
    return element.getnext() is None and all(each.getnext() is None for each in element.iterancestors())
