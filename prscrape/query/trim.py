"""The removal of resolved threads and bots' remarks from a record. An item stays if the page leaves doubt."""

from typing import cast

from msgspec.structs import replace

from prscrape.model import Actor, PullRequest, ReviewThread, json_keys
from prscrape.parts import Path
from prscrape.query.gaps import with_partial

_REMARK_EVENTS = ("IssueComment", "PullRequestReview")


def trimmed(pr: PullRequest, *, unresolved: bool, no_bots: bool) -> PullRequest:
    """Apply the options `--unresolved` and `--no-bots` to a record."""
    if unresolved:
        pr = without_resolved(pr)
    if no_bots:
        pr = without_bots(pr)
    return pr


def without_resolved(pr: PullRequest) -> PullRequest:
    """Return a copy of the record without the threads that are known to be resolved."""
    threads = [thread for thread in pr.review_threads if not thread.is_resolved]
    return _mark_shortened_lists(pr, replace(pr, review_threads=threads))


def without_bots(pr: PullRequest) -> PullRequest:
    """Return a copy of the record without bots' comments, reviews and threads.

    The latest reviews are left alone, because hiding a bot's words must not lift its request for changes.
    """
    rest = replace(
        pr,
        comments=[comment for comment in pr.comments if not is_bot(comment.author)],
        reviews=[review for review in pr.reviews if not is_bot(review.author)],
        review_threads=[thread for thread in pr.review_threads if not only_bots_speak(thread)],
        timeline=[item for item in pr.timeline if not (item.type in _REMARK_EVENTS and is_bot(item.actor))],
    )
    return _mark_shortened_lists(pr, rest)


def _mark_shortened_lists(whole: PullRequest, rest: PullRequest) -> PullRequest:
    """Mark as partial each list that lost an item, so that it passes no gate if stored and read again."""
    changed = (key for name, key in json_keys(whole) if getattr(whole, name) != getattr(rest, name))
    return with_partial(rest, (cast(Path, key) for key in changed))


def only_bots_speak(thread: ReviewThread) -> bool:
    """Decide whether a thread has comments and all of them are by bots."""
    return bool(thread.comments) and all(is_bot(comment.author) for comment in thread.comments)


def is_bot(actor: Actor | None) -> bool:
    """Decide whether an actor is known to be a bot."""
    return actor is not None and actor.is_bot
