"""Walks down a timeline or a diff from landmark to landmark. `between` settles the lines in between."""

from prscrape.classify import evidence, landmarks
from prscrape.classify.between import Context, settle
from prscrape.classify.catalogue import BELOW_A_HEAD, CLOSERS, FURNITURE, HIDDEN, NOT_IN_A_COMMENT
from prscrape.classify.chrome import chrome_at
from prscrape.classify.sentences import (
    anonymous_sentence_at,
    bare_head_at,
    holds_sentence,
    sentence_at,
    undated_head_at,
    unknown_event_at,
)
from prscrape.classify.tape import Block, Tape
from prscrape.classify.traits import Traits

_LISTS_REFERENCES = ("CrossReferencedEvent", "ConnectedEvent", "DisconnectedEvent", "reference")
_STATES_A_REASON = ("ReviewDismissedEvent", "AutoMergeDisabledEvent")
_WITHIN_A_THREAD = ("inline-head", "reply-head", "thread-resolved")


def classify_timeline(tape: Tape, lines: range, traits: Traits, *, is_diff: bool = False) -> list[Block]:
    return _Timeline(tape, lines, traits, is_diff).classify()


class _Timeline:
    def __init__(self, tape: Tape, lines: range, traits: Traits, is_diff: bool) -> None:
        self._tape, self._stop, self._traits, self._is_diff = tape, lines.stop, traits, is_diff
        self._blocks: list[Block] = []
        self._between_items: Context = "diff" if is_diff else "nothing"
        self._context: Context = self._between_items  # what undecided lines are, if no landmark claims them
        self._undecided = lines.start  # the first such line
        self._last = tape.span("chrome", "start", lines.start, lines.start)  # the last block but chrome
        self._in_review = False
        self._expects_evidence = False  # whether this dump's heads come with an avatar or a link

    def classify(self) -> list[Block]:
        line = self._undecided
        while line < self._stop:
            block = self._landmark_at(line)
            if block and block.stop <= self._stop:
                self._settle(block.start, block)
                self._enter(block)
                line = self._undecided = block.stop
            else:
                line = evidence.next_candidate(
                    self._tape, range(line + 1, self._stop), in_prose=self._is_in_text
                )
        self._settle(self._stop, None)
        return self._blocks

    @property
    def _is_in_text(self) -> bool:
        return self._context not in ("nothing", "references", "reason")

    @property
    def _may_start_thread(self) -> bool:
        """Where threads end in a reply box, a path above that box is part of the last comment."""
        is_in_thread = self._is_below_head and self._last.rule == "inline-head"
        return self._in_review and not self._is_diff and not (is_in_thread and self._traits.has_reply_boxes)

    def _settle(self, stop: int, below: Block | None) -> None:
        is_item_over = below is None or below.kind != "chrome" or below.rule in CLOSERS
        if is_item_over and self._is_below_head and not self._traits.has_hidden_text:
            self._reclaim_only_word(stop, below)
        if self._undecided < stop:
            lines, in_review = range(self._undecided, stop), self._may_start_thread
            blocks = settle(self._tape, lines, self._context, below, self._traits, in_review=in_review)
            self._blocks += blocks
            self._last = next((block for block in reversed(blocks) if block.kind != "chrome"), self._last)

    def _reclaim_only_word(self, stop: int, below: Block | None) -> None:
        """No comment is empty, so one that has only a badge's word consists of that word."""
        has_text = self._undecided < stop and not landmarks.is_avatar(self._tape.words[self._undecided])
        is_announcement = below is not None and below.rule in ("review-head", "inline-head")
        if not has_text and not is_announcement and self._blocks[-1].rule in ("badge", "comment-menu"):
            self._blocks[-1].kind, self._blocks[-1].rule = "written", "comment-body"

    def _enter(self, block: Block) -> None:
        """Takes a landmark in, and notes what the lines below it will be."""
        # React prints an inline comment's head once for screen readers and once for the eye.
        if (
            block.rule == "inline-head"
            and self._is_below_head
            and self._last.get("login") == block.get("login")
        ):
            block.kind, block.rule = "chrome", "repeated-head"
        self._blocks.append(block)
        self._context = self._context_below(block)
        if block.kind in ("head", "event", "commit"):
            is_review = block.rule.startswith("review-") or block.get("review") is not None
            self._in_review = is_review or (self._in_review and block.rule in _WITHIN_A_THREAD)
        if block.kind != "chrome":
            self._last = block
        if block.rule == "comment-head" and not self._expects_evidence:
            self._expects_evidence = self._traits.has_times and evidence.has_avatar_or_link(block)

    @property
    def _is_below_head(self) -> bool:
        return self._last.kind == "head" and self._context == "body"

    def _context_below(self, block: Block) -> Context:
        if block.kind == "head":
            return "body"
        if block.kind == "thread":
            return "hunk"
        if block.rule == "linked-commit":
            return "message"
        if block.rule == "commit-id" and (block.get("more") or not self._traits.has_hidden_text):
            return "message"
        if block.rule in _STATES_A_REASON:
            return "reason"
        if block.rule in _LISTS_REFERENCES:
            return "references"
        if block.rule == "suggestion-notices":
            return "last-text"
        # The form for hiding a comment stands above it. Below text, it opens one that lost its head.
        is_closing = block.rule in CLOSERS or (block.rule == "hide-form" and self._last.kind == "written")
        is_aside = block.kind == "chrome" and not is_closing and block.rule not in ("item", "viewer-avatar")
        return self._context if is_aside else self._between_items

    def _landmark_at(self, line: int) -> Block | None:
        """The rules in order. The first that matches wins."""
        if self._tape.lines[line].role not in ("", "avatar", "heading"):
            return self._marked_at(line)
        return (
            self._sentence_at(line)
            or self._commit_at(line)
            or self._place_at(line)
            or self._chrome_at(line)
            or self._reference_at(line)
            or self._unknown_event_at(line)
        )

    def _marked_at(self, line: int) -> Block | None:
        """A line that markup has already told apart."""
        tape, is_html = self._tape, self._traits.format == "html"
        match tape.lines[line].role:
            case "item":
                return tape.span("chrome", "item", line, line + 1)
            case "body" if self._context == "reason":
                return tape.span("event", "stated-reason", line, line + 1)
            case "body":
                return tape.span("written", "marked-body", line, line + 1)
            case "message" if self._last.rule == "commit-id":
                return tape.span("written", "commit-message", line, line + 1)
            case "title" if self._context == "references":
                return tape.span("event", "reference", line, line + 1)
            case "file" | "path" if self._is_diff:
                return landmarks.file_at(tape, line)
            case "thread":
                return landmarks.thread_at(tape, line)
            case "path" if is_html or self._context != "body" or landmarks.has_thread_marks(tape, line):
                return landmarks.thread_at(tape, line)
        return None

    def _sentence_at(self, line: int) -> Block | None:
        tape = self._tape
        if not evidence.may_start_sentence(tape, line):
            return None
        needs_time = self._traits.has_times and (self._is_in_text or line > self._undecided)
        in_body = self._context == "body"
        if block := sentence_at(tape, line, needs_time=needs_time):
            is_misplaced = self._is_diff and block.kind != "head" and block.rule != "thread-resolved"
            is_prose = in_body and self._expects_evidence and not evidence.is_vouched_for(block)
            return None if is_misplaced or is_prose else block
        if block := bare_head_at(tape, line):
            is_expected = self._in_review and self._context in ("hunk", "nothing")
            return block if evidence.is_inline_head(block, is_expected=is_expected, in_body=in_body) else None
        if not self._traits.has_times and (self._in_review or self._is_diff):
            return undated_head_at(tape, line)
        if self._traits.format != "markdown":
            return None
        block = anonymous_sentence_at(tape, line)
        return block or (None if self._traits.has_heads else landmarks.clipped_head_at(tape, line))

    def _commit_at(self, line: int) -> Block | None:
        if self._is_diff:
            return None
        if block := landmarks.commit_at(self._tape, line):
            is_row = evidence.is_commit_row(block, range(self._undecided, line), self._context, self._traits)
            return block if is_row else None
        if self._traits.format == "markdown" and (block := landmarks.linked_commit_at(self._tape, line)):
            return block
        return None if self._context == "body" else landmarks.one_line_commit_at(self._tape, line)

    def _place_at(self, line: int) -> Block | None:
        """A file's head in a diff, or a thread's in a conversation."""
        tape = self._tape
        if self._is_diff:
            return landmarks.file_at(tape, line) or landmarks.thread_in_diff_at(tape, line)
        is_in_body = self._traits.has_hidden_text and self._context == "body"  # whose end is mostly marked
        if is_in_body and not landmarks.has_thread_controls(tape, line):
            return None
        is_first = line == self._undecided
        is_expected = self._in_review and self._context == "nothing" and is_first
        in_review = self._in_review or (self._is_below_head and is_first)  # one's own reads like a comment
        if landmarks.announces_thread(tape, line, in_review=in_review) or (
            is_expected and landmarks.is_path(tape.words[line])
        ):
            return landmarks.thread_at(tape, line)
        return None

    def _chrome_at(self, line: int) -> Block | None:
        tape, is_first = self._tape, line == self._undecided
        # The viewer's avatar stands beside a thread's reply box.
        if tape.words[line] == self._traits.viewer and self._last.rule == "inline-head" and not is_first:
            return tape.span("chrome", "viewer-avatar", line, line + 1)
        if is_first and self._context == "nothing" and evidence.is_bare_avatar(tape, line):
            return tape.span("chrome", "avatar", line, line + 1)
        # Directly below the head of a comment, thread or file, its badges and buttons may still come.
        is_below_a_head = is_first and self._last.kind in ("head", "thread", "file")
        block = chrome_at(tape, line, in_prose=self._is_in_text and not is_below_a_head)
        if block is None:
            return landmarks.reactors_at(tape, line)
        if self._context != "body":
            return None if block.rule == "avatar" and not is_first else block  # a mention
        is_prose = block.rule in NOT_IN_A_COMMENT or (
            block.rule in HIDDEN and not self._traits.has_hidden_text
        )
        return None if is_prose or (block.rule in FURNITURE and block.rule not in BELOW_A_HEAD) else block

    def _reference_at(self, line: int) -> Block | None:
        if self._context != "references" or line > self._undecided:
            return None
        block = landmarks.reference_at(self._tape, line)
        return None if block and holds_sentence(self._tape, range(line + 1, block.stop)) else block

    def _unknown_event_at(self, line: int) -> Block | None:
        tape, words = self._tape, self._tape.words[line]
        if self._is_diff:
            return None
        if words[0] == "@":
            block = unknown_event_at(tape, line, most_lines=30 if tape.lines[line].role else 2)
            return block if block and block.get("avatar") and (" " in words or not self._is_in_text) else None
        if self._is_in_text or line > self._undecided or " " in words:
            return None
        if line + 1 < len(tape) and landmarks.commit_at(tape, line + 1):  # a subject of one word
            return None
        is_marked = self._traits.format == "html" or tape.lines[line].href
        return unknown_event_at(tape, line, most_lines=30 if is_marked else 6)
