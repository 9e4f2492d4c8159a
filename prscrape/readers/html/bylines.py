"""Reads the markup of a byline, and of the author of an event."""

import re
from itertools import islice

from prscrape.readers.html import elements
from prscrape.readers.html.embedded import read_automated_comment
from prscrape.readers.html.tree import Element, text_of, xpath
from prscrape.readers.html.writer import Writer
from prscrape.readers.marks import BylineMarks, MinimizedMarks

_REMARK_ID = re.compile(r"(?:issuecomment-|pullrequestreview-|discussion_r|r)\d++")
_MOST_WRAPPERS = 8  # between a byline and the element that has its id
_HAS_AUTHOR_LINK = xpath("boolean(.//a[@data-testid='avatar-link'])")
_AUTHOR = "a[contains(@class, 'author')]"
_IS_A_NOTICE = xpath(
    ".//h3[contains(@class, 'timeline-comment-header-text') or contains(@class, 'review-comment-contents')]"
    f" and not(.//{_AUTHOR})"
)
_HAS_COMMENT_BELOW = xpath(f"boolean(../descendant::{_AUTHOR}[1])")
_DATA = xpath("string(script[@data-target='react-partial.embeddedData'])")


def author(out: Writer, element: Element) -> bool:
    """Add the link to an item's author, with the item's id and icon as marks. Read other links as usual."""
    if len(element) or out.region in ("header", "sidebar", "merge-box"):
        return elements.link(out, element)
    line = out.add(element.text or "", "author", href=element.get("href", ""))
    line.marks = BylineMarks(out.anchor, out.item_icon)
    return False


def react_byline(out: Writer, element: Element) -> bool:
    """Start the comment or review that a React byline belongs to.

    The byline has a copy for screen readers, which says "commented" even of an approval. That copy is
    dropped.
    """
    wrappers = islice(element.iterancestors(), _MOST_WRAPPERS)
    remark = next((each for each in wrappers if _REMARK_ID.fullmatch(each.get("id", ""))), None)
    if remark is not None and remark.get("id") != out.anchor:
        elements.item(out, remark)
    if _HAS_AUTHOR_LINK(element):
        for heading in list(element.iter("h3")):
            heading.clear(keep_tail=True)
    return True


def badge(out: Writer, element: Element) -> None:
    """Add the badge with an author's role, such as `Member`."""
    out.add(text_of(element), "badge")


def minimized_notice(out: Writer, summary: Element) -> bool:
    """Add the notice of a minimized comment. It looks like a byline with no author, above the folded text."""
    if summary.getprevious() is not None or not _IS_A_NOTICE(summary):
        return True
    out.add(" ".join(summary.itertext()), "minimized").marks = MinimizedMarks(_HAS_COMMENT_BELOW(summary))
    return False


def react_partial(out: Writer, element: Element) -> bool:
    """Add a comment by Copilot from its embedded JSON, since only the browser renders such comments."""
    is_comment = element.get("partial-name") == "automated-review-comment"
    comment = read_automated_comment(_DATA(element)) if is_comment else None
    if comment is None:
        return True
    marks = BylineMarks(comment.anchor or out.anchor or "discussion_r", name=f"{comment.login}[bot]")
    line = out.add_unprinted_byline(marks)
    line.timestamp, line.number_in_file = comment.created_at, out.commented_line
    out.add_verbatim(comment.body, "body")
    return False
