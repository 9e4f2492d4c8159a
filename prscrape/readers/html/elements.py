"""What the walk writes for each kind of element outside a diff."""

import re

from prscrape.readers.html.embedded import read_embedded
from prscrape.readers.html.prose import title_text, to_markdown
from prscrape.readers.html.tree import Element, own_text, text_of, xpath
from prscrape.readers.html.writer import Writer
from prscrape.readers.lines import BOUNDARY, Region
from prscrape.readers.links import avatar_text, role_of_link

META_NAMES = ("og:url", "hostname")
_HEAD_PARTS = xpath(
    "title | meta[" + " or ".join(f"@name='{name}' or @property='{name}'" for name in META_NAMES) + "]"
)
_MARKDOWN_SOURCE = xpath(".//clipboard-copy[@value][normalize-space()='Copy Markdown']/@value")
_EDITED_SOURCE = xpath(".//textarea[contains(@name, 'body')]")
_ICON_LABELS = xpath(".//svg/@aria-label")
_ROW_STATE = xpath("string(.//*/@aria-label[contains(translate(., 'PR', 'pr'), ' pull request')])")
_COLOR = r"--label-r: ?(\d{1,3}); ?--label-g: ?(\d{1,3}); ?--label-b: ?(\d{1,3})|background-color: ?#(\w{6})"


def skip(out: Writer, element: Element) -> None:
    pass


def cut(out: Writer, element: Element) -> None:
    """Skipped too, but no other function looks into it, so it can go before the parse."""


# The document


def head(out: Writer, element: Element) -> bool:
    """Of its two hundred tags only a few matter. The walk goes in only if it was never closed."""
    for part in _HEAD_PARTS(element):
        (page_title if part.tag == "title" else meta)(out, part)
    return next(element.iter("div", "react-app"), None) is not None


def page_title(out: Writer, element: Element) -> None:
    out.dump.title = out.dump.title or " ".join(text_of(element).split())


def meta(out: Writer, element: Element) -> None:
    name = element.get("name") or element.get("property")
    if name == "og:url":
        out.dump.url = element.get("content", "")
    elif name == "hostname":
        out.dump.host = element.get("content", "")


def script(out: Writer, element: Element) -> None:
    if element.get("data-target") == "react-app.embeddedData":
        out.dump.embedded = read_embedded(element.text or "") or out.dump.embedded


def footer(out: Writer, element: Element) -> None:
    out.has_footer = out.has_footer or "GitHub" in text_of(element)


# Regions and items


def _enter(out: Writer, element: Element, region: Region) -> bool:
    if out.region_element is None:
        out.region, out.region_element = region, element
    return True


def header(out: Writer, element: Element) -> bool:
    return _enter(out, element, "header")


def merge_box(out: Writer, element: Element) -> bool:
    return _enter(out, element, "merge-box")


def sidebar_section(out: Writer, element: Element) -> bool:
    _enter(out, element, "sidebar")
    out.add(BOUNDARY, "item")
    return True


def load_more(out: Writer, element: Element) -> bool:
    out.dump.load_more_count += 1
    return element.tag == "form"


def thread(out: Writer, element: Element) -> bool:
    resolved = element.get("data-resolved")
    out.add(BOUNDARY, "thread").is_resolved = resolved == "true" if resolved else None
    return True


def item(out: Writer, element: Element) -> bool:
    lines = out.lines
    out.anchor, out.body = element.get("id", ""), None
    out.source = out.dump.embedded.sources.get(out.anchor)
    if not lines or lines[-1].role != "item":
        out.add(BOUNDARY, "item")
    if out.anchor.startswith("issue_"):
        lines[-1].title = _ROW_STATE(element)
    return True


# What people wrote


def body(out: Writer, element: Element) -> None:
    out.body = None
    out.set_body(to_markdown(element) if out.source is None else out.source)
    out.source = None


def edit_form(out: Writer, element: Element) -> None:
    for textarea in _EDITED_SOURCE(element):
        if (source := text_of(textarea)).strip():
            out.set_body(source)


def comment_menu(out: Writer, element: Element) -> None:
    for source in _MARKDOWN_SOURCE(element):
        out.source = source


def title(out: Writer, element: Element) -> None:
    out.add_linked(element, title_text(element), "title")


def message(out: Writer, element: Element) -> None:
    out.add_linked(element, text_of(element), "message")


def check_name(out: Writer, element: Element) -> None:
    out.add_linked(element, text_of(element), "name")


def code(out: Writer, element: Element) -> None:
    """A commit's subject and its id are both links in <code>. Only the subject has a title."""
    text = text_of(element)
    if len(element) and element[0].tag == "a" and (element[0].get("title") or len(text.split()) > 1):
        title(out, element)
    else:
        out.add_linked(element, text)


def label(out: Writer, element: Element) -> None:
    color = ""
    if style := re.search(_COLOR, element.get("style", "")):
        color = style[4] or "".join(f"{int(part):02x}" for part in style.groups()[:3])
    name = element.get("data-name") or text_of(element)
    out.add(name, "label", title=element.get("title", "")).color = color.lower()


def branch(out: Writer, element: Element) -> None:
    out.add_linked(element, ":".join(part.strip() for part in text_of(element).split(":")))


def tooltip(out: Writer, element: Element) -> None:
    """In the sidebar a tooltip is a label's description or a reviewer's state; in the header, a branch."""
    if out.region in ("sidebar", "header"):
        out.add(own_text(element), "tooltip" if out.region == "sidebar" else "")


# GitHub's own words


def time(out: Writer, element: Element) -> None:
    exact = element.get("datetime", "")
    href = next(element.iterancestors("a"), element).get("href", "")
    out.add(own_text(element).strip() or exact, "time", href=href or "#" + out.anchor).timestamp = exact


def avatar(out: Writer, element: Element) -> None:
    alt = element.get("alt", "")
    # Someone with no account has an avatar too, but neither an @ nor a link.
    is_linked = next(element.iterancestors("a"), None) is not None
    if alt.startswith("@") or (alt and is_linked and "avatar" in element.get("class", "").lower()):
        out.add_linked(element, avatar_text(alt), "avatar")


def badge(out: Writer, element: Element) -> None:
    if out.region == "header" and element.get("reviewable_state") == "ready":
        out.dump.is_ready_for_review = True
    out.add(text_of(element))


def fragment(out: Writer, element: Element) -> bool:
    """A placeholder for what was not loaded. That of the tab bar already holds most of it."""
    return element.get("src", "").endswith(("/tabs", "%2Ftabs"))


def counter(out: Writer, element: Element) -> None:
    exact, rounded = element.get("title", ""), text_of(element)
    out.add(exact if exact[:1].isdigit() and rounded.strip() else rounded)


def check_icon(out: Writer, element: Element) -> None:
    for result in _ICON_LABELS(element)[-1:]:
        out.add(result)


def suite(out: Writer, element: Element) -> None:
    name, *details = [text.strip() for text in element.itertext() if text.strip()] or [""]
    out.add(name, "suite")
    out.add(next((text for text in details if text.startswith("on:")), ""))


def heading(out: Writer, element: Element) -> None:
    out.add_linked(element, text_of(element), "heading")


def link(out: Writer, element: Element) -> bool:
    href = element.get("href", "")
    role = "title" if out.region == "sidebar" and "/issues/" in href else role_of_link(href)
    if len(element) and not role:
        return True
    out.add(text_of(element), role, href=href, title=element.get("title", ""))
    return False
