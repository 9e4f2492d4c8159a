"""The search for placeholders in a page or a reply, and the splitting of the markup around them.

Beautiful Soup only finds the placeholders. The pieces are cut from the bytes that were served, because
serialising the soup would close the tags of a truncated page, hiding the loss, and change the white space of
code.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from bs4 import BeautifulSoup, Tag

from prscrape.errors import PrscrapeError
from prscrape.fetching.loaders import Loader, comment_ids, number_on_button
from prscrape.readers.html.tags import check_limits

_REPLACEABLE = ("form", "include-fragment", "batch-deferred-content")
_FOLDED = ("details", "review-thread-collapsible")  # they name the address of a fragment inside them
_REPLACEABLE_TAG = re.compile(rb"(?i)<(/)?(%s)(?=[\s/>])(?(1)\s*+>)" % "|".join(_REPLACEABLE).encode())
_OFFSET = "data-prscrape-offset"
# The elements that hold what people wrote, or that a browser hides. No address inside them is requested.
_UNTRUSTED = (
    ".comment-body, .js-comment-body, .markdown-body, .markdown-title, .js-issue-title, .commit-desc,"
    " .blob-code, .IssueLabel, pre, code, textarea, template"
)
_WHOLE_DOCUMENT = re.compile(rb"(?i)<(?:!doctype|html)[\s>]")
_END = "prscrape-end"


@dataclass(eq=False)
class Placeholder:
    """An element that GitHub's scripts would replace with content from another address."""

    loader: Loader
    address: str
    promised: int  # the number of items that its button announces, or 0
    comment_ids: list[str]
    pieces: "Sequence[bytes | Placeholder]"  # its own markup, until the reply's takes its place
    earlier: frozenset[str] = field(default_factory=frozenset)  # the addresses whose replies led to it


Pieces = list[bytes | Placeholder]


def joined(pieces: Sequence[bytes | Placeholder]) -> bytes:
    """Join the pieces of a page into its markup."""
    return b"".join(piece if isinstance(piece, bytes) else joined(piece.pieces) for piece in pieces)


def page_soup(page: bytes) -> BeautifulSoup:
    """Parse markup, and give every replaceable element an attribute with its byte offset."""

    def with_offset(tag: re.Match[bytes]) -> bytes:
        """Add the offset attribute to an opening tag."""
        return tag[0] if tag[1] else b"%s %s=%d " % (tag[0], _OFFSET.encode(), tag.start())

    return BeautifulSoup(_REPLACEABLE_TAG.sub(with_offset, page).decode(), "lxml")


def is_github_markup(element: Tag) -> bool:
    """Decide whether an element is GitHub's own markup, whose addresses may be requested."""
    return element.css.closest(_UNTRUSTED) is None


def reply_soup(reply: bytes) -> BeautifulSoup:
    """Parse a reply as the content of a `<body>`. Raise `PrscrapeError` unless it is a complete fragment."""
    if not reply.strip():
        raise PrscrapeError("the reply is empty")
    if _WHOLE_DOCUMENT.search(reply, 0, 4096):
        raise PrscrapeError("the reply is a whole page, such as a sign-in or an error page")
    check_limits(reply)
    soup = page_soup(reply + f"<{_END}></{_END}>".encode())
    if not soup.body or not soup.body.find(_END, recursive=False):
        raise PrscrapeError("the reply breaks off")  # an element left open would swallow the rest of the page
    return soup


def cut_at_placeholders(markup: bytes, soup: BeautifulSoup, loaders: Collection[Loader]) -> Pieces:
    """Split markup into runs of bytes and the placeholders that these loaders recognise."""
    ends = _ends_by_start(markup)
    pieces: Pieces = []
    at = 0
    candidates = [loader for loader in loaders if loader.cue_bytes in markup]
    for loader, element, start in _find_placeholders(soup, candidates):
        if start >= at and start in ends and (address := loader.address(element)):
            own = [markup[start : ends[start]]]
            promised, ids = number_on_button(element), comment_ids(element)
            pieces += markup[at:start], Placeholder(loader, address, promised, ids, own)
            at = ends[start]
    return [*pieces, markup[at:]]


def _find_placeholders(soup: BeautifulSoup, loaders: list[Loader]) -> Iterator[tuple[Loader, Tag, int]]:
    """Yield each element that a loader matches, with the offset of the element that its reply replaces."""
    if not loaders:
        return
    for element in soup.find_all([*_REPLACEABLE, *_FOLDED]):
        loader = next((loader for loader in loaders if element.css.match(loader.selector)), None)
        if loader is None:
            continue
        slot = element.find("include-fragment") if element.name in _FOLDED else element
        if slot and slot.has_attr(_OFFSET) and is_github_markup(slot):
            yield loader, element, int(str(slot[_OFFSET]))


def _ends_by_start(markup: bytes) -> dict[int, int]:
    """Map the start offset of every replaceable element to its end. An unclosed element is left out."""
    ends: dict[int, int] = {}
    opened: defaultdict[bytes, list[int]] = defaultdict(list)
    for tag in _REPLACEABLE_TAG.finditer(markup):
        starts = opened[tag[2].lower()]
        if not tag[1]:
            starts.append(tag.start())
        elif starts:
            ends[starts.pop()] = tag.end()
    return ends
