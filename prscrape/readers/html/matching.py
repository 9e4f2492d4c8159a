"""Finds the row of `selectors.py` that an element falls under."""

from functools import lru_cache
from typing import NamedTuple

from prscrape.readers.html.selectors import ROWS, Reader


class Selector(NamedTuple):
    """`details.dropdown`, taken apart."""

    rank: int
    tag: str  # "" for any
    classes: list[str]
    read: Reader


def selectors() -> list[Selector]:
    written = ((selector.split("."), row) for row in ROWS for selector in row.selectors.split())
    return [Selector(rank, tag, classes, row.read) for rank, ((tag, *classes), row) in enumerate(written)]


def _by_key() -> dict[str, list[Selector]]:
    """Selectors by their first class, or else by their tag."""
    index: dict[str, list[Selector]] = {}
    for selector in selectors():
        index.setdefault("." + selector.classes[0] if selector.classes else selector.tag, []).append(selector)
    return index


_BY_KEY = _by_key()
_PREFIXES = tuple(key[1:-1] for key in _BY_KEY if key.endswith("*"))


def first_match(tag: str, class_attribute: str | None) -> Selector | None:
    classes = (class_attribute or "").split()
    candidates = list(_BY_KEY.get(tag, ()))
    for name in classes:
        candidates += _BY_KEY.get("." + name, ())
        if name.startswith(_PREFIXES):
            candidates += (
                each for start in _PREFIXES if name.startswith(start) for each in _BY_KEY[f".{start}*"]
            )
    matches = (
        selector
        for selector in candidates
        if selector.tag in ("", tag) and all(name in classes for name in selector.classes[1:])
    )
    return min(matches, default=None) if candidates else None


@lru_cache(maxsize=8192)
def reader_of(tag: str, class_attribute: str | None) -> Reader | None:
    """Pages repeat a few hundred combinations of tag and classes many times."""
    selector = first_match(tag, class_attribute)
    return selector.read if selector else None
