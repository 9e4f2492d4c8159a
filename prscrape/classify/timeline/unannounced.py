"""Finds the threads that have no header words, only a path.

A browser copies a folded thread as its path, and an open one as its path and code:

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
from prscrape.classify.timeline.threads import ALERT_BADGES, thread_at, without_badge


def unannounced_threads(at: Position, lines: range, below: Block | None) -> list[Block]:
    """Return the blocks of the threads at the end of some lines between two landmarks."""
    has_comments = below is not None and below.rule is Rule.INLINE_BYLINE
    lines = _lines_to_search(at, lines, has_comments=has_comments, has_an_end=below is not None)
    page, stop = at.page, lines.stop
    code: list[Block] = []
    if has_comments:
        path = _path_of_open_thread(at, lines)
        if path is None:
            return []
        if path + 1 < stop:
            code.append(page.block(Rule.THREAD_CODE, path + 1, stop))
        stop = path + 1
    first = end_of_folded = stop - 1 if has_comments else stop
    while first > lines.start and _is_folded_thread(at, first - 1, has_comments=has_comments):
        first -= 1
    if _introduces_files(page.words_at(first - 1), end_of_folded - first):
        first = end_of_folded
    paths = (line for line in range(first, stop) if page.words[line] not in ALERT_BADGES)
    return [*filter(None, (thread_at(at, line) for line in paths)), *code]


def _is_folded_thread(at: Position, line: int, *, has_comments: bool) -> bool:
    """Decide whether a line is the path of a folded thread.

    Code always has comments below it. If there are none, even a bare word such as `configure` is a path.
    """
    page = at.page
    if page.words[line] in ALERT_BADGES:
        return line > at.undecided and _is_path(page, line - 1)
    if not has_comments and may_be_path(page.lines[line].source.rstrip()) and _is_no_sentence(at, line):
        return True
    is_a_word = page.lines[line].source.replace("-", "_").isidentifier()
    return _is_path(page, line) or (at.context == "hunk" and is_a_word and not has_comments)


def _is_no_sentence(at: Position, line: int) -> bool:
    """Decide whether a doubtful path such as `User Guide/intro.md` cannot be prose.

    It cannot if it is outside a comment, or directly beside another path.
    """
    if at.context != "body":
        return True
    page, this = at.page, at.page.lines[line]
    folder, slash, _ = this.text.partition("/")
    neighbours = (line - 1, line + 1) if slash and folder.istitle() else (line - 1,)
    return any(
        at.undecided < other < len(page)
        and abs(page.lines[other].number - this.number) == 1
        and _is_path(page, other)
        for other in neighbours
    )


def _lines_to_search(at: Position, lines: range, *, has_comments: bool, has_an_end: bool) -> range:
    """Narrow the lines down to those in which a thread can start, which may be none."""
    nowhere = range(lines.stop, lines.stop)
    if at.dialect.has_marked_threads:
        return nowhere
    if at.is_diff or (at.dialect.has_hidden_text and at.context in ("body", "hunk")):
        return nowhere
    if at.context == "hunk":  # a folded thread has no code, so the path of the next may follow it directly
        return lines if _is_path(at.page, lines.start) or (not has_comments and has_an_end) else nowhere
    if at.context != "body":
        return lines if at.in_review or has_comments else nowhere
    if at.last.rule is Rule.COMMENT_BYLINE and has_comments and _is_path(at.page, lines.start):
        return lines  # an author's review of their own pull request has the byline of a comment
    # Where threads end in a reply box, a path above that box is part of the last comment.
    is_in_a_reply = at.is_in_thread and at.dialect.has_reply_boxes
    return lines[1:] if (at.in_review or has_comments) and not is_in_a_reply else nowhere


def _path_of_open_thread(at: Position, lines: range) -> int | None:
    """Return the line of the path above an inline comment.

    A line of code may look like a path too, but seldom has both a folder and an extension.
    """
    page = at.page
    if paths := [line for line in lines[:-1] if _is_path(page, line)]:
        return max(paths, key=lambda line: (_path_score(page.words[line]), line))
    if at.context == "between-items" and lines and may_be_path(page.words[lines.start]):
        return lines.start
    return next((line for line in lines[:-1] if _is_an_unusual_path(page, line)), None)


def _is_an_unusual_path(page: PageText, line: int) -> bool:
    """Decide whether a doubtful path such as `User guide.md` stands directly above a thread's code.

    Either that code is indented, or a blank line ends the text above the path.
    """
    above, this, below = page.lines[line - 1], page.lines[line], page.lines[line + 1]
    is_set_off = above.number + 1 < this.number or below.source.startswith(("  ", "\t"))
    is_placed = is_set_off and below.number == this.number + 1
    return is_placed and not this.source[:1].isspace() and may_be_path(this.text)


def _introduces_files(words: str, count: int) -> bool:
    """Decide whether a line introduces a list of `count` paths, which are then no threads.

    Bots end a summary with such a list, below `Changed files`, `Files reviewed (2)` or `See:`.
    """
    if words.endswith(")") and words.rpartition("(")[2][:-1].isdecimal():
        return words.endswith(f"({count})")  # or else that list is folded
    return words.endswith(":") or (words.count(" ") < 5 and "files" in words.lower().split())


def _path_score(path: str) -> int:
    """Score a path: one point for a folder, and one for an extension."""
    return ("/" in path) + ("." in path.rpartition("/")[2])


def _is_path(page: PageText, line: int) -> bool:
    """Decide whether a line is a path and not indented code. One leading space may be where an icon was."""
    this = page.lines[line]
    if this.source.startswith(("  ", "\t")) or not is_path(without_badge(page.words[line])):
        return False
    is_set_off = page.lines[line - 1].number + 1 < this.number
    return not this.source.startswith(" ") or is_set_off or "/" in this.text
