"""Leaving parts of the conversation out. What the page does not show to be resolved, or a bot's, stays."""

from msgspec.structs import replace

from prscrape.model import Actor, PullRequest, ReviewThread

_SPOKEN_EVENTS = ("IssueComment", "PullRequestReview")


def trimmed(pr: PullRequest, *, unresolved: bool, no_bots: bool) -> PullRequest:
    pr = without_resolved(pr) if unresolved else pr
    return without_bots(pr) if no_bots else pr


def without_resolved(pr: PullRequest) -> PullRequest:
    return replace(pr, review_threads=[thread for thread in pr.review_threads if not thread.is_resolved])


def without_bots(pr: PullRequest) -> PullRequest:
    """The verdicts are left alone: hiding a bot's words must not lift its change request."""
    return replace(
        pr,
        comments=[comment for comment in pr.comments if not is_bot(comment.author)],
        reviews=[review for review in pr.reviews if not is_bot(review.author)],
        review_threads=[thread for thread in pr.review_threads if not only_bots_speak(thread)],
        timeline=[item for item in pr.timeline if not (item.type in _SPOKEN_EVENTS and is_bot(item.actor))],
    )


def only_bots_speak(thread: ReviewThread) -> bool:
    return bool(thread.comments) and all(is_bot(comment.author) for comment in thread.comments)


def is_bot(actor: Actor | None) -> bool:
    return actor is not None and actor.is_bot
