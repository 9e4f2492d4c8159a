"""Settles the lines between two landmarks, from both sides.

The landmark below claims what leads up to it: avatars and badges, a commit's subject, a thread's path and
code. What is left belongs to the landmark above: a comment's body, a commit's message.
"""

from typing import Literal

from prscrape.classify.catalogue import BADGES, COMMENT_MENU
from prscrape.classify.landmarks import is_avatar, is_path, thread_at
from prscrape.classify.tape import Block, Kind, Tape
from prscrape.classify.traits import Traits

Context = Literal["nothing", "body", "message", "hunk", "diff", "references", "last-text"]

_WHAT_IS_LEFT: dict[Context, tuple[Kind, str]] = {
    "body": ("written", "comment-body"),
    "message": ("written", "commit-message"),
    "hunk": ("code", "thread-code"),
    "diff": ("code", "diff"),
    "last-text": ("written", "text-at-the-end"),
    "references": ("written", "unattributed"),
    "nothing": ("written", "unattributed"),
}
_BEFORE_THE_COMMENT_BOX = ("comment-box", "reply-box")


def settle(
    tape: Tape, lines: range, context: Context, below: Block | None, traits: Traits, *, in_review: bool
) -> list[Block]:
    start, stop, has_hidden_text = lines.start, lines.stop, traits.has_hidden_text
    claimed: list[Block] = []
    if below is not None:
        if below.rule == "commit-id" and below.get("subject") is None:
            is_all_subject = has_hidden_text and context != "message" and context != "body"
            claimed = _subject(tape, start, stop, is_all_subject=is_all_subject)
        elif below.kind in ("head", "event") or below.rule in _BEFORE_THE_COMMENT_BOX:
            claimed = _lead_in(tape, start, stop, below)
    stop = claimed[0].start if claimed else stop
    # A folded thread has no code, so the path of the next may follow it directly.
    has_threads = _is_path(tape, start) if context == "hunk" else in_review
    if has_threads and start < stop and not (has_hidden_text and context in ("body", "hunk")):
        has_comments = below is not None and below.rule == "inline-head"
        claimed = _threads(tape, start + (context == "body"), stop, has_comments=has_comments) + claimed
    stop = claimed[0].start if claimed else stop
    return [tape.span(*_WHAT_IS_LEFT[context], start, stop), *claimed] if start < stop else claimed


def _lead_in(tape: Tape, start: int, stop: int, below: Block) -> list[Block]:
    login = below.get("login")
    names = (login, f"{login}[bot]", f"@{login}", f"@{login}[bot]")
    blocks: list[Block] = []
    for line in range(stop - 1, start - 1, -1):
        words = tape.words[line]
        if words in BADGES:
            rule = "badge"
        elif words in COMMENT_MENU:
            rule = "comment-menu"
        elif (
            words in names
            or tape.lines[line].role == "avatar"
            or (login is None and is_avatar(words))
            or (login == "Copilot" and words.startswith(("Copilot code review", "@copilot-")))
        ):
            rule = "avatar"
        else:
            break
        blocks.append(tape.span("chrome", rule, line, line + 1))
    return blocks[::-1]


def _subject(tape: Tape, start: int, stop: int, *, is_all_subject: bool) -> list[Block]:
    """The subject above a commit's id, and its authors' avatars above that."""
    first = stop - 1
    while first > start and not is_avatar(tape.words[first - 1]) and _continues(tape, first, is_all_subject):
        first -= 1
    blocks = [tape.span("commit", "commit-subject", first, stop)]
    while first > start and (is_avatar(tape.words[first - 1]) or tape.lines[first - 1].role == "avatar"):
        first -= 1
        blocks.append(tape.span("chrome", "avatar", first, first + 1))
    return blocks[::-1]


def _continues(tape: Tape, line: int, is_all_subject: bool) -> bool:
    """Whether a line goes on from the one above. Links and code cut a subject into several."""
    this, above = tape.lines[line], tape.lines[line - 1]
    if this.role == "title" or above.role == "avatar":
        return False
    if (
        not this.source
        or this.text[0] in ")],:"
        or _is_issue_number(this.text)
        or _is_issue_number(above.text)
    ):
        return True
    return is_all_subject or (line > 1 and is_avatar(tape.words[line - 2]) and len(above.text) > 50)


def _threads(tape: Tape, start: int, stop: int, *, has_comments: bool) -> list[Block]:
    """Threads that nothing announces: folded ones are a path alone, an open one is a path and its code."""
    blocks: list[Block] = []
    if has_comments:
        paths = [line for line in range(start, stop - 1) if _is_path(tape, line)]
        with_folder = [line for line in paths if "/" in tape.words[line]]
        if not paths:
            return []
        path = (with_folder or paths)[-1]
        blocks, stop = [tape.span("code", "thread-code", path + 1, stop)], path + 1
    while stop > start and _is_path(tape, stop - 1):
        stop -= 1
        blocks += filter(None, [thread_at(tape, stop)])
    return blocks[::-1]


def _is_path(tape: Tape, line: int) -> bool:
    return is_path(tape.words[line]) and not tape.lines[line].source[:1].isspace()


def _is_issue_number(text: str) -> bool:
    name, _, number = text.rpartition("#")
    return number.isdecimal() and "#" in text and " " not in name
