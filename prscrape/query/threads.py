"""The review feedback that is left to act on, and the reasons why the page may not show all of it."""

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
    """The options that choose which threads and remarks `threads` lists."""

    resolved_too: bool = False
    no_outdated: bool = False
    no_bots: bool = False
    author: str | None = None  # the author of a thread's first comment
    paths: tuple[str, ...] = ()
    awaiting: Party | None = None

    def keeps(self, pr: PullRequest, thread: ReviewThread) -> bool | None:
        """Decide whether to list a thread. Return None if the page does not show what a filter tests."""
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
        """Decide whether to list a comment or review that is outside any thread.

        The page says neither which file such a remark is about nor whether it was answered.
        """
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
    """A list of the threads that are left to act on, with the rest of the feedback as attributes."""

    remarks: Sequence[Comment | Review] = ()  # what reviewers wrote outside threads, in the page's order
    hidden_count: int = 0  # how many remarks were left out because a maintainer hid them
    doubts: Sequence[str] = ()  # why there may be more open threads, in words


def feedback(pr: PullRequest, filters: ThreadFilters) -> Feedback:
    """Return the threads and the reviewers' remarks that pass the filters."""
    remarks = [remark for remark in _reviewers_remarks(pr) if filters.keeps_remark(remark)]
    shown = [remark for remark in remarks if filters.resolved_too or not _is_hidden(remark)]
    found = Feedback(thread for thread in pr.review_threads if filters.keeps(pr, thread))
    found.remarks, found.hidden_count = shown, len(remarks) - len(shown)
    found.doubts = list(_doubts(pr, filters))
    return found


def reasons_not_to_pass(pr: PullRequest, found: Feedback) -> list[str]:
    """Return the reasons why a gate cannot trust that `found` has every open thread, if there are any."""
    reasons = [*found.doubts, *forgery_risks(pr, "reviewThreads")]
    is_any_left_out = _unresolved_count(pr.review_threads) > _unresolved_count(found)
    if is_any_left_out and pr.page.format != "html":
        reasons.append("a comment can imitate what the filters go by; save the page as HTML")
    return reasons


def _unresolved_count(threads: list[ReviewThread]) -> int:
    return sum(not thread.is_resolved for thread in threads)


def state_of(thread: ReviewThread) -> ThreadState:
    """Return whether a thread is open, resolved or folded.

    A browser copies only the path of a folded thread. Most such threads are resolved, but the copy does not
    say so.
    """
    if thread.is_resolved:
        return "resolved"
    return "folded" if thread.is_resolved is None and not thread.comments else "open"


def awaited_party(pr: PullRequest, thread: ReviewThread) -> Party | None:
    """Return who should reply next, judging by who spoke last.

    Return None if the page does not show the last speaker or the pull request's author.
    """
    speaker = thread.comments[-1].author if thread.comments else None
    if speaker is None or pr.author is None:
        return None
    # Copilot reviews pull requests that Copilot wrote, under the same name.
    is_a_finding = speaker.is_bot and len(thread.comments) == 1
    return "reviewer" if _is_author(pr, speaker) and not is_a_finding else "author"


def is_standing_objection(pr: PullRequest, remark: Comment | Review) -> bool:
    """Decide whether a remark is a request for changes that its reviewer has not taken back.

    Such a review is feedback even if it has no text.
    """
    is_objection = isinstance(remark, Review) and remark.state == "CHANGES_REQUESTED"
    return is_objection and remark in pr.latest_opinionated_reviews


def _reviewers_remarks(pr: PullRequest) -> Iterator[Comment | Review]:
    """Yield the remarks by reviewers that have text or are a standing request for changes."""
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
    """Yield the reasons why there may be open threads, or comments in them, that are not listed."""
    # Comments that were not loaded hide no thread, and do not matter in a resolved one.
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
