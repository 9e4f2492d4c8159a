"""Reads the markup of the header: the pull request's state, its branches and its tabs."""

import re

from prscrape.model import Tab
from prscrape.readers.html.elements import exact_count
from prscrape.readers.html.tree import Element, text_of, xpath
from prscrape.readers.html.writer import Writer, as_typed
from prscrape.readers.marks import StateMarks, StateName, TabMarks

# The state that a badge's `data-status`, or one of its classes, stands for.
_STATES: dict[str, StateName] = {
    **dict.fromkeys(("pullOpened", "State--open", "State--green", "state-open"), "Open"),
    **dict.fromkeys(("pullMerged", "State--merged", "State--purple", "state-merged"), "Merged"),
    **dict.fromkeys(("pullClosed", "State--closed", "State--red", "state-closed"), "Closed"),
    **dict.fromkeys(("draft", "State--draft"), "Draft"),
    "pullQueued": "Queued",
}
_TAB_ADDRESS = re.compile(r"/pull/\d++(?:/(commits|checks|files|changes))?/?$")
_TABS: dict[str | None, Tab] = {
    None: "conversation",
    "commits": "commits",
    "checks": "checks",
    "files": "files",
    "changes": "files",
}
_COUNTERS = xpath(".//span[contains(@class, 'ounter') or @data-component='CounterLabel']")


def region(out: Writer, element: Element) -> bool:
    """Start the region of the header, and record the pull request's GraphQL id."""
    out.dump.node_id = out.dump.node_id or element.get("data-gid", "")
    return out.enter(element, "header")


def state(out: Writer, element: Element) -> None:
    """Add a state badge. Outside the header it is about another issue or pull request, and gets no marks."""
    line = out.add(text_of(element))
    if out.region != "header":
        return
    identifiers = (element.get("data-status", ""), *element.get("class", "").split())
    name = next(filter(None, map(_STATES.get, identifiers)), None)
    readiness = element.get("reviewable_state")
    if readiness == "draft" and name in (None, "Open"):
        name = "Draft"
    if readiness in ("draft", "ready"):
        out.dump.is_draft = readiness == "draft"
    line.marks = StateMarks(name) if name else None


def branch(out: Writer, element: Element) -> None:
    """Add a branch as `owner:name` or `name`. Only in the header does it get the role `branch`."""
    name = ":".join(as_typed(part) for part in text_of(element).split(":"))
    out.add_linked(element, name, "branch" if out.region == "header" else "")


def tab_bar(out: Writer, element: Element) -> bool:
    """Add a line for each tab, if these are a pull request's tabs."""
    if out.region != "header" and "tabnav-tabs" not in element.get("class", ""):
        return True
    addresses = ((link, _TAB_ADDRESS.search(link.get("href", ""))) for link in element.iter("a"))
    links = {_TABS[address[1]]: link for link, address in addresses if address}
    if not links.keys() >= {"conversation", "commits", "files"}:
        return True
    for tab, link in links.items():
        name = next((text for text in link.itertext() if text.strip()), "")
        counter = next(map(exact_count, _COUNTERS(link)), "").strip()
        is_current = link.get("aria-current") == "page" or "selected" in link.get("class", "").split()
        out.add(name, href=link.get("href", "")).marks = TabMarks(tab, counter, is_current)
    return False
