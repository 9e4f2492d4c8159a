"""Reads the markup of the sidebar, on the Conversation and Overview tabs."""

import re
from itertools import islice

from prscrape.readers.html.icons import RESULTS, icon_in
from prscrape.readers.html.tree import Element, text_of, xpath
from prscrape.readers.html.writer import Writer
from prscrape.readers.lines import BOUNDARY
from prscrape.readers.marks import ReviewerMarks, Section, SectionMarks

# The strings that identify each section: a class, an id, the last segment of a form's URL, or the name of a
# button's action. An `aria-label` comes last, since GitHub may reword it.
_IDENTIFIERS: dict[Section, tuple[str, ...]] = {
    "reviewers": ("review-requests", "reviewers", "pull_requests.reviewers.open", "Select reviewers"),
    "assignees": ("js-issue-assignees", "assignees", "pull_requests.assignees.open", "Select assignees"),
    "labels": ("js-issue-labels", "sidebar-labels", "labels", "pull_requests.labels.open"),
    "milestone": ("sidebar-milestone", "milestone", "pull_requests.milestone.open", "Select milestones"),
    "development": ("closing_references", "Link issues"),
    "projects": ("sidebar-projects", "projects", "Select projects"),
    "participants": ("partial-users-participants", "participation", "participants"),
}
_SECTIONS = {
    identifier: section for section, identifiers in _IDENTIFIERS.items() for identifier in identifiers
}
_ATTRIBUTES = ("id", "data-dd-action-name", "aria-label")
_LAST_SEGMENT = re.compile(r"(?:%2F|/)([a-z_-]++)(?:$|&|\?(?!partial))")
_MOST_ELEMENTS = 12  # such a string is near the top of its section, and menus may follow
_HIDDEN_PARTS = xpath(
    ".//*[contains(@class, 'sr-only') or contains(@class, 'VisuallyHidden') or @data-component='Tooltip']"
)
_HEADING_LABELS = xpath("@aria-label | h4/button/@aria-label")
_PROFILE = re.compile(r"(?:https?://[^/]++)?/(?:apps/)?([\w-]++)")


def section(out: Writer, element: Element) -> bool:
    """Start a section of the sidebar, with its name as a mark if the markup gives one."""
    out.enter(element, "sidebar")
    parts = islice(element.iter(str(element.tag), "div", "form", "span", "button"), _MOST_ELEMENTS)
    name = next(filter(None, map(_section_named_by, parts)), None) or _section_of_overview(element)
    out.add(BOUNDARY, "item").marks = SectionMarks(name) if name else None
    return True


def _section_named_by(element: Element) -> Section | None:
    """Return the section that an element's classes, attributes or URL name, or None."""
    identifiers = [
        name.partition("__")[0] for name in element.get("class", "").split()
    ]  # without React's hash
    identifiers += (element.get(name, "") for name in _ATTRIBUTES)
    identifiers += _LAST_SEGMENT.findall(element.get("action") or element.get("data-url", ""))[-1:]
    return next(filter(None, map(_SECTIONS.get, identifiers)), None)


def _section_of_overview(element: Element) -> Section | None:
    """Return the section that an `aria-label` names: `Labels`, `Manage labels` or `3 participants`."""
    words = {label.rpartition(" ")[2].lower().removesuffix("s") for label in _HEADING_LABELS(element)}
    if "issue" in words:
        return "development"
    return next((name for name in _IDENTIFIERS if name.removesuffix("s") in words), None)


def values(out: Writer, element: Element) -> bool:
    """Add the bare text in a list of labels or assignees as a placeholder. Real values are elements."""
    if out.region == "sidebar" and (element.text or "").strip():
        placeholder(out, element)
        return False
    return True


def placeholder(out: Writer, element: Element) -> bool:
    """Add the text which says that a section is empty. Outside the sidebar, the walk enters the element."""
    if out.region == "sidebar":
        out.add(text_of(element), "placeholder")
    return out.region != "sidebar"


def link(out: Writer, element: Element, href: str) -> bool:
    """Add a link to a person, a team or an issue. Return True if the walk should enter it instead."""
    text = text_of(element)
    if "/issues/" in href:
        number = text_of(next(reversed(element.findall(".//span")), element)).strip()
        is_numbered = number != text.strip() and number.endswith("#" + href.rpartition("/")[2])
        out.add_as_typed(text.rstrip().removesuffix(number) if is_numbered else text, "title", href=href)
    elif any(image.get("alt") for image in element.iter("img")):
        return True
    elif text.strip():
        out.add(text, href=href, title=element.get("title", ""))
    elif element.get("aria-label") and (profile := _PROFILE.fullmatch(href)):
        out.add(f"@{profile[1]}", "avatar", href=href)
    return False


def label(out: Writer, element: Element, href: str) -> bool:
    """Add a label with its description, which React hides inside the link."""
    hidden = _HIDDEN_PARTS(element)
    description = " ".join(map(text_of, hidden)).strip() or element.get("title", "")
    for part in hidden:
        part.clear(keep_tail=True)
    out.add_as_typed(text_of(element), "label", href=href, title=description)
    return False


def reviewer_status(out: Writer, element: Element) -> None:
    """Read the icon beside a reviewer. Its tooltip follows it, or until 2023 was its `aria-label`."""
    parent = element.getparent()
    is_awaited = RESULTS.get(icon_in(element)) == "pending"
    has_reviewed = parent is not None and parent.tag == "a"  # which leads to the reviewed changes
    out.reviewer_marks = ReviewerMarks(is_awaited) if is_awaited or has_reviewed else None
    if label := element.get("aria-label"):
        tooltip(out, label)


def labelled_icon(out: Writer, element: Element) -> bool:
    """Add an icon's `Awaiting …` label. On Overview, only that has the state of a reviewer from a team."""
    label = element.get("aria-label", "")
    if out.region == "sidebar" and label.startswith("Awaiting "):
        tooltip(out, label)
    return True


def tooltip(out: Writer, text: str) -> None:
    """Add a tooltip, which is a label's description or a reviewer's state."""
    out.add_as_typed(text, "tooltip").marks = out.reviewer_marks
    out.reviewer_marks = None
