"""Each review's verdict, which a later event may have taken back."""

from collections import defaultdict

from prscrape.classify.blocks import Block
from prscrape.classify.facts import EventSentence, ReviewSentence
from prscrape.classify.rules import EventType, Rule
from prscrape.extract.events import people_in
from prscrape.model import ReviewState


def stated_verdict(review: Block) -> ReviewState | None:
    """A summary whose sentence was lost has none. An author's review of their own work can have only one."""
    if isinstance(review.fact, ReviewSentence):
        return review.fact.state
    return None if review.rule is Rule.SUMMARY_HEAD else "COMMENTED"


def dismissed_reviews(blocks: list[Block]) -> set[Block]:
    """Newer pages say "previously approved" of a dismissed review. Older ones still call it an approval."""
    standing: defaultdict[str, list[Block]] = defaultdict(list)
    dismissed = set()
    for block in blocks:
        fact = block.fact
        if isinstance(fact, ReviewSentence) and fact.actor and fact.state != "COMMENTED":
            standing[fact.actor.login].append(block)
        elif isinstance(fact, EventSentence) and fact.type is EventType.REVIEW_DISMISSED:
            for reviews in filter(None, (standing[login] for login in people_in(fact))):
                review = _meant_by(block, reviews)
                reviews.remove(review)
                dismissed.add(review)
    return dismissed


def _meant_by(dismissal: Block, reviews: list[Block]) -> Block:
    """The one that it links to, or else the one that says it was dismissed, or else the last."""
    anchors = {line.anchor for line in dismissal.lines if "#pullrequestreview-" in line.href}
    recent = reviews[-100:]
    linked = (review for review in recent if review.fact_as(ReviewSentence).time.anchor in anchors)
    marked = (review for review in recent if stated_verdict(review) == "DISMISSED")
    return next(linked, None) or next(marked, None) or reviews[-1]
