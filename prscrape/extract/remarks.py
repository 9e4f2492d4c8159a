"""What people said: the description, comments, reviews and the threads on the diff."""

from typing import cast

from prscrape import written
from prscrape.classify.catalogue import REACTIONS, ROLES
from prscrape.classify.tape import Block
from prscrape.extract.draft import Draft
from prscrape.extract.threads import new_thread, set_hunk
from prscrape.extract.values import Moment, moment, most_exact
from prscrape.model import Association, Comment, Event, ReactionGroup, Review, ReviewState, ReviewThread, Total

_VERDICTS: dict[str, ReviewState] = {
    "review-approved": "APPROVED",
    "review-changes-requested": "CHANGES_REQUESTED",
    "review-commented": "COMMENTED",
    "review-dismissed": "DISMISSED",
}
_NO_DESCRIPTION = "No description provided."


def extract_remarks(draft: Draft) -> None:
    conversation = _Conversation(draft)
    for block in draft.page.blocks:
        conversation.take(block)
    conversation.finish()


class _Conversation:
    """Reads the blocks in order, and knows whose turn it is."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._record = draft, draft.record
        self._description: Comment | None = None
        self._speaker: Comment | Review | None = None  # whom badges, text and reactions belong to
        self._thread: ReviewThread | None = None
        self._path: str | None = None  # of the file whose diff this is
        self._badges: list[str] = []  # those that stand above a head
        self._is_below_head = False
        self._is_minimized = False
        self._has_begun = False  # whether anything stood where the description would
        # An article extractor drops the heads of comments, and moves the description to the end.
        last_notice = next(iter(draft.blocks("suggestion-notices")), None)
        heads = draft.blocks("comment-head") + draft.blocks("inline-head")
        self._is_lossy = not any(last_notice is None or head.start < last_notice.start for head in heads)

    def take(self, block: Block) -> None:
        if block.kind == "chrome":
            self._take_chrome(block)
            return
        if block.kind == "head":
            self._take_head(block)
        elif block.kind == "written":
            self._take_text(block)
        elif block.kind in ("thread", "code", "file"):
            self._take_diff(block)
        elif block.rule == "thread-resolved" and self._thread:
            self._thread.is_resolved = True
        elif block.kind in ("event", "commit"):
            self._thread = None
            self._speaker = self._add_review(block, _VERDICTS[block.rule]) if block.rule in _VERDICTS else None
            if block.rule == "ReviewDismissedEvent":
                self._dismiss(block)
        self._has_begun = self._has_begun or block.kind in ("head", "event", "commit", "thread")
        self._badges, self._is_minimized, self._is_below_head = [], False, block.kind == "head"

    def _take_chrome(self, block: Block) -> None:
        speaker = self._speaker
        if block.rule == "badge":
            if speaker and self._is_below_head:
                self._apply_badge(speaker, block.text)
            else:
                self._badges.append(block.text)
        elif block.rule == "item":
            self._is_below_head = False
        elif block.rule == "reaction" and isinstance(speaker, Comment):
            for match in block.matches:
                if "emoji" in match.re.groupindex:
                    speaker.reaction_groups.append(ReactionGroup(REACTIONS[match["emoji"]], Total(int(match["count"][:9]))))
        elif block.rule == "minimized":
            # Around 2019 a signed-out page had this notice, unseen, above every comment.
            self._is_minimized = not ("minimized" in block.text and block.get("unloaded"))
            if self._is_minimized and block.get("unloaded"):
                self._is_minimized = False
                self._draft.doubt("comments", "reviews", "reviewThreads", "timeline")
        elif block.rule in ("resolved-thread", "unresolved-thread") and self._thread:
            self._thread.is_resolved = block.rule == "resolved-thread"

    def _apply_badge(self, speaker: Comment | Review, badge: str) -> None:
        if badge in ROLES:
            speaker.author_association = cast(Association, ROLES[badge])
        elif badge == "Author":
            self._record.author = self._record.author or speaker.author

    def _take_head(self, head: Block) -> None:
        time = moment(head)
        place = self._place_of(head, time.anchor)
        if place == "review":
            self._speaker, self._thread = self._review_for(head), None
        else:
            url = self._draft.link_to("discussion_" + time.anchor if _is_short(time.anchor) else time.anchor)
            author = self._draft.actor_of(head)
            comment = Comment(author, None, None, time.at, time.when, url, None if self._is_lossy else self._is_minimized)
            self._speaker = comment
            self._file(comment, place, head, time)
        for badge in self._badges:
            self._apply_badge(self._speaker, badge)

    def _place_of(self, head: Block, anchor: str) -> str:
        """Markup says what a comment is by its anchor. In plain text its wording and position must."""
        if self._draft.page.tab == "files" or anchor.startswith("discussion_r") or _is_short(anchor):
            return "thread"
        if head.rule == "review-head" or head.get("review") or anchor.startswith("pullrequestreview-"):
            return "review"
        if anchor.startswith("issuecomment-"):
            return "comment"
        if anchor.startswith(("issue-", "pullrequest-")) or (not anchor and self._opens_conversation(head)):
            return "description" if self._description is None else "comment"
        is_inline = head.rule != "comment-head" and (self._thread is not None or not self._is_minimized)
        return "thread" if is_inline else "comment"

    def _opens_conversation(self, head: Block) -> bool:
        draft, author = self._draft, self._record.author
        if head.rule != "comment-head" or (author and author.login != head.get("login")):
            return False
        if self._is_lossy:
            return True
        has_top = draft.has("conversation-heading", "merge-sentence", "tab-bar", "above-the-header")
        return has_top and not self._has_begun and (draft.has("footer") or not draft.has("text-at-the-end"))

    def _file(self, comment: Comment, place: str, head: Block, time: Moment) -> None:
        if place == "thread":
            thread = self._thread or self._add_thread(ReviewThread(self._path))
            thread.comments.append(comment)
            thread.is_resolved = self._draft.embedded.resolved.get(time.anchor, thread.is_resolved)
            return
        self._thread = None
        if place == "description":
            self._description = comment
        else:
            self._record.comments.append(comment)
            event = Event("IssueComment", comment.author, time.at, time.when, comment.url)
            self._draft.timeline.append((head.start, event))

    def _review_for(self, head: Block) -> Review:
        """The words "left a comment" head the summary of the review that the line above announced."""
        speaker = self._speaker
        is_theirs = speaker and speaker.body is None and (speaker.author and speaker.author.login) == head.get("login")
        if head.rule != "review-head":
            return self._add_review(head, "COMMENTED")
        if is_theirs and isinstance(speaker, Review):
            return speaker
        if is_theirs and self._record.comments and speaker is self._record.comments[-1]:
            # An author's review of their own pull request is announced like a comment.
            comment, (line, event) = self._record.comments.pop(), self._draft.timeline.pop()
            review = self._add_review(head, "COMMENTED")
            review.submitted_at, review.when = comment.created_at, comment.when
            event.type, event.state = "PullRequestReview", "COMMENTED"
            self._draft.timeline[-1] = line, event
            return review
        return self._add_review(head, None)

    def _add_review(self, block: Block, state: ReviewState | None) -> Review:
        time = moment(block)
        author, url = self._draft.actor_of(block), self._draft.link_to(time.anchor)
        self._record.reviews.append(Review(author, None, state, None, time.at, time.when, url))
        self._draft.timeline.append((block.start, Event("PullRequestReview", author, time.at, time.when, url, state)))
        return self._record.reviews[-1]

    def _dismiss(self, event: Block) -> None:
        names = event.get("login") if event.get("self") else event.get("subjects") or event.get("several")
        logins = set((names or "").replace(",", " ").replace("[bot]", "").split())
        for review in reversed(self._record.reviews[-500:]):
            if review.author and review.author.login in logins and review.state != "COMMENTED":
                logins.remove(review.author.login)
                review.state = "DISMISSED"

    def _take_diff(self, block: Block) -> None:
        self._speaker = None
        if block.kind == "thread":
            self._add_thread(new_thread(self._draft, block, self._path))
        elif block.rule == "thread-code" and self._thread:
            set_hunk(self._thread, block)
        else:
            self._thread = None
            self._path = self._draft.file_paths.get(block.start, self._path)

    def _add_thread(self, thread: ReviewThread) -> ReviewThread:
        self._thread = thread
        self._record.review_threads.append(thread)
        return thread

    def _take_text(self, block: Block) -> None:
        speaker, lines = self._speaker, block.lines
        if block.rule == "commit-message":
            return
        if block.rule == "text-at-the-end" and self._is_lossy and self._record.page.tab != "files":
            speaker = self._description = self._description or Comment()
        elif block.rule not in ("comment-body", "marked-body") or (block.rule == "marked-body" and speaker and speaker.body):
            speaker = None
        elif self._is_lossy and speaker is not self._description and block.rule == "comment-body":
            # The next cell is a comment whose head was lost.
            own = next((at for at, line in enumerate(lines) if "|" in (line.text[0], line.text[-1]) and at), len(lines))
            self._record.unattributed += _cells(block.tape.lines[block.start + own : block.stop])
            lines = lines[:own]
        if speaker is None:
            self._record.unattributed += _cells(lines)
        else:
            speaker.body = "\n\n".join(filter(None, (speaker.body, written.prose(lines))))

    def finish(self) -> None:
        draft, record = self._draft, self._record
        if self._description:
            record.author = record.author or self._description.author
            record.created_at = most_exact(record.created_at, self._description.created_at)
            record.body = self._description.body
        elif self._is_lossy and record.unattributed[-1:] == [_NO_DESCRIPTION]:
            record.body = record.unattributed.pop()
        if record.body and record.body.strip("*_") == _NO_DESCRIPTION:
            record.body = ""
        if self._is_lossy:
            draft.doubt(*(["body"] if record.body else []))
        else:
            for review in record.reviews:
                review.body = review.body or ""
        draft.has_description = self._description is not None and not self._is_lossy
        draft.is_lossy = self._is_lossy


def _is_short(anchor: str) -> bool:
    """A Files tab writes `discussion_r1` as `r1`."""
    return anchor[:1] == "r" and anchor[1:].isdecimal()


def _cells(lines: list) -> list[str]:  # type: ignore[type-arg]
    """Text that lost its authors, cut where one comment's cell ends and the next begins."""
    groups: list[list] = [[]]  # type: ignore[type-arg]
    for line in lines:
        is_cell_edge = line.text.count("|") <= 2 and line.role != "body"
        if is_cell_edge and line.text.startswith("|"):
            groups.append([])
        groups[-1].append(line)
        if is_cell_edge and line.text.endswith(" |"):
            groups.append([])
    texts = (written.prose(group).removesuffix(" |") for group in groups if group)
    return [text for text in texts if text.strip("-| ")]
