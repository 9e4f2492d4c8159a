"""Reads the markup of a review thread, on the Conversation and Files tabs."""

import re

from msgspec.structs import replace

from prscrape.readers.html import elements
from prscrape.readers.html.tree import Element, text_of
from prscrape.readers.html.writer import Writer
from prscrape.readers.lines import BOUNDARY, Line
from prscrape.readers.marks import ThreadMarks, diff_position

_POSITION = re.compile(r"[LR]?\d{1,9}")


def thread(out: Writer, element: Element) -> bool:
    """Start a thread, with whether it is resolved and, if it is folded, its number of comments."""
    resolved = element.get("data-resolved")
    start(out, element).is_resolved = resolved == "true" if resolved else None
    if ids := element.get("data-hidden-comment-ids"):
        _update_marks(out, comment_count=ids.count(",") + 1)
    return True


def start(out: Writer, element: Element) -> Line:
    """Add and return the line that marks the start of a thread."""
    out.is_in_thread, out.last_thread = out.is_in_files, (element, len(out.lines))
    return out.add(BOUNDARY, "thread")


def react_container(out: Writer, element: Element) -> bool:
    """Start a thread or a comment in React's markup.

    React gives one class name to a thread's header, to the list of its comments, and to each comment.
    """
    if element.get("id"):
        return elements.item(out, element)
    parent = element.getparent()
    if parent is not None and parent.get("data-testid") == "review-thread":
        return True
    thread(out, element)
    if (heading := element.find("h2")) is not None:
        out.lines[-1].marks = lines_in(text_of(heading))
    return True


def lines_in(heading: str) -> ThreadMarks:
    """Return marks with the line numbers in a heading such as `Comment on lines R12 to R14` or `Line 9`."""
    positions = [diff_position(label) for label in _POSITION.findall(heading)[:2]]
    if len(positions) == 2:
        return ThreadMarks(start=positions[0], end=positions[1])
    return ThreadMarks(end=positions[0] if positions else None)


def _update_marks(out: Writer, **changes: object) -> None:
    """Change the marks of the thread that was started last."""
    element, at = out.last_thread
    if element is not None and at < len(out.lines):
        marks = out.lines[at].marks
        out.lines[at].marks = replace(marks if isinstance(marks, ThreadMarks) else ThreadMarks(), **changes)


def label(out: Writer, element: Element) -> bool:
    """Mark the thread as outdated if this is its "Outdated" label, which follows the path or "Resolved"."""
    if element.get("title") == "Label: Outdated" and any(line.role == "path" for line in out.lines[-2:]):
        _update_marks(out, is_outdated=True)
    return True


def first_line(out: Writer, element: Element) -> bool:
    """Record the first line of the range that the thread is on."""
    _update_marks(out, start=diff_position(text_of(element).strip()))
    return True


def last_line(out: Writer, element: Element) -> bool:
    """Record the last line of the range that the thread is on."""
    _update_marks(out, end=diff_position(text_of(element).strip()))
    return True
