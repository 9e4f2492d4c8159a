"""What the walk writes for each kind of element outside a diff."""

import re
from collections.abc import Callable

from prscrape.readers.html import selectors
from prscrape.readers.html.embedded import read_embedded
from prscrape.readers.html.prose import title_text, to_markdown
from prscrape.readers.html.sheet import Sheet
from prscrape.readers.html.tree import Element, own_text, text_of
from prscrape.readers.lines import BOUNDARY, Region, Role
from prscrape.readers.links import avatar_text, role_of_link

_COLOR = r"--label-r: ?(\d{1,3}); ?--label-g: ?(\d{1,3}); ?--label-b: ?(\d{1,3})|background-color: ?#(\w{6})"


# The document


def head(sheet: Sheet, element: Element) -> bool:
    """A head is some two hundred tags, of which three matter. One that holds more was never closed."""
    for part in selectors.HEAD_PARTS(element):
        (page_title if part.tag == "title" else meta)(sheet, part)
    return next(element.iter("div", "react-app"), None) is not None


def page_title(sheet: Sheet, element: Element) -> None:
    sheet.dump.title = sheet.dump.title or " ".join(text_of(element).split())


def meta(sheet: Sheet, element: Element) -> None:
    name = element.get("name") or element.get("property")
    if name == "og:url":
        sheet.dump.url = element.get("content", "")
    elif name == "hostname":
        sheet.dump.host = element.get("content", "")


def script(sheet: Sheet, element: Element) -> None:
    if element.get("data-target") == selectors.EMBEDDED_DATA:
        sheet.dump.embedded = read_embedded(element.text or "") or sheet.dump.embedded


def footer(sheet: Sheet, element: Element) -> None:
    sheet.has_footer = sheet.has_footer or "GitHub" in text_of(element)


# Regions and items


def region(name: Region) -> Callable[[Sheet, Element], bool]:
    def enter(sheet: Sheet, element: Element) -> bool:
        if sheet.region_element is None:
            sheet.region, sheet.region_element = name, element
        return True

    return enter


def sidebar_section(sheet: Sheet, element: Element) -> bool:
    region("sidebar")(sheet, element)
    sheet.add(BOUNDARY, "item")
    return True


def load_more(sheet: Sheet, element: Element) -> bool:
    sheet.dump.load_more_count += 1
    return element.tag == "form"


def thread(sheet: Sheet, element: Element) -> bool:
    resolved = element.get("data-resolved")
    sheet.add(BOUNDARY, "thread").is_resolved = resolved == "true" if resolved else None
    return True


def item(sheet: Sheet, element: Element) -> bool:
    lines = sheet.dump.lines
    sheet.anchor, sheet.body = element.get("id", ""), None
    sheet.source = sheet.dump.embedded.sources.get(sheet.anchor)
    if not lines or lines[-1].role != "item":
        sheet.add(BOUNDARY, "item")
    if sheet.anchor.startswith(selectors.LIST_ROW_ID):
        lines[-1].title = selectors.ROW_STATE(element)
    return True


# What people wrote


def body(sheet: Sheet, element: Element) -> None:
    sheet.body = None
    sheet.set_body(to_markdown(element) if sheet.source is None else sheet.source)
    sheet.source = None


def edit_form(sheet: Sheet, element: Element) -> None:
    for textarea in selectors.EDITED_SOURCE(element):
        if (source := text_of(textarea)).strip():
            sheet.set_body(source)


def comment_menu(sheet: Sheet, element: Element) -> None:
    for source in selectors.MARKDOWN_SOURCE(element):
        sheet.source = source


def title(sheet: Sheet, element: Element) -> None:
    sheet.add_linked(element, title_text(element), "title")


def linked_text(role: Role) -> Callable[[Sheet, Element], None]:
    return lambda sheet, element: sheet.add_linked(element, text_of(element), role)


def code(sheet: Sheet, element: Element) -> None:
    """A commit's subject and its id are both links in <code>. Only the subject has a title."""
    text = text_of(element)
    if len(element) and element[0].tag == "a" and (element[0].get("title") or len(text.split()) > 1):
        title(sheet, element)
    else:
        sheet.add_linked(element, text)


def label(sheet: Sheet, element: Element) -> None:
    color = ""
    if style := re.search(_COLOR, element.get("style", "")):
        color = style[4] or "".join(f"{int(part):02x}" for part in style.groups()[:3])
    name = element.get("data-name") or text_of(element)
    sheet.add(name, "label", title=element.get("title", "")).color = color.lower()


def branch(sheet: Sheet, element: Element) -> None:
    sheet.add_linked(element, ":".join(part.strip() for part in text_of(element).split(":")))


def tooltip(sheet: Sheet, element: Element) -> None:
    """In the sidebar a tooltip is a label's description or a reviewer's state; in the header, a branch."""
    if sheet.region in ("sidebar", "header"):
        sheet.add(own_text(element), "tooltip" if sheet.region == "sidebar" else "")


# GitHub's own words


def time(sheet: Sheet, element: Element) -> None:
    exact = element.get("datetime", "")
    href = next(element.iterancestors("a"), element).get("href", "")
    sheet.add(own_text(element).strip() or exact, "time", href=href or "#" + sheet.anchor).timestamp = exact


def avatar(sheet: Sheet, element: Element) -> None:
    alt = element.get("alt", "")
    # Someone with no account has an avatar too, but neither an @ nor a link.
    is_linked = next(element.iterancestors("a"), None) is not None
    if alt.startswith("@") or (alt and is_linked and "avatar" in element.get("class", "").lower()):
        sheet.add_linked(element, avatar_text(alt), "avatar")


def badge(sheet: Sheet, element: Element) -> None:
    if sheet.region == "header" and element.get("reviewable_state") == "ready":
        sheet.dump.is_ready_for_review = True
    sheet.add(text_of(element))


def fragment(sheet: Sheet, element: Element) -> bool:
    """A placeholder for what was not loaded. That of the tab bar already holds most of it."""
    return element.get("src", "").endswith(("/tabs", "%2Ftabs"))


def counter(sheet: Sheet, element: Element) -> None:
    exact, rounded = element.get("title", ""), text_of(element)
    sheet.add(exact if exact[:1].isdigit() and rounded.strip() else rounded)


def check_icon(sheet: Sheet, element: Element) -> None:
    for result in selectors.ICON_LABELS(element)[-1:]:
        sheet.add(result)


def suite(sheet: Sheet, element: Element) -> None:
    name, *details = [text.strip() for text in element.itertext() if text.strip()] or [""]
    sheet.add(name, "suite")
    sheet.add(next((text for text in details if text.startswith("on:")), ""))


def link(sheet: Sheet, element: Element) -> bool:
    href = element.get("href", "")
    role = "title" if sheet.region == "sidebar" and "/issues/" in href else role_of_link(href)
    if len(element) and not role:
        return True
    sheet.add(text_of(element), role, href=href, title=element.get("title", ""))
    return False
