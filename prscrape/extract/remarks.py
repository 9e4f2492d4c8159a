"""What people said: the description, comments, reviews and the threads on the diff."""

from typing import Literal

from prscrape.classify.catalogue import REACTIONS, ROLES
from prscrape.classify.tape import Block
from prscrape.extract import bodies
from prscrape.extract.draft import Draft
from prscrape.extract.reviews import VERDICTS, add_review, dismiss, review_for_summary
from prscrape.extract.threads import full_path, new_thread, set_hunk
from prscrape.extract.values import Moment, moment, most_exact
from prscrape.model import Comment, Event, ReactionGroup, Review, ReviewThread, Total
from prscrape.readers.lines import Line

Place = Literal["description", "comment", "review", "thread"]

_PLACES_BY_ANCHOR: dict[str, Place] = {
    "issue-": "description",
    "pullrequest-": "description",
    "issuecomment-": "comment",
    "pullrequestreview-": "review",
    "discussion_r": "thread",
    "r": "thread",  # on a Files tab
}
_NO_DESCRIPTION = "No description provided."


def extract_remarks(draft: Draft) -> None:
    conversation = _Conversation(draft)
    for block in draft.page.blocks:
        conversation.take(block)
    _read_description(draft, conversation.description)
    if not draft.is_lossy:
        for review in draft.record.reviews:
            review.body = review.body or ""


def _read_description(draft: Draft, description: Comment | None) -> None:
    record = draft.record
    if description:
        record.author = record.author or description.author
        record.created_at = most_exact(record.created_at, description.created_at)
        record.body, draft.has_description = description.body, not draft.is_lossy
    elif draft.is_lossy and record.unattributed[-1:] == [_NO_DESCRIPTION]:
        record.body = record.unattributed.pop()
    if record.body and record.body.strip("*_ ") == _NO_DESCRIPTION:
        record.body = ""
    if record.body and draft.is_lossy:  # an extractor drops lists and tables as it sees fit
        draft.doubt("body")


class _Conversation:
    """Reads the blocks in order, and knows whose turn it is."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._record = draft, draft.record
        self.description: Comment | None = None
        self._speaker: Comment | Review | None = None  # whom text, badges and reactions belong to
        self._thread: ReviewThread | None = None
        self._path: str | None = None  # of the file whose diff this is
        self._badges: list[str] = []  # those that stand above a head
        self._is_minimized = False  # whether the notice stands above it
        self._is_below_head = False
        self._has_begun = False  # whether an item stood where the description would

    def take(self, block: Block) -> None:
        if block.kind == "chrome":
            self._take_chrome(block)
            return
        if self._is_minimized and block.rule != "inline-head":  # it was folded, and is not in the dump
            self._is_minimized = False
            self._draft.doubt("comments", "timeline")
        if block.kind == "head":
            self._take_head(block)
        elif block.kind == "written":
            self._take_text(block)
        elif block.kind in ("thread", "code", "file"):
            self._take_diff(block)
        elif block.kind in ("event", "commit"):
            self._take_event(block)
        self._has_begun = self._has_begun or block.kind in ("head", "event", "commit", "thread")
        self._badges, self._is_minimized, self._is_below_head = [], False, block.kind == "head"

    def _take_chrome(self, block: Block) -> None:
        speaker = self._speaker
        match block.rule:
            case "item":
                self._is_below_head = False
            case "badge" if speaker and self._is_below_head:
                self._apply_badges(speaker, [match[0] for match in block.matches] or [block.text])
            case "badge":
                self._badges += [match[0] for match in block.matches] or [block.text]
            case "reaction" if isinstance(speaker, Comment):
                found = (match for match in block.matches if "emoji" in match.re.groupindex)
                speaker.reaction_groups += [
                    ReactionGroup(REACTIONS[m["emoji"]], Total(int(m["count"]))) for m in found
                ]
            case "minimized" if not block.get("unloaded"):
                self._is_minimized = True
            # Around 2019 a signed-out page had "has been minimized", unseen, above every comment.
            case "minimized" if "minimized" not in block.text:
                self._draft.doubt("comments", "reviews", "reviewThreads", "timeline")
            case "resolved-thread" | "unresolved-thread" if self._thread:
                self._thread.is_resolved = block.rule == "resolved-thread"

    def _apply_badges(self, speaker: Comment | Review, badges: list[str]) -> None:
        speaker.author_association = next(filter(None, map(ROLES.get, badges)), speaker.author_association)
        if "Author" in badges:
            self._record.author = self._record.author or speaker.author

    def _take_head(self, head: Block) -> None:
        time = moment(head)
        place = self._place_of(head, time.anchor)
        if place != "thread":
            self._thread = None
        if place != "review":
            self._speaker = self._add_comment(head, time, place)
        elif head.rule == "review-head":
            self._speaker = review_for_summary(self._draft, head, self._speaker)
        else:
            self._speaker = add_review(self._draft, head, "COMMENTED")
        self._apply_badges(self._speaker, self._badges)

    def _place_of(self, head: Block, anchor: str) -> Place:
        """Markup says what a comment is by its anchor. In plain text its wording and position must."""
        if self._draft.page.tab == "files":
            return "thread"
        place = _PLACES_BY_ANCHOR.get(anchor.rstrip("0123456789"))
        if head.rule == "review-head" or head.get("review"):
            return "review"
        if place == "description" or (place is None and self._opens_conversation(head)):
            return "description" if self.description is None else "comment"
        # A minimized comment has the head of an inline one.
        is_inline = head.rule in ("inline-head", "reply-head") and (
            self._thread is not None or not self._is_minimized
        )
        return place or ("thread" if is_inline else "comment")

    def _opens_conversation(self, head: Block) -> bool:
        draft, author = self._draft, self._record.author
        if head.rule == "clipped-head":
            return not self._has_begun and (author is None or author.login == head.get("login"))
        if head.rule != "comment-head" or (author and author.login != head.get("login")):
            return False
        has_top = draft.has("conversation-heading", "merge-sentence", "tab-bar", "above-the-header")
        is_moved = draft.has("text-at-the-end") and not draft.has("footer")
        return draft.is_lossy or (has_top and not self._has_begun and not is_moved)

    def _add_comment(self, head: Block, time: Moment, place: Place) -> Comment:
        draft = self._draft
        url = draft.link_to("discussion_" * time.anchor.startswith("r") + time.anchor)
        comment = Comment(draft.actor_of(head), None, None, time.at, time.when, url, self._is_minimized)
        if place == "description":
            self.description = comment
        elif place == "comment":
            self._drop_hidden_copy(comment)
            self._record.comments.append(comment)
            draft.timeline.append(
                (head.start, Event("IssueComment", comment.author, time.at, time.when, url))
            )
        else:
            thread = self._thread or self._add_thread(ReviewThread(self._path))
            thread.comments.append(comment)
            thread.is_resolved = draft.embedded.resolved.get(time.anchor, thread.is_resolved)
        return comment

    def _drop_hidden_copy(self, comment: Comment) -> None:
        """Around 2019 a signed-in page had every comment twice, first as if it were minimized."""
        last = self._record.comments[-1] if self._record.comments else None
        is_copy = last and (last.author, last.when, last.url) == (comment.author, comment.when, comment.url)
        if last and is_copy and last is self._speaker and last.is_minimized and not comment.is_minimized:
            self._record.comments.pop()
            self._draft.timeline.pop()

    def _take_event(self, block: Block) -> None:
        if block.rule == "thread-resolved" and self._thread:
            self._thread.is_resolved = True
            return
        self._thread = None
        self._speaker = (
            add_review(self._draft, block, VERDICTS[block.rule]) if block.rule in VERDICTS else None
        )
        if block.rule == "ReviewDismissedEvent":
            dismiss(self._draft, block)

    def _take_diff(self, block: Block) -> None:
        self._speaker = None
        if block.kind == "thread":
            self._add_thread(new_thread(self._draft, block, self._path))
        elif block.rule == "thread-code" and self._thread:
            set_hunk(self._thread, block)
        else:
            self._thread = None
            self._path = full_path(block) if block.kind == "file" else self._path

    def _add_thread(self, thread: ReviewThread) -> ReviewThread:
        self._thread = thread
        self._record.review_threads.append(thread)
        return thread

    def _take_text(self, block: Block) -> None:
        if block.rule == "commit-message":
            return
        speaker, lines = self._speaker_of(block), block.lines
        if speaker and block.rule == "comment-body" and not self._draft.page.traits.has_hidden_text:
            # With nothing to end a comment, the next cell is one whose head was lost.
            lines, *others = bodies.cells(lines) if self._has_lost_heads(lines) else [lines]
            self._add_unattributed([line for cell in others for line in cell])
        if speaker:
            speaker.body = "\n\n".join(filter(None, (speaker.body, bodies.prose(lines))))
        else:
            self._add_unattributed(lines)

    def _speaker_of(self, text: Block) -> Comment | Review | None:
        if text.rule == "text-at-the-end" and self._draft.is_lossy and self._draft.page.tab != "files":
            self.description = self.description or Comment()
            return self.description
        is_second_body = text.rule == "marked-body" and self._speaker and self._speaker.body
        return self._speaker if text.rule in ("comment-body", "marked-body") and not is_second_body else None

    def _has_lost_heads(self, lines: list[Line]) -> bool:
        is_in_cells = self._draft.page.dump.format == "text" and lines[0].text.startswith("| ")
        return is_in_cells or (self._draft.is_lossy and self._speaker is not self.description)

    def _add_unattributed(self, lines: list[Line]) -> None:
        texts = (bodies.prose(cell).removesuffix(" |") for cell in bodies.cells(lines))
        self._record.unattributed += [text for text in texts if text.strip("| \n")]
