"""Reads the markup of checks: on the Checks tab, in the merge box, and under the merge event."""

from prscrape.readers.html.icons import RESULTS, icon_in
from prscrape.readers.html.tree import Element, link_of, text_of, xpath
from prscrape.readers.html.writer import Writer
from prscrape.readers.lines import Line, StatusList
from prscrape.readers.marks import CheckMarks

_ICON_LABELS = xpath(".//svg/@aria-label")
_DETAILS_LINK = xpath("string(.//a[normalize-space()='Details']/@href)")
_IS_REQUIRED = xpath("boolean(.//span[normalize-space()='Required'])")
_LISTED_CHECKS = xpath(".//*[contains(concat(@class, ' '), 'merge-status-item ')]")
_LIST_SUMMARY = xpath(
    "string(.//*[contains(@class, 'status-meta')][not(ancestor::*[contains(@class, 'merge-status-item')])])"
)
_REACT_NAME = xpath(".//h4[contains(@class, 'titleHeader') or a/@data-action='view_check_details']")
_IS_AMONG_CHECKS = xpath("boolean(ancestor::*[@aria-label='Checks'])")
_GROUP = xpath("string(ancestor::*[@role='group'][1]/@aria-label)")
_HAS_REQUIRED_LABEL = xpath("boolean(*[not(.//h4)]/descendant-or-self::*[normalize-space()='Required'])")
_CARD_TALLY = xpath("string(.//*/@aria-label[contains(., ' of ')][contains(., ' check')])")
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
    """Add a check's name."""
    out.add_linked(element, text_of(element), "name")


def icon(out: Writer, element: Element) -> None:
    """Add the label of a check's icon as a sentence, such as `This job failed`."""
    if labels := _ICON_LABELS(element):
        result = labels[-1]
        out.add(result if result.startswith("This ") else f"This check {result.lower().strip(': ')}")


def suite(out: Writer, element: Element) -> None:
    """Add the heading of a group of checks, and its trigger, such as `on: push`."""
    heading, *details = [text.strip() for text in element.itertext() if text.strip()] or [""]
    out.add(heading, "suite")
    out.add(next((text for text in details if text.startswith("on:")), ""))


def row(out: Writer, element: Element) -> bool:
    """Add a check from its classic row: an icon, the name in bold, the status and a link.

    Only rows in the merge box or under an event are checks. A reviewer's row has the same markup, and is read
    only for whether the reviewer has read-only access.
    """
    bold = element.find(".//strong")
    if bold is None or not (out.region == "merge-box" or out.anchor.startswith("event-")):
        return True
    marks = _marks(element, bold)
    if "review-item" in element.get("class", "") or marks.status.startswith(_ABOUT_A_REVIEW):
        if "read-only" in text_of(element):
            out.dump.read_only_reviewers.append(marks.name)
    else:
        out.add(f"{marks.name} {marks.status}", "check", href=_DETAILS_LINK(element)).marks = marks
    return False


def status_list(pop_up: Element) -> StatusList | None:
    """Return the checks in a commit's pop-up, or None if it was not loaded. They are not added as lines."""
    rows = []
    for element in _LISTED_CHECKS(pop_up):
        bold = element.find(".//strong")
        rows.append(Line(0, "", href=_DETAILS_LINK(element)))
        rows[-1].marks = CheckMarks() if bold is None else _marks(element, bold)
    if not rows:
        return None
    return StatusList(rows, sum(int(word[:9]) for word in _LIST_SUMMARY(pop_up).split() if word.isdecimal()))


def _marks(row: Element, bold: Element) -> CheckMarks:
    """Return the marks of a check's classic row, in which `bold` is the name."""
    inlines = (text_of(inline) + (inline.tail or "") for inline in bold.itersiblings("span"))
    status = " ".join("".join((bold.tail or "", *inlines)).split())
    return CheckMarks(" ".join(text_of(bold).split()), status, RESULTS.get(icon_in(row)), _IS_REQUIRED(row))


def react_row(out: Writer, element: Element) -> bool:
    """Add a check from its React row, in the merge box or on Overview. The walk enters any other row."""
    heading = next(iter(_REACT_NAME(element)), None)
    if heading is None or not (out.region == "merge-box" or _IS_AMONG_CHECKS(element)):
        return True
    out.enter(element, "merge-box")
    out.last_item = element, len(out.lines)
    times = [time for beside in heading.itersiblings() for time in beside.iter("relative-time")]
    started_or_ended = times[0].get("datetime", "") if times else ""
    for time in times:
        time.clear(keep_tail=True)
    check = " ".join(text_of(heading).split())
    status = " ".join(" ".join(map(text_of, heading.itersiblings())).split())
    line = out.add(f"{check} {status}", "check", href=link_of(heading).get("href", ""))
    line.timestamp = started_or_ended
    icon = RESULTS.get(icon_in(element))
    line.marks = CheckMarks(check, status, icon, _HAS_REQUIRED_LABEL(element), _GROUP(element))
    return False


def status_card(out: Writer, element: Element) -> None:
    """Add Overview's summary of the checks, from a hidden label: `2 of 3 checks successful or skipped. …`."""
    tally, stop, kinds = _CARD_TALLY(element).partition(". ")
    if tally:
        out.enter(element, "merge-box")
        out.add(tally + stop, "heading")
        out.add(kinds)
