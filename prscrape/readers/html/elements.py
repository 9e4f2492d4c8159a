"""Reads the general elements of a page: metadata, items, bodies, times, avatars and links."""

import re
from itertools import islice

from prscrape.readers.html import sidebar
from prscrape.readers.html.embedded import read_embedded
from prscrape.readers.html.icons import VERDICTS, icon_in
from prscrape.readers.html.prose import title_text, to_markdown
from prscrape.readers.html.stray import rejoin
from prscrape.readers.html.tree import Element, link_around, own_text, text_of, xpath
from prscrape.readers.html.writer import Writer, as_typed
from prscrape.readers.lines import BOUNDARY
from prscrape.readers.links import avatar_text, role_of_link

META_NAMES = ("og:url", "hostname", "hovercard-subject-tag")
_METADATA_PARTS = xpath(
    "title | meta[" + " or ".join(f"@name='{name}' or @property='{name}'" for name in META_NAMES) + "]"
)
_MARKDOWN_SOURCE = xpath(".//clipboard-copy[@value][normalize-space()='Copy Markdown']/@value")
_EDITED_SOURCE = xpath(".//textarea[contains(@name, 'body')]")
_COLOURED = ("success", "danger", "green", "red")
_PROFILE = re.compile(r"(?:https?://[^/]++)?/([\w-]++)")
_COMMIT_OF_A_PULL = re.compile(r"/pull/\d++/(?:files|changes|commits)/[0-9a-f.]++$")
_MOST_TABS = 5
_COLOR = r"--label-r: ?(\d{1,3}); ?--label-g: ?(\d{1,3}); ?--label-b: ?(\d{1,3})|background-color: ?#(\w{6})"


def skip(out: Writer, element: Element) -> None:
    """Ignore an element and its content."""


def cut(out: Writer, element: Element) -> None:
    """Ignore an element as `skip` does. No other function reads it, so `trim.py` may remove it unparsed."""


# The document


def metadata(out: Writer, element: Element) -> bool:
    """Read the few tags of `<head>` that matter. The walk enters it only if it was never closed."""
    for part in _METADATA_PARTS(element):
        (page_title if part.tag == "title" else meta)(out, part)
    return next(element.iter("div", "react-app"), None) is not None


def page_title(out: Writer, element: Element) -> None:
    """Record the title of the browser's tab. The first one wins."""
    out.dump.title = out.dump.title or as_typed(text_of(element))


def meta(out: Writer, element: Element) -> None:
    """Record the URL, the host or the database id from a `<meta>` tag."""
    name = element.get("name") or element.get("property")
    if name == "og:url":
        out.dump.url = element.get("content", "")
    elif name == "hostname":
        out.dump.host = element.get("content", "")
    elif name == "hovercard-subject-tag":
        out.dump.database_id = element.get("content", "").partition("pull_request:")[2]


def script(out: Writer, element: Element) -> None:
    """Record the facts in a React page's embedded JSON, and ignore any other script."""
    if element.get("data-target") == "react-app.embeddedData":
        out.dump.embedded = read_embedded(element.text or "") or out.dump.embedded


def react_app(out: Writer, element: Element) -> bool:
    """Record the path at which a React page was requested."""
    if address := element.get("initial-path"):
        out.dump.addresses.append(address)
    return True


def footer(out: Writer, element: Element) -> None:
    """Record that the page reaches GitHub's footer."""
    out.has_footer = out.has_footer or "GitHub" in text_of(element)


# Regions and items


def tab(out: Writer, element: Element) -> bool:
    """Enter only the open tab. Until 2016 one document held the Conversation, Commits and Files tabs."""
    tabs = (
        element,
        *islice(element.itersiblings(), _MOST_TABS),
        *islice(element.itersiblings(preceding=True), _MOST_TABS),
    )
    return next((tab for tab in tabs if "is-visible" in tab.get("class", "")), element) is element


def merge_box(out: Writer, element: Element) -> bool:
    """Start the region of the merge box."""
    return out.enter(element, "merge-box")


def load_more(out: Writer, element: Element) -> bool:
    """Count a placeholder for items that were not loaded. Only a button's text is read."""
    out.dump.load_more_count += 1
    return element.tag == "form"


def item(out: Writer, element: Element) -> bool:
    """Start a timeline item or a comment, and reset what the writer knew of the previous one."""
    lines = out.lines
    out.anchor, out.body, out.commit_icon = element.get("id", ""), None, None
    out.can_push, out.item_icon = None, ""
    if "discussion-item" in (classes := element.get("class", "")):  # until 2019
        out.anchor = out.anchor or (element[0].get("id", "") if len(element) else "")
        out.can_push = "is-writer" in classes or None
        out.has_colours |= bool(out.can_push)
    out.item_ids.add(out.anchor)
    out.source = out.dump.embedded.sources.get(out.anchor)
    if not lines or lines[-1].role != "item":
        out.add(BOUNDARY, "item")
    out.last_item = element, len(lines) - 1
    return True


def review_mark(out: Writer, element: Element) -> None:
    """Record an item's icon and, for a verdict, whether the reviewer has write access.

    The icon is green or red if they have, and grey if not.
    """
    classes = element.get("class", "")
    out.has_colours |= "bg-" in classes or "write access" in element.get("aria-label", "")
    item_icon(out, element)
    if out.item_icon in VERDICTS:
        out.can_push = any(colour in classes for colour in _COLOURED)


def item_icon(out: Writer, element: Element) -> None:
    """Record the name of the icon beside an item."""
    out.item_icon = icon_in(element)


# What people wrote


def body(out: Writer, element: Element) -> None:
    """Add a comment's body: its Markdown source if the page has that, or else its HTML as Markdown."""
    out.body = None
    rejoin(element, lambda: out.has_stray_tags)
    out.set_body(to_markdown(element) if out.source is None else out.source)
    out.source = None


def edit_form(out: Writer, element: Element) -> None:
    """Replace the comment's body with the Markdown source in its edit form."""
    for textarea in _EDITED_SOURCE(element):
        if (source := text_of(textarea)).strip():
            out.set_body(source)


def comment_menu(out: Writer, element: Element) -> None:
    """Remember the source in the menu's "Copy Markdown" entry, for the body that follows."""
    for source in _MARKDOWN_SOURCE(element):
        out.source = source


def title(out: Writer, element: Element) -> None:
    """Add the title of a pull request, an issue or a commit."""
    out.add_linked(element, title_text(element), "title")


def message(out: Writer, element: Element) -> None:
    """Add the part of a commit message below its subject."""
    out.add_linked(element, text_of(element), "message")


def label(out: Writer, element: Element) -> None:
    """Add a label with its colour and description."""
    color = ""
    if style := re.search(_COLOR, element.get("style", "")):
        color = style[4] or "".join(f"{int(part):02x}" for part in style.groups()[:3])
    name = element.get("data-name") or text_of(element)
    out.add_as_typed(name, "label", title=element.get("title", "")).color = color.lower()


def tooltip(out: Writer, element: Element) -> None:
    """Add a tooltip in the sidebar or the header, and ignore any other.

    In the sidebar it is a label's description or a reviewer's state. In the header it is a branch.
    """
    if out.region == "sidebar":
        sidebar.tooltip(out, own_text(element))
    elif out.region == "header":
        out.add_as_typed(own_text(element))


# GitHub's own words


def time(out: Writer, element: Element) -> None:
    """Add a time with its exact timestamp, linked to the item that it belongs to."""
    exact = element.get("datetime", "")
    href = link_around(element).get("href", "")
    line = out.add(own_text(element).strip() or exact, "time", href=href or "#" + out.anchor)
    line.timestamp, line.number_in_file = exact, out.commented_line
    if out.can_push is not None and "#pullrequestreview-" in href:
        out.dump.can_push[href.partition("#")[2]] = out.can_push


def avatar(out: Writer, element: Element) -> None:
    """Add an image as `@login` if it is an avatar, and ignore any other."""
    alt = element.get("alt", "")
    if _is_only_the_committer(element, alt.removeprefix("@")):
        return
    # Someone with no account has an avatar too, but neither an @ nor a link.
    if alt.startswith("@"):
        out.add_linked(element, avatar_text(alt), "avatar")
    elif alt and "avatar" in element.get("class", "").lower():
        link = next(element.iterancestors("a"), None)
        if link is not None:
            profile = _PROFILE.fullmatch(link.get("href", ""))  # until 2015 `alt` was the full name
            out.add_linked(element, avatar_text(profile[1] if profile else alt), "avatar")


def _is_only_the_committer(image: Element, name: str) -> bool:
    """Decide whether an avatar is only the committer's, like bo's in `ada and bo (non-author committer)`."""
    for around in islice(image.iterancestors(), 2):
        people, mark, _ = around.get("aria-label", "").partition(" (non-author committer)")
        if mark:
            return people.removesuffix("[bot]").endswith(f" {name.removesuffix('[bot]')}")
    return False


def fragment(out: Writer, element: Element) -> bool:
    """Skip a placeholder for unloaded content, except the tab bar's, which has most of its text."""
    return element.get("src", "").endswith(("/tabs", "%2Ftabs"))


def counter(out: Writer, element: Element) -> None:
    """Add the number in a counter."""
    out.add(exact_count(element))


def exact_count(counter: Element) -> str:
    """Return a counter's exact number from its `title`, or else its text, which may be rounded: `1.3k`."""
    exact, rounded = counter.get("title", ""), text_of(counter)
    return exact if exact[:1].isdigit() and rounded.strip() else rounded


def heading(out: Writer, element: Element) -> None:
    """Add a heading of the merge box."""
    out.add_linked(element, text_of(element), "heading")


def link(out: Writer, element: Element) -> bool:
    """Add a link as one line with its URL. The walk enters one that only wraps other elements."""
    href = element.get("href", "")
    role = role_of_link(href)
    if out.region == "sidebar" and role == "label":
        return sidebar.label(out, element, href)
    if out.region == "sidebar" and not role and "/pull/" not in href:
        return sidebar.link(out, element, href)
    is_a_name = out.region == "header" and len(element) == 1 and element[0].tag == "img"  # beside an avatar
    if len(element) and not role and not is_a_name and not _needs_its_address(element, href):
        return True
    add = out.add_as_typed if role else out.add
    add(text_of(element), role, href=href, title=element.get("title", ""))
    return False


def _needs_its_address(link: Element, href: str) -> bool:
    """Decide whether a link with nested elements is a login, a commit's id or a review's button."""
    if "/pull/" not in href:
        return len(link) == 1 and link[0].text == href[1:]
    commit = _COMMIT_OF_A_PULL.search(href)
    return bool(commit) and ("/commits/" not in href or href[-40:-33] == text_of(link).strip())
