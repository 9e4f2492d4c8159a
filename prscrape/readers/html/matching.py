"""Finds the row of `selectors.py` that matches an element."""

from functools import lru_cache
from typing import NamedTuple

from prscrape.readers.html.selectors import ROWS, Reader
from prscrape.readers.html.tree import Element

_MODULE = "-module__"  # until late 2026 React's class names began with that of their module


class Selector(NamedTuple):
    """A parsed selector, such as `details.dropdown` or `div[data-testid=comment-header]`."""

    rank: int
    tag: str  # "" for any
    classes: list[str]
    attribute: str
    value: str  # "*" for any
    read: Reader


# Each attribute that a tag's selectors name, and those selectors by its value
_ByAttribute = tuple[tuple[bytes, dict[str, Selector]], ...]


def _parse_selector(rank: int, written: str, read: Reader) -> Selector:
    names, _, condition = written.removesuffix("]").partition("[")
    tag, *classes = names.split(".")
    attribute, _, value = condition.partition("=")
    if attribute and (classes or not tag):
        raise ValueError(f"{written}: a selector with an attribute has a tag, and no class")
    return Selector(rank, tag, classes, attribute, value or "*", read)


def selectors() -> list[Selector]:
    """Return every selector of the table, parsed and in order."""
    written = ((selector, row.read) for row in ROWS for selector in row.selectors.split())
    return [_parse_selector(rank, selector, read) for rank, (selector, read) in enumerate(written)]


def _indexes() -> tuple[dict[str, list[Selector]], dict[str, dict[bytes, dict[str, Selector]]]]:
    """Index the selectors by their first class or else their tag, and by tag, attribute and value."""
    by_name: dict[str, list[Selector]] = {}
    by_attribute: dict[str, dict[bytes, dict[str, Selector]]] = {}
    for selector in selectors():
        if selector.attribute:
            values = by_attribute.setdefault(selector.tag, {}).setdefault(selector.attribute.encode(), {})
            values.setdefault(selector.value, selector)
        else:
            name = "." + selector.classes[0] if selector.classes else selector.tag
            by_name.setdefault(name, []).append(selector)
    return by_name, by_attribute


_BY_NAME, _BY_ATTRIBUTE = _indexes()
_PREFIXES = tuple(key[1:-1] for key in _BY_NAME if key.endswith("*"))


def first_match(element: Element) -> Selector | None:
    """Return the first selector that matches an element, or None.

    This runs for every element, so it reads only the attributes that some selector of its tag names.
    """
    match, by_attribute = _candidates(element.tag, element.get(b"class"))  # type: ignore[arg-type]
    for attribute, by_value in by_attribute:
        if (value := element.get(attribute)) is not None:
            selector = by_value.get(value) or by_value.get("*")
            if selector and (match is None or selector.rank < match.rank):
                match = selector
    return match


@lru_cache(maxsize=8192)
def _candidates(tag: str, class_attribute: str | None) -> tuple[Selector | None, _ByAttribute]:
    """Return the first selector that matches a tag and its classes, and those that need another attribute.

    The result is cached, since pages repeat a few hundred combinations of tag and classes many times.
    """
    classes = (class_attribute or "").split()
    classes += [name.partition(_MODULE)[2] for name in classes if _MODULE in name]
    named = list(_BY_NAME.get(tag, ()))
    for name in classes:
        named += _BY_NAME.get("." + name, ())
        if name.startswith(_PREFIXES):
            named += (
                each for start in _PREFIXES if name.startswith(start) for each in _BY_NAME[f".{start}*"]
            )
    matches = (
        selector
        for selector in named
        if selector.tag in ("", tag) and all(name in classes for name in selector.classes[1:])
    )
    return min(matches, default=None), tuple(_BY_ATTRIBUTE.get(tag, {}).items())
