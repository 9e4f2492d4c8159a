"""Bytes to an lxml tree, with a second chance for markup that lxml gives up on."""

from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING, TypeAlias

from lxml import etree

from prscrape.readers.html import selectors

if TYPE_CHECKING:
    from bs4 import Tag

Element: TypeAlias = "etree._Element"

_DEEPEST = 200  # GitHub's own pages nest about 60 deep
_NEVER_CLOSED = frozenset(("html", "body", "br", "col", "hr", "img", "input", "link", "meta", "source"))


def parse(data: bytes) -> "tuple[Element | None, bool]":
    """The tree, and whether lxml gave up before the end."""
    parser = etree.HTMLParser(encoding="utf-8", collect_ids=False, remove_comments=True, huge_tree=True)
    root = etree.fromstring(data, parser)
    # At its depth limit libxml2 stops reading, and says so only in its log.
    is_too_deep = any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log)
    # What follows a stray </html> becomes a second root. After a real one, that is a few scripts at most.
    is_split = root is not None and any(selectors.HOLDS_CONTENT(rest) for rest in root.itersiblings("html"))
    return root, is_too_deep or is_split


def repaired(data: bytes) -> bytes:
    """The page as Beautiful Soup reads it, less the tags of whatever lies too deep."""
    from bs4 import BeautifulSoup

    return "".join(_shallow(BeautifulSoup(data.decode(), "html.parser"))).encode(errors="replace")


def _shallow(root: "Tag") -> Iterator[str]:
    from bs4.element import NavigableString, PreformattedString, Script, Tag

    stack = [(iter(root.contents), "", 0)]
    while stack:
        children, _, depth = stack[-1]
        node = next(children, None)
        if node is None:
            yield stack.pop()[1]
        elif isinstance(node, Tag):
            # Selectors look at classes and ids, so those tags stay for as long as lxml can hold them.
            kept = depth < _DEEPEST or (depth < 10 * _DEEPEST and bool(node.attrs))
            if kept:
                values = {key: v if isinstance(v, str) else " ".join(v) for key, v in node.attrs.items()}
                yield f"<{node.name}" + "".join(f' {key}="{escape(v)}"' for key, v in values.items()) + ">"
            closing = f"</{node.name}>" if kept and node.name not in _NEVER_CLOSED else "" if kept else "\n"
            stack.append((iter(node.contents), closing, depth + kept))
        elif isinstance(node, Script):
            yield node
        elif isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
            yield escape(node)


def text_of(element: Element) -> str:
    """All the text inside an element, as it stands."""
    if len(element) == 0:
        return element.text or ""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def own_text(element: Element) -> str:
    """An element's text without its children's, since a saved shadow root is one of them."""
    return (element.text or "") + "".join(child.tail or "" for child in element)
