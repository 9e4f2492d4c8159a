"""Threads that no words announce. A browser copies a folded one as its path, an open one as path and code:

docs/names.md
src/trim.py
limit = 80
@bo bo Mar 4, 2025
"""

from prscrape.classify.blocks import Block
from prscrape.classify.page_text import PageText
from prscrape.classify.rules import Rule
from prscrape.classify.timeline.names import is_path, may_be_path
from prscrape.classify.timeline.position import Position
from prscrape.classify.timeline.threads import thread_at


def unannounced_threads(at: Position, lines: range, below: Block | None) -> list[Block]:
    """Those with which some lines between two landmarks end."""
    has_comments = below is not None and below.rule is Rule.INLINE_BYLINE
    lines = _where_one_may_stand(at, lines, has_comments=has_comments)
    page, stop = at.page, lines.stop
    code: list[Block] = []
    if has_comments:
        path = _open_path(at, lines)
        if path is None:
            return []
        code, stop = [page.block(Rule.THREAD_CODE, path + 1, stop)] * (path + 1 < stop), path + 1
    first = stop - has_comments
    while first > lines.start and _is_path(page, first - 1):
        first -= 1
    if _introduces_files(page.words_at(first - 1), stop - has_comments - first):
        first = stop - has_comments
    return [*filter(None, (thread_at(at, line) for line in range(first, stop))), *code]


def _where_one_may_stand(at: Position, lines: range, *, has_comments: bool) -> range:
    nowhere = range(lines.stop, lines.stop)
    if at.is_diff or (at.dialect.has_hidden_text and at.context in ("body", "hunk")):
        return nowhere
    if at.context == "hunk":  # a folded thread has no code, so the path of the next may follow it directly
        return lines if _is_path(at.page, lines.start) else nowhere
    if at.context != "body":
        return lines if at.in_review or has_comments else nowhere
    if at.last.rule is Rule.COMMENT_BYLINE and has_comments and _is_path(at.page, lines.start):
        return lines  # an author's review of their own pull request has the byline of a comment
    # Where threads end in a reply box, a path above that box is part of the last comment.
    is_in_a_reply = at.is_in_thread and at.dialect.has_reply_boxes
    return lines[1:] if (at.in_review or has_comments) and not is_in_a_reply else nowhere


def _open_path(at: Position, lines: range) -> int | None:
    """The path above an inline comment. Code may look like one too, but seldom has a folder and an ending."""
    page = at.page
    is_first_a_path = at.context == "between-items" and lines and may_be_path(page.words[lines.start])
    paths = [line for line in lines[:-1] if _is_path(page, line)] or (
        [lines.start] if is_first_a_path else []
    )
    return max(paths, key=lambda line: (_likeness(page.words[line]), line), default=None)


def _introduces_files(words: str, count: int) -> bool:
    """Bots end a summary with a list of paths, below `Changed files`, `Files reviewed (2)` or `See:`."""
    if words.endswith(")") and words.rpartition("(")[2][:-1].isdecimal():
        return words.endswith(f"({count})")  # or else that list is folded
    return words.endswith(":") or (words.count(" ") < 5 and "files" in words.lower().split())


def _likeness(path: str) -> int:
    return ("/" in path) + ("." in path.rpartition("/")[2])


def _is_path(page: PageText, line: int) -> bool:
    return is_path(page.words[line]) and not page.lines[line].source[:1].isspace()
