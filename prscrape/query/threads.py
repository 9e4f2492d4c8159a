"""The review feedback that is left to act on, and how sure the page makes that."""

from collections.abc import Iterator
from typing import NamedTuple

from prscrape.model import Actor, PullRequest, Review, ReviewThread
from prscrape.query.globs import matches
from prscrape.query.names import is_shortened, same_login
from prscrape.query.paths import within
from prscrape.query.trim import is_bot, only_bots_speak


class ThreadFilters(NamedTuple):
    resolved_too: bool = False
    no_outdated: bool = False
    no_bots: bool = False
    author: str | None = None
    paths: tuple[str, ...] = ()

    def keeps(self, thread: ReviewThread) -> bool | None:
        """None if the page does not show what a filter asks about."""
        answers = (
            self.resolved_too or not thread.is_resolved,
            not (self.no_outdated and thread.is_outdated),
            not (self.no_bots and only_bots_speak(thread)),
            self._is_by_the_author(thread.comments[0].author if thread.comments else None),
            self._is_on_the_paths(thread.path),
        )
        return False if False in answers else None if None in answers else True

    def keeps_summary(self, review: Review) -> bool:
        is_wanted = self._is_by_the_author(review.author) and not (self.no_bots and is_bot(review.author))
        return bool(review.body and is_wanted)

    def _is_by_the_author(self, actor: Actor | None) -> bool | None:
        if self.author is None:
            return True
        return same_login(actor.login, self.author) if actor else None

    def _is_on_the_paths(self, path: str | None) -> bool | None:
        if not self.paths or (path and matches(path, self.paths)):
            return True
        return None if path is None or is_shortened(path) else False


class Feedback(NamedTuple):
    threads: list[ReviewThread]
    summaries: list[Review]
    doubts: list[str]  # why there may be more, in words


def feedback(pr: PullRequest, filters: ThreadFilters) -> Feedback:
    return Feedback(
        threads=[thread for thread in pr.review_threads if filters.keeps(thread)],
        summaries=[review for review in pr.reviews if filters.keeps_summary(review)],
        doubts=list(_doubts(pr, filters)),
    )


def _doubts(pr: PullRequest, filters: ThreadFilters) -> Iterator[str]:
    # Comments that were not loaded hide no thread, and are of no matter in one that is resolved.
    partial = (path for path in pr.page.partial if path != "reviewThreads.comments")
    if "reviewThreads" in pr.page.missing:
        yield "the page does not show the review threads; they are on the Conversation tab"
    elif any(within(path, "reviewThreads") for path in partial):
        yield "the page may not show every review thread"
    unresolved = [thread for thread in pr.review_threads if not thread.is_resolved]
    if unloaded := sum(not thread.comments for thread in unresolved if filters.keeps(thread)):
        yield f"the comments of {unloaded} open thread(s) are not on the page; unfold them and save it again"
    if undecided := sum(filters.keeps(thread) is None for thread in unresolved):
        yield f"{undecided} open thread(s) left out, as the page does not show their author or whole path"
