"""Walks down a timeline or a diff from landmark to landmark. `between` settles the lines in between."""

from typing import NamedTuple

from prscrape.classify import landmarks
from prscrape.classify.between import Context, settle
from prscrape.classify.catalogue import BADGES, CLOSERS, COMMENT_MENU
from prscrape.classify.chrome import chrome_at
from prscrape.classify.sentences import anonymous_sentence_at, bare_head_at, sentence_at, unknown_event_at
from prscrape.classify.tape import Block, Tape

_AROUND_A_HEAD = frozenset((*BADGES, *COMMENT_MENU, "There was a problem hiding this comment.", "Hide comment"))
_BEFORE_A_MENTIONED_ID = ("commit", " in", " from", " of", " to", " by", " with", "(", ":", "ee")


class Traits(NamedTuple):
    """What kind of dump this is, as far as the rules must know."""

    is_html: bool
    is_markdown: bool
    has_hidden_text: bool  # tooltips and error placeholders are there, and end every comment
    has_times: bool
    is_diff: bool
    viewer: str  # the avatar of whoever was signed in


class Timeline:
    def __init__(self, tape: Tape, traits: Traits) -> None:
        self._tape, self._traits = tape, traits
        self._blocks: list[Block] = []
        self._context: Context = "nothing"  # what undecided lines are, if no landmark claims them
        self._undecided = 0  # the first such line
        self._last: Block | None = None  # the last landmark that was not chrome
        self._in_review = False

    def classify(self, start: int, stop: int) -> list[Block]:
        self._blocks, self._context, self._undecided = [], "nothing", start
        line = start
        while line < stop:
            block = self._landmark_at(line)
            if block is None or block.stop > stop:
                line += 1
                continue
            self._settle(block.start, block)
            self._enter(block)
            line = self._undecided = block.stop
        self._settle(stop, None)
        return self._blocks

    def _settle(self, stop: int, below: Block | None) -> None:
        if self._undecided < stop:
            lines = range(self._undecided, stop)
            traits, count = self._traits, len(self._blocks)
            self._blocks += settle(
                self._tape,
                lines,
                "diff" if traits.is_diff and self._context == "nothing" else self._context,
                below,
                in_review=self._in_review and not traits.is_diff,
                has_hidden_text=traits.has_hidden_text,
            )
            self._last = next((block for block in reversed(self._blocks[count:]) if block.kind != "chrome"), self._last)

    def _enter(self, block: Block) -> None:
        """Takes a landmark in, and notes what the lines below it will be."""
        if self._repeats_head(block):
            block.kind, block.rule = "chrome", "repeated-head"
        self._blocks.append(block)
        if block.kind == "chrome":
            if block.rule == "suggestion-notices":
                self._context = "last-text"
            elif block.rule in CLOSERS or block.rule in ("item", "viewer-avatar"):
                self._context = "nothing"
            elif block.rule == "hide-form" and self._last and self._last.kind == "written":
                self._context = "nothing"  # it stands above a comment, so this one has lost its head
            return
        self._context = _context_below(block, self._traits)
        if block.kind in ("head", "event", "commit"):
            is_review = block.rule.startswith("review-") or block.get("review") is not None
            stays = self._in_review and block.rule in ("inline-head", "reply-head", "thread-resolved")
            self._in_review = is_review or stays
        self._last = block

    def _repeats_head(self, block: Block) -> bool:
        """React prints an inline comment's head once for screen readers and once for the eye."""
        last = self._last
        if block.rule != "inline-head" or last is None or last.kind != "head" or self._context != "body":
            return False
        return last.get("login") == block.get("login")

    def _landmark_at(self, line: int) -> Block | None:
        tape = self._tape
        role = tape.lines[line].role
        if role and role != "avatar" and role != "heading":
            return self._marked_at(line)
        is_first = line == self._undecided
        # Directly below a head, its badges and buttons may still come.
        in_prose = self._context not in ("nothing", "references") and not (is_first and self._is_below_head())
        return (
            self._sentence_at(line)
            or self._commit_at(line)
            or self._place_at(line)
            or self._chrome_at(line, in_prose or (self._traits.is_diff and not is_first))
            or (self._reference_at(line) if self._context == "references" and is_first else None)
            or self._unknown_event_at(line)
        )

    def _reference_at(self, line: int) -> Block | None:
        block = landmarks.reference_at(self._tape, line)
        inside = range(line + 1, block.stop) if block else ()
        return None if any(sentence_at(self._tape, at, needs_time=True) for at in inside) else block

    def _is_below_head(self) -> bool:
        return self._context in ("body", "hunk") and self._blocks[-1].kind not in ("written", "code")

    def _marked_at(self, line: int) -> Block | None:
        """A line that markup has already told apart."""
        tape = self._tape
        role = tape.lines[line].role
        if role == "item":
            return tape.span("chrome", "item", line, line + 1)
        if role == "body":
            return tape.span("written", "marked-body", line, line + 1)
        if role == "message" and self._last and self._last.rule == "commit-id":
            return tape.span("written", "commit-message", line, line + 1)
        if role == "file" or (role == "path" and self._traits.is_diff and not self._traits.is_html):
            return landmarks.file_at(tape, line)
        if role == "title" and self._context == "references":
            return landmarks.reference_at(tape, line)
        is_path = role == "path" and (self._traits.is_html or self._context != "body") and not self._traits.is_diff
        return landmarks.thread_at(tape, line) if role == "thread" or is_path else None

    def _sentence_at(self, line: int) -> Block | None:
        tape, traits = self._tape, self._traits
        in_text = self._context in ("body", "message", "hunk", "last-text") or traits.is_diff
        block = sentence_at(tape, line, needs_time=traits.has_times and (in_text or line > self._undecided))
        if block:
            return block if block.kind == "head" or not traits.is_diff or block.rule == "thread-resolved" else None
        if block := bare_head_at(tape, line):
            return block if self._is_inline_head(block) else None
        return anonymous_sentence_at(tape, line) if traits.is_markdown else None

    def _is_inline_head(self, head: Block) -> bool:
        """A word and a date could be prose, so a link, an avatar or a badge must vouch for them."""
        tape = self._tape
        if head.get("avatar") or any("#" in line.href for line in head.lines_of("time")):
            return True
        around = (*tape.words[max(head.start - 1, 0) : head.start], *tape.words[head.stop : head.stop + 1])
        if head.get("login") not in BADGES and not _AROUND_A_HEAD.isdisjoint(around):
            return True
        if "@" + (head.get("login") or "") in tape.words[max(head.start - 3, 0) : head.start]:
            return True
        return self._in_review and self._context in ("hunk", "nothing") and head.get("login") not in BADGES

    def _unknown_event_at(self, line: int) -> Block | None:
        tape, in_text = self._tape, self._context not in ("nothing", "references")
        if self._traits.is_diff:
            return None
        if tape.words[line][0] == "@":
            block = unknown_event_at(tape, line, most_lines=30 if tape.lines[line].role else 2)
            is_vouched = block and block.get("avatar") and (" " in tape.words[line] or not in_text)
            return block if is_vouched else None
        if in_text or line > self._undecided or " " in tape.words[line]:
            return None
        is_linked = self._traits.is_html or tape.lines[line].href
        block = unknown_event_at(tape, line, most_lines=30 if is_linked else 6)
        return None if block and any(landmarks.commit_at(tape, at) for at in range(line + 1, line + 2)) else block

    def _commit_at(self, line: int) -> Block | None:
        if self._traits.is_diff:
            return None
        block = landmarks.commit_at(self._tape, line)
        if block is None:
            return None if self._context == "body" else landmarks.one_line_commit_at(self._tape, line)
        return block if line > self._undecided and self._is_commit_row(block) else None

    def _is_commit_row(self, commit: Block) -> bool:
        """Whether an id is a row of the timeline, rather than something a comment or message mentions."""
        tape = self._tape
        above = tape.words[max(self._undecided - 1, commit.start - 4, 0) : commit.start - 1]
        if commit.get("more") or (commit.get("signature") and self._context != "body"):
            return True
        if any(words[0] == "@" and " " not in words for words in above[-2:] if self._has_avatars(commit)):
            return True
        below = tape.words[commit.stop] if commit.stop < len(tape) else ""
        is_mentioned = tape.words[commit.start - 1].endswith(_BEFORE_A_MENTIONED_ID) or below[:1] in (".", ",", ")")
        if self._context in ("body", "hunk", "last-text"):
            if "/pull/" in commit.lines[-1].href and "/commits/" in tape.lines[commit.start - 1].href:
                return True
            # Where nothing marks the end of a comment, a lone commit is known by the item that follows it.
            has_room = commit.start - self._undecided > 1 and not self._traits.has_hidden_text
            return has_room and not is_mentioned and not self._traits.viewer and self._starts_item(commit.stop)
        is_certain = self._context != "message" and self._traits.has_hidden_text
        return is_certain or commit.start + 1 < commit.stop or not (is_mentioned or below == "Compare")

    def _starts_item(self, line: int) -> bool:
        tape = self._tape
        if line >= len(tape) or tape.words[line][0] == "@":
            return False
        return bool(sentence_at(tape, line, needs_time=True) or chrome_at(tape, line, in_prose=True))

    def _has_avatars(self, commit: Block) -> bool:
        """Where every text node is a line, a lone `@name` in a comment is a mention."""
        above = self._tape.lines[max(commit.start - 3, 0) : commit.start]
        return not self._traits.has_hidden_text or any(line.role == "avatar" for line in above)

    def _place_at(self, line: int) -> Block | None:
        """A file's head in a diff, or a thread's in a conversation."""
        tape = self._tape
        if self._traits.is_diff:
            return landmarks.file_at(tape, line) or landmarks.thread_in_diff_at(tape, line)
        is_closed_off = self._in_review and self._context == "nothing" and line == self._undecided
        if landmarks.announces_thread(tape, line) and not (self._traits.has_hidden_text and self._context == "body"):
            return landmarks.thread_at(tape, line)
        return landmarks.thread_at(tape, line) if is_closed_off and landmarks.is_path(tape.words[line]) else None

    def _chrome_at(self, line: int, in_prose: bool) -> Block | None:
        tape = self._tape
        if tape.words[line] == self._traits.viewer and self._in_review and self._is_end_of_thread(line):
            return tape.span("chrome", "viewer-avatar", line, line + 1)
        if self._context == "nothing" and line == self._undecided and self._is_avatar_of_next(line):
            return tape.span("chrome", "avatar", line, line + 1)
        block = chrome_at(tape, line, in_prose=in_prose)
        if block is None or (self._context != "body" and (line == self._undecided or block.rule != "avatar")):
            return block
        if block.rule in ("avatar", "cross-reference-badge", "site-prompt", "file-buttons", "view-button"):
            return None
        return block

    def _is_end_of_thread(self, line: int) -> bool:
        """The viewer's avatar stands beside the reply box, but also above their own comments."""
        return self._last is not None and self._last.rule == "inline-head" and line > self._undecided

    def _is_avatar_of_next(self, line: int) -> bool:
        """A review's avatar is copied as the bare login."""
        tape = self._tape
        login = tape.words[line].removesuffix("[bot]")
        lines = (at for at in range(line + 1, min(line + 4, len(tape))) if login in tape.words[at])
        sentences = (sentence_at(tape, at, needs_time=False) for at in lines)
        return " " not in login and any(sentence and sentence.get("login") == login for sentence in sentences)


def _context_below(block: Block, traits: Traits) -> Context:
    if block.kind == "head":
        return "body"
    if block.kind == "thread":
        return "hunk"
    if block.rule == "commit-id":
        return "message" if block.get("more") or not traits.has_hidden_text else "nothing"
    if block.rule in ("CrossReferencedEvent", "ConnectedEvent", "DisconnectedEvent", "reference"):
        return "references"
    return "nothing"
