"""Places in the diff: a file's path, and the lines that a review thread is about."""

import re

from prscrape.classify.tape import Block
from prscrape.extract import bodies
from prscrape.extract.draft import Draft
from prscrape.extract.values import number
from prscrape.model import ReviewThread


def new_thread(draft: Draft, head: Block, file: str | None) -> ReviewThread:
    """The thread that a head announces. In a diff, `file` is the one it stands in."""
    first, last = number(head.get("first")), number(head.get("last"))
    return ReviewThread(
        path=full_path(head) or file,
        start_line=first if last else None,
        line=last or first,
        is_resolved=_is_resolved(draft, head),
        is_outdated=head.get("outdated") is not None,
    )


def full_path(head: Block) -> str | None:
    """GitHub shortens a long path with dots, and puts the whole one in its link's title."""
    path = (head.get("path") or "").replace("\u200e", "").strip()
    return _new_path((path.startswith("...") and head.lines_of("path")[0].title) or path) or None


def _is_resolved(draft: Draft, head: Block) -> bool | None:
    if head.lines[0].is_resolved is not None:
        return head.lines[0].is_resolved
    if head.get("resolved"):
        return True
    # A browser copies no buttons, so a thread without "Show resolved" may be either.
    return False if draft.page.traits.has_hidden_text and draft.page.tab != "files" else None


def set_hunk(thread: ReviewThread, code: Block) -> None:
    lines = code.lines
    thread.diff_hunk = "\n".join(filter(None, (thread.diff_hunk, bodies.code(lines))))
    if thread.line is None:
        thread.line = lines[-1].number_in_file


def _new_path(path: str) -> str:
    """A renamed file reads `old → new`, or `folder/{old → new}/name`."""
    if " → " not in path:
        return path
    if "{" in path:
        return re.sub(r"\{[^{}→]*+→ ?([^{}]*+)\}", r"\1", path).replace("//", "/")
    return path.rpartition(" → ")[2]
