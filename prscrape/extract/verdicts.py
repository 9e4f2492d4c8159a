"""What the reviews add up to."""

from prscrape.model import Actor, Review


def latest_reviews(reviews: list[Review], author: Actor | None) -> list[Review]:
    """Each reviewer's last review. As on GitHub, the author's own replies do not count."""
    latest = _last_of_each(reviews)
    return [review for login, review in latest.items() if author is None or login != author.login]


def latest_opinionated_reviews(reviews: list[Review]) -> list[Review]:
    """Each reviewer's last approval or change request, unless it was dismissed."""
    latest = _last_of_each([review for review in reviews if review.state not in ("COMMENTED", None)])
    return [review for review in latest.values() if review.state != "DISMISSED"]


def _last_of_each(reviews: list[Review]) -> dict[str, Review]:
    return {review.author.login: review for review in reviews if review.author}
