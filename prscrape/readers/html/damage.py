"""Notices when broken markup has hidden part of a page from the walk. No parser reports that."""

from prscrape.readers.html import selectors
from prscrape.readers.html.sheet import Sheet
from prscrape.readers.html.tree import Element

_MOST_LOOKED_UP = 50


def is_closed(page: bytes) -> bool:
    return b"</html>" in page[-4096:].lower()


def lost_items(markup: bytes, original: bytes, root: Element, sheet: Sheet) -> bool:
    """Whether the bytes have a comment, a review or a footer that the walk did not come to."""
    if not sheet.has_footer and selectors.FOOTER_TAG in original[:-2000]:
        return True
    seen = {line.anchor for line in sheet.dump.lines if line.role == "time"}
    tags = selectors.REMARK_ID.finditer(markup)
    unseen = {
        name for tag in tags if (name := tag[1].decode()) not in seen and _is_in_a_tag(markup, tag.start())
    }
    if len(unseen) > _MOST_LOOKED_UP:
        unseen = set(sorted(unseen)[:_MOST_LOOKED_UP])
    return any(_is_lost(selectors.BY_ID(root, id=name), original) for name in unseen)


def _is_in_a_tag(markup: bytes, offset: int) -> bool:
    before = markup[max(offset - 1000, 0) : offset]
    return before.rfind(b"<") > before.rfind(b">")


def _is_lost(elements: list[Element], original: bytes) -> bool:
    """An item may have no time because it was not loaded. But then nothing around it is passed over."""
    if not elements:
        return is_closed(original)  # or else the page was only cut inside this tag
    groups = {selectors.group_of(str(above.tag), above.get("class")) for above in elements[0].iterancestors()}
    # Inside a comment such markup is only an imitation, unless the comment was never closed.
    is_swallowed = "body" in groups and original.count(b"<div") != original.count(b"</div")
    return is_swallowed or (
        "body" not in groups and not groups.isdisjoint(("skip", "code", "message", "title"))
    )
