"""Summaries of a pull request's reviews. A review that was not yet submitted is left out."""

from collections.abc import Iterable

from prscrape.classify.rules import EventType
from prscrape.model import Actor, Event, PullRequest, Review, Reviewer


def latest_reviews(
    reviews: list[Review], author: Actor | None, requests: Iterable[Reviewer] = ()
) -> list[Review]:
    """Return each reviewer's last review. As on GitHub, the author and anyone asked again are left out."""
    left_out = {person.login for person in (author, *requests) if person}
    latest = _last_of_each(review for review in reviews if review.state != "PENDING")
    return [review for login, review in latest.items() if login not in left_out]


def unanswered_requests(timeline: list[Event]) -> list[Reviewer]:
    """Return who was asked for a review and has given none since, for a dump whose sidebar does not say."""
    asked: set[str] = set()
    for event in timeline:
        if event.type == EventType.REVIEW_REQUESTED:
            asked.update(event.subjects)
        elif event.type == EventType.REVIEW_REQUEST_REMOVED:
            asked.difference_update(event.subjects)
        elif event.type == EventType.REVIEW and event.actor:
            asked.discard(event.actor.login)
    return [Reviewer(login) for login in sorted(asked)]


def latest_opinionated_reviews(reviews: list[Review]) -> list[Review]:
    """Return each reviewer's last approval or change request, unless it was dismissed."""
    latest = _last_of_each(review for review in reviews if review.state not in ("COMMENTED", "PENDING", None))
    return [review for review in latest.values() if review.state != "DISMISSED"]


def counted_comments(pr: PullRequest) -> int:
    """Count comments as the Conversation tab does: with inline ones, and reviews that have a summary."""
    inline = sum(len(thread.comments) for thread in pr.review_threads)
    return len(pr.comments) + inline + sum(bool(review.body) for review in pr.reviews)


def _last_of_each(reviews: Iterable[Review]) -> dict[str, Review]:
    """Map each reviewer's login to their last review."""
    return {review.author.login: review for review in reviews if review.author}
