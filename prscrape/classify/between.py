"""Settles the lines between two landmarks, from both sides.

The landmark below claims what leads up to it: avatars and badges, a commit's subject, a thread's path and
code. What is left belongs to the landmark above: a comment's body, a commit's message.
"""

from typing import Literal

from prscrape.classify.catalogue import BADGES, COMMENT_MENU
from prscrape.classify.landmarks import is_avatar, is_path, thread_at
from prscrape.classify.tape import Block, Kind, Tape
from prscrape.classify.traits import Traits

Context = Literal["nothing", "body", "message", "hunk", "diff", "references", "reason", "last-text"]

_WHAT_IS_LEFT: dict[Context, tuple[Kind, str]] = {
    "body": ("written", "comment-body"),
    "message": ("written", "commit-message"),
    "reason": ("event", "stated-reason"),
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
    blocks: list[Block] = []
    for line in range(stop - 1, start - 1, -1):
        if tape.words[line] in BADGES:
            rule = "badge"
        elif tape.words[line] in COMMENT_MENU:
            rule = "comment-menu"
        elif tape.lines[line].role == "avatar" or _is_avatar_of(tape.words[line], below):
            rule = "avatar"
        else:
            break
        blocks.append(tape.span("chrome", rule, line, line + 1))
    return blocks[::-1]


def _is_avatar_of(words: str, sentence: Block) -> bool:
    login = sentence.get("login")
    if login is None:
        return is_avatar(words)
    if login == "Copilot" and words.startswith(("Copilot code review", "@copilot-")):
        return True
    # An app's avatar has the app's name glued on.
    is_app = sentence.get("bot") and words.startswith(f"@{login}") and not words.startswith(f"@{login} ")
    return bool(is_app) or words.removeprefix("@").removesuffix("[bot]") == login


def _subject(tape: Tape, start: int, stop: int, *, is_all_subject: bool) -> list[Block]:
    """The subject above a commit's id, and its authors' avatars above that."""
    first = stop - 1
    while first > start and not is_avatar(tape.words[first - 1]) and _continues(tape, first, is_all_subject):
        first -= 1
    blocks = [tape.span("commit", "commit-subject", first, stop)]
    while first > start and _is_author(tape, first - 1, is_last=len(blocks) == 1):
        first -= 1
        blocks.append(tape.span("chrome", "avatar", first, first + 1))
    return blocks[::-1]


def _is_author(tape: Tape, line: int, *, is_last: bool) -> bool:
    """Avatars stand close together. A blank line above them sets off a mention that ends a comment."""
    this, below = tape.lines[line], tape.lines[line + 1]
    return this.role == "avatar" or (is_avatar(this.text) and (is_last or below.number == this.number + 1))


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
        if not paths:
            return []
        # Code may look like a path too, but seldom has both a folder and an ending.
        path = max(paths, key=lambda line: (_likeness(tape.words[line]), line))
        blocks, stop = [tape.span("code", "thread-code", path + 1, stop)], path + 1
    first = stop
    while first > start and _is_path(tape, first - 1):
        first -= 1
    if first > 0 and tape.words[first - 1].endswith(":"):  # the comment above lists these files
        first = stop - has_comments
    return [*filter(None, (thread_at(tape, line) for line in range(first, stop))), *blocks]


def _likeness(path: str) -> int:
    return ("/" in path) + ("." in path.rpartition("/")[2])


def _is_path(tape: Tape, line: int) -> bool:
    return is_path(tape.words[line]) and not tape.lines[line].source[:1].isspace()


def _is_issue_number(text: str) -> bool:
    name, _, number = text.rpartition("#")
    return number.isdecimal() and "#" in text and " " not in name
