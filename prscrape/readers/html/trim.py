"""Removes, before the parse, markup that nothing would read. That is nearly half of a page's elements.

It cuts icons, hidden inputs, and the rows of `selectors.py` whose function is `cut`. Each pattern contains a
plain quotation mark, which GitHub escapes in anything that a person wrote. If one stops matching, the page is
only read more slowly.
"""

import re

from prscrape.readers.html import elements, icons
from prscrape.readers.html.matching import Selector, selectors

_START_OF_CONTENT = b'start-of-content"'  # the address of "Skip to content"
_META_NAMES = "|".join(elements.META_NAMES).encode()
# Some savers drop the quotation marks around a value that needs none.
_META_TAG = rb'meta (?:[^<>=]*+=)+?"?(?:%s)(?=["\s>])[^<>]*+>' % _META_NAMES
_METADATA_TAGS = re.compile(rb"<(?:title>[^<]*+</title>|%s)" % _META_TAG)
_READ_ICONS = rf'aria-label|class="octicon octicon-(?:{"|".join(sorted(icons.NAMES))})[ "]'
_ICON = rf'svg (?:(?!{_READ_ICONS})[\w:-]++="[^"]*+" ?)++>\s*+(?:<path [^>]*+></path>)++\s*+</svg>'
_HIDDEN_INPUT = r'input type="hidden"(?: [\w-]++="[^"]*+")*+ ?/?>'
_WHOLE_ELEMENTS = rf"{_ICON}|{_HIDDEN_INPUT}(?:\s*+<{_HIDDEN_INPUT})*+"  # matched with their ends
_ATTRIBUTES = r'(?:(?!class=)[\w-]++="[^"]*+" )*+'  # those before the classes
_PLACEHOLDER = b"<svg></svg>"  # which keeps the text before a cut apart from the text after it
_A_TIME = b" datetime="


def _opening(selector: Selector) -> str:
    """Return a pattern for a selector's start tag, after the `<`.

    A selector without a tag is matched only as the first class of a `div`, since pages have too many of those
    to look further.
    """
    if not selector.classes:
        return rf'{selector.tag} [\w-]++="'
    if not selector.tag:
        return rf'{selector.classes[0]}[ "]'
    return rf'{selector.tag} {_ATTRIBUTES}class="(?:[^" ]*+ )*?{selector.classes[0]}[ "]'


def _opening_tags() -> re.Pattern[bytes]:
    """Compile one pattern for unread icons, hidden inputs and the start tags of other elements to remove."""
    cut = [selector for selector in selectors() if selector.read is elements.cut]
    tags = "|".join(_opening(selector) for selector in cut if selector.tag)
    divs = "|".join(_opening(selector) for selector in cut if not selector.tag)
    # Most tags fail at their first letter, which spares trying each alternative.
    names = ("svg", "input", "div", *(selector.tag for selector in cut if selector.tag))
    letters = "".join(sorted({name[0] for name in names}))
    openings = f'(?:{_WHOLE_ELEMENTS})(?P<whole>)|div {_ATTRIBUTES}class="(?:{divs})|{tags}'
    return re.compile(f"<(?=[{letters}])(?:{openings})".encode())


_OPENING_TAG = _opening_tags()


def trim(page: bytes) -> bytes:
    """Return the page without the menus, dialogs, icons and `<head>` tags that nothing reads."""
    content = page.find(_START_OF_CONTENT)
    if content < 0:
        return page
    kept, at = _metadata(page, content)
    searched = at
    while tag := _OPENING_TAG.search(page, searched):
        start, searched = tag.span()
        if tag.lastgroup != "whole":
            searched = _end_of_element(page, page[start + 1 : page.index(b" ", start)], searched)
            if searched < 0:
                break
            # An element that was never closed seems to run on over comments and events, which have times.
            if page.find(_A_TIME, start, searched) >= 0:
                continue
        kept += page[at:start], _PLACEHOLDER
        at = searched
    return b"".join((*kept, page[at:]))


def _metadata(page: bytes, content: int) -> tuple[list[bytes], int]:
    """Return the tags of `<head>` that are read and the offset of its end, or `([], 0)` to keep it all."""
    end = page.find(b"</head>", 0, content)
    parts = _METADATA_TAGS.findall(page, 0, end) if end > 0 else []
    is_as_served = any(part.startswith(b"<title>") for part in parts) and page.find(b"<div", 0, end) < 0
    return ([b"<html><head>", *parts], end) if is_as_served else ([], 0)


def _end_of_element(page: bytes, name: bytes, at: int) -> int:
    """Return the offset after the end tag of an element that is open at `at`, or -1."""
    depth = 1
    for tag in re.compile(rb"<(?:%s[ >]|(/)%s>)" % (name, name)).finditer(page, at):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    return -1
