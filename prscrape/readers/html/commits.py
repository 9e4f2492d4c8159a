"""Reads the markup of a commit's row, in the timeline and on the Commits tab."""

from prscrape.readers.html import check_markup, elements
from prscrape.readers.html.icons import first_result
from prscrape.readers.html.tree import Element, text_of, xpath
from prscrape.readers.html.writer import Writer

_MESSAGE = xpath(".//*[contains(@class, 'commit-desc')]")
_SUBJECT = xpath(".//*[contains(@class, 'commit-title')]")
_STATUSES = xpath("descendant-or-self::*[contains(@class, '-build-statuses') or contains(@class, '-ci-')]")
_ID_BESIDE = xpath("string((ancestor::*[position() < 6][.//code][1]//code)[last()])")


def row(out: Writer, element: Element) -> bool:
    """Start a commit's row from before 2019, and move its message to where later layouts have it.

    That is after the id, or on the Commits tab after the subject.
    """
    if messages := _MESSAGE(element):
        message = messages[0]
        subject = next(iter(_SUBJECT(element)), None)
        if subject is None:
            element.append(message)
        elif message not in (subject, *subject.iterancestors()):
            subject.addnext(message)
    return elements.item(out, element)


def status(out: Writer, element: Element) -> None:
    """Record the icon of a commit's checks, which stands before its id, and the list that the icon opens."""
    icons = _STATUSES(element)
    if listed := check_markup.status_list(element):
        icons = element.findall(".//summary")  # any other icon is that of one check
        if oid := _ID_BESIDE(element).strip():
            out.dump.status_lists[oid] = listed
    out.commit_icon = first_result(icons)


def code(out: Writer, element: Element) -> None:
    """Add a `<code>` element: a commit's subject or its id. Only a subject's link has a title."""
    text = text_of(element)
    if len(element) and element[0].tag == "a" and (element[0].get("title") or len(text.split()) > 1):
        return elements.title(out, element)
    if out.commit_icon and text.strip():
        out.dump.commit_checks[text.strip()], out.commit_icon = out.commit_icon, None
    return out.add_linked(element, " ".join(text.split()))


def react_subject(out: Writer, heading: Element) -> bool:
    """Add a commit's subject on React's Commits tab. Other headings have the same class, but no link."""
    if heading.find(".//a") is None:
        return True
    elements.title(out, heading)
    return False
