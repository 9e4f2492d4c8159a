"""The review feedback that is left to act on, and how sure the page makes that."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from prscrape.model import Actor, Comment, PullRequest, Review, ReviewThread
from prscrape.parts import within
from prscrape.query.evidence import forgery_risks
from prscrape.query.globs import matches
from prscrape.query.names import is_shortened, same_login
from prscrape.query.remarks import remarks_in_order
from prscrape.query.trim import is_bot, only_bots_speak

Party = Literal["author", "reviewer"]
ThreadState = Literal["open", "resolved", "folded"]


class ThreadFilters(NamedTuple):
    resolved_too: bool = False
    no_outdated: bool = False
    no_bots: bool = False
    author: str | None = None  # of a thread's first comment
    paths: tuple[str, ...] = ()
    awaiting: Party | None = None

    def keeps(self, pr: PullRequest, thread: ReviewThread) -> bool | None:
        """None if the page does not show what a filter asks about."""
        answers = (
            self.resolved_too or not thread.is_resolved,
            not (self.no_outdated and thread.is_outdated),
            not (self.no_bots and only_bots_speak(thread)),
            self._is_wanted_login(thread.comments[0].author if thread.comments else None),
            self._is_on_the_paths(thread.path),
            self._is_wanted_turn(awaited_party(pr, thread)),
        )
        if False in answers:
            return False
        return None if None in answers else True

    def keeps_remark(self, remark: Comment | Review) -> bool:
        """Outside a thread, the page says neither which file a remark is about nor if it was answered."""
        if self.awaiting == "reviewer" or (self.no_bots and is_bot(remark.author)):
            return False
        return bool(self._is_wanted_login(remark.author))

    def _is_wanted_login(self, actor: Actor | None) -> bool | None:
        if self.author is None:
            return True
        return same_login(actor.login, self.author) if actor else None

    def _is_on_the_paths(self, path: str | None) -> bool | None:
        if not self.paths or (path and matches(path, self.paths)):
            return True
        return None if path is None or is_shortened(path) else False

    def _is_wanted_turn(self, party: Party | None) -> bool | None:
        if self.awaiting is None:
            return True
        return party == self.awaiting if party else None


class Feedback(list[ReviewThread]):
    """The threads that are left to act on, as a list that also has the rest of the feedback."""

    remarks: Sequence[Comment | Review] = ()  # what reviewers wrote outside threads, in the page's order
    hidden_count: int = 0  # of remarks that were left out because a maintainer hid them
    doubts: Sequence[str] = ()  # why there may be more open threads, in words


def feedback(pr: PullRequest, filters: ThreadFilters) -> Feedback:
    remarks = [remark for remark in _reviewers_remarks(pr) if filters.keeps_remark(remark)]
    shown = [remark for remark in remarks if filters.resolved_too or not _is_hidden(remark)]
    found = Feedback(thread for thread in pr.review_threads if filters.keeps(pr, thread))
    found.remarks, found.hidden_count = shown, len(remarks) - len(shown)
    found.doubts = list(_doubts(pr, filters))
    return found


def reasons_not_to_pass(pr: PullRequest, found: Feedback) -> list[str]:
    """Why a gate cannot take the listed threads for all that are open. The list is empty if it can."""
    reasons = [*found.doubts, *forgery_risks(pr, "reviewThreads")]
    is_any_left_out = _unresolved_count(pr.review_threads) > _unresolved_count(found)
    if is_any_left_out and pr.page.format != "html":
        reasons.append("a comment can imitate what the filters go by; save the page as HTML")
    return reasons


def _unresolved_count(threads: list[ReviewThread]) -> int:
    return sum(not thread.is_resolved for thread in threads)


def state_of(thread: ReviewThread) -> ThreadState:
    """A browser copies only the path of a folded thread. Most of those are resolved, but it does not say."""
    if thread.is_resolved:
        return "resolved"
    return "folded" if thread.is_resolved is None and not thread.comments else "open"


def awaited_party(pr: PullRequest, thread: ReviewThread) -> Party | None:
    """Whose turn it is, by who spoke last. None if the page does not show that, or the author."""
    speaker = thread.comments[-1].author if thread.comments else None
    if speaker is None or pr.author is None:
        return None
    # Copilot reviews pull requests that Copilot wrote, under the same name.
    is_a_finding = speaker.is_bot and len(thread.comments) == 1
    return "reviewer" if _is_author(pr, speaker) and not is_a_finding else "author"


def is_standing_objection(pr: PullRequest, remark: Comment | Review) -> bool:
    """A request for changes that its reviewer has not taken back is feedback even without words."""
    is_objection = isinstance(remark, Review) and remark.state == "CHANGES_REQUESTED"
    return is_objection and remark in pr.latest_opinionated_reviews


def _reviewers_remarks(pr: PullRequest) -> Iterator[Comment | Review]:
    for remark in remarks_in_order(pr):
        is_a_bots_review = isinstance(remark, Review) and is_bot(remark.author)
        is_a_reviewers = is_a_bots_review or not _is_author(pr, remark.author)
        if is_a_reviewers and (remark.body or is_standing_objection(pr, remark)):
            yield remark


def _is_author(pr: PullRequest, actor: Actor | None) -> bool:
    return actor is not None and pr.author is not None and same_login(actor.login, pr.author.login)


def _is_hidden(remark: Comment | Review) -> bool:
    return isinstance(remark, Comment) and bool(remark.is_minimized)


def _doubts(pr: PullRequest, filters: ThreadFilters) -> Iterator[str]:
    # Comments that were not loaded hide no thread, and are of no matter in one that is resolved.
    partial = (path for path in pr.page.partial if path != "reviewThreads.comments")
    if "reviewThreads" in pr.page.missing:
        yield "the page does not show the review threads; they are on the Conversation tab"
    elif any(within(path, "reviewThreads") for path in partial):
        yield "the page may not show every review thread"
    unresolved = [thread for thread in pr.review_threads if not thread.is_resolved]
    if unloaded := sum(not thread.comments for thread in unresolved if filters.keeps(pr, thread)):
        yield f"the comments of {unloaded} thread(s) are not on the page; they load only on unfolding"
    if undecided := sum(filters.keeps(pr, thread) is None for thread in unresolved):
        yield f"{undecided} thread(s) left out, as the page does not show who wrote them or their whole path"
