"""The few icons that state a fact. `trim.py` cuts all others out."""

from prscrape.model import ChangeType
from prscrape.readers.html.tree import Element
from prscrape.readers.marks import Icon

RESULTS: dict[str, Icon] = {
    **dict.fromkeys(("check", "check-circle-fill"), "success"),
    **dict.fromkeys(("x", "x-circle-fill"), "failure"),
    **dict.fromkeys(("dot-fill", "primitive-dot"), "pending"),
    **dict.fromkeys(("square-fill", "primitive-square"), "neutral"),
    "skip": "skipped",
    "stop": "cancelled",
}
CHANGES: dict[str, ChangeType] = {
    **dict.fromkeys(("diff-added", "file-added"), "ADDED"),
    **dict.fromkeys(("diff-removed", "file-removed"), "DELETED"),
    **dict.fromkeys(("diff-renamed", "file-moved"), "RENAMED"),
    **dict.fromkeys(("diff-modified", "file-diff"), "MODIFIED"),
}
NO_NEWLINE = ("no-newline", "no-entry")
VERDICTS = ("check", "file-diff")  # of a review that approves, and of one that asks for changes
ITEMS = (*VERDICTS, "x", "eye", "git-merge")  # also of an old change request, any other review and a merge
NAMES = frozenset((*ITEMS, "sort-asc", *RESULTS, *CHANGES, *NO_NEWLINE))


def first_result(elements: list[Element]) -> Icon | None:
    """Return the result of checks that the icon in the first of these elements shows, or None."""
    return RESULTS.get(icon_in(elements[0])) if elements else None


def icon_in(element: Element) -> str:
    """Return the name of the first icon in an element that is in `NAMES`, or ""."""
    for icon in element.iter("svg", "span"):  # a `span` until 2016
        name = icon.get("class", "").partition("octicon-")[2].partition(" ")[0]
        if name in NAMES:
            return name
    return ""
