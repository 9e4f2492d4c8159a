"""Handles damaged HTML: a page that is cut off, or broken markup that hides part of the page.

A `<template>` that is never closed, for example, hides everything after it.
"""

import re
from collections.abc import Iterator

from prscrape.readers.html import commits, elements
from prscrape.readers.html.matching import first_match
from prscrape.readers.html.tree import Element, ends_the_page, xpath
from prscrape.readers.html.writer import Writer

FOOTER_TAG = b'<footer class="footer'
_REMARK_IDS = (b'id="issuecomment-', b'id="pullrequestreview-')
_ID = re.compile(rb'id="([a-z]++-\d++)"')
_BY_ID = xpath("/descendant::*[@id=$id][1]")
_WRITTEN = ("body", "message")
_MOST_LOOKED_UP = 50
_COMMENTS = rb"(?s:\s*+<!--.*?-->)*+"
_FIRST_TAG, _LAST_TAG = _COMMENTS + rb"\s*+<([\w-]++)", rb"</([\w-]++)\s*+>" + _COMMENTS + rb"\Z"
_STARTS_A_DOCUMENT = (b"html", b"head", b"body", b"meta", b"title", b"link", b"script", b"style")
_NEVER_ENTERED = (
    elements.cut, elements.skip, elements.message, elements.title, commits.code, commits.status,
)  # fmt: skip


def is_closed(page: bytes) -> bool:
    """Decide whether the page ends as a document does, or consists of complete elements copied from one."""
    ending = page[-4096:].lower().rstrip()
    if b"</html>" in ending or ending.endswith(b"</body>"):
        return True
    first, last = re.match(_FIRST_TAG, page), re.search(_LAST_TAG, ending)
    if first is None or last is None or first[1].lower() in _STARTS_A_DOCUMENT:
        return False
    return all(
        len(re.findall(rb"<%s[\s>]" % tag, page)) == len(re.findall(rb"</%s[\s>]" % tag, page))
        for tag in {first[1], last[1], b"div"}
    )


def drop_unfinished(out: Writer, page: bytes) -> None:
    """Remove the name, event, row or thread header that a cut-off page ends in.

    Half of one of those would give a wrong value. Half a comment is kept.
    """
    lines = out.lines
    if not lines and b"</title>" not in page:
        out.dump.title = ""
    if out.dump.tree_paths and not out.is_in_files:
        out.dump.tree_paths.popitem()
    if lines and lines[-1].role not in _WRITTEN and not page.rstrip().endswith(b">"):
        lines.pop()
    if lines and lines[-1].role == "file":  # a path may be in several elements
        lines.pop()
    for element, first in (out.last_item, out.last_thread):
        if (
            element is not None
            and ends_the_page(element)
            and not any(line.role in _WRITTEN for line in lines[first:])
        ):
            del lines[first:]


def has_lost_items(markup: bytes, original: bytes, root: Element, out: Writer) -> bool:
    """Decide whether the bytes have a comment, a review or a footer that the walk did not reach."""
    if not out.has_footer and FOOTER_TAG in original[:-2000]:
        return True
    seen = out.item_ids | {line.anchor for line in out.lines if line.role == "time"}
    unseen = {name for name, at in _remark_ids(markup) if name not in seen and _is_in_a_tag(markup, at)}
    return any(_is_lost(_BY_ID(root, id=name), original) for name in sorted(unseen)[:_MOST_LOOKED_UP])


def _remark_ids(markup: bytes) -> Iterator[tuple[str, int]]:
    """Yield the id and the offset of each comment and review. `find` is several times faster than a regex."""
    for opening in _REMARK_IDS:
        at = -1
        while (at := markup.find(opening, at + 1)) >= 0:
            if found := _ID.match(markup, at):
                yield found[1].decode(), at


def _is_in_a_tag(markup: bytes, offset: int) -> bool:
    before = markup[max(offset - 1000, 0) : offset]
    return before.rfind(b"<") > before.rfind(b">")


def _is_lost(with_its_id: list[Element], original: bytes) -> bool:
    """Decide whether an item that the walk did not see was hidden by broken markup.

    It was if it lies inside an element that the walk never enters. `with_its_id` holds the item's element, or
    is empty if the tree has none.
    """
    if not with_its_id:
        return is_closed(original)  # or else the page was only cut inside this tag
    around = {match.read for match in map(first_match, with_its_id[0].iterancestors()) if match}
    if elements.body in around:  # there it is only an imitation, unless the comment was never closed
        return original.count(b"<div") != original.count(b"</div")
    return not around.isdisjoint(_NEVER_ENTERED)
