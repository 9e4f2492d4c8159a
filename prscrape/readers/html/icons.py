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


def icon_in(element: Element) -> str:
    """The name of the first such icon in an element, or "". Until 2016 an icon was a `span`."""
    for icon in element.iter("svg", "span"):
        name = icon.get("class", "").partition("octicon-")[2].partition(" ")[0]
        if name in NAMES:
            return name
    return ""
