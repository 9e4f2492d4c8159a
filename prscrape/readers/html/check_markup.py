"""What the walk writes for checks: on their tab, in the merge box, and under the event of the merge."""

from prscrape.readers.html.icons import RESULTS, icon_in
from prscrape.readers.html.tree import Element, text_of, xpath
from prscrape.readers.html.writer import Writer
from prscrape.readers.marks import CheckMarks

_ICON_LABELS = xpath(".//svg/@aria-label")
_DETAILS_LINK = xpath("string(.//a[normalize-space()='Details']/@href)")
_IS_REQUIRED = xpath("boolean(.//span[normalize-space()='Required'])")
# The merge box lists its reviewers in rows of the same markup.
_ABOUT_A_REVIEW = (
    "approved these",
    "requested changes",
    "was requested",
    "left review",
    "reviewed",
    "suggested",
)


def name(out: Writer, element: Element) -> None:
    out.add_linked(element, text_of(element), "name")


def icon(out: Writer, element: Element) -> None:
    for result in _ICON_LABELS(element)[-1:]:
        out.add(result if result.startswith("This ") else f"This check {result.lower().strip(': ')}")


def suite(out: Writer, element: Element) -> None:
    heading, *details = [text.strip() for text in element.itertext() if text.strip()] or [""]
    out.add(heading, "suite")
    out.add(next((text for text in details if text.startswith("on:")), ""))


def row(out: Writer, element: Element) -> bool:
    """An icon, the name in bold with its status beside it, and a link. Other boxes have other rows."""
    bold = element.find(".//strong")
    if bold is None or not (out.region == "merge-box" or out.anchor.startswith("event-")):
        return True
    beside = (
        bold.tail or "",
        *(text_of(inline) + (inline.tail or "") for inline in bold.itersiblings("span")),
    )
    check, status = " ".join(text_of(bold).split()), " ".join("".join(beside).split())
    if "review-item" in element.get("class", "") or status.startswith(_ABOUT_A_REVIEW):
        out.dump.read_only_reviewers += [check] if "read-only" in text_of(element) else []
    else:
        marks = CheckMarks(check, status, RESULTS.get(icon_in(element)), _IS_REQUIRED(element))
        out.add(f"{check} {status}", "check", href=_DETAILS_LINK(element)).marks = marks
    return False
