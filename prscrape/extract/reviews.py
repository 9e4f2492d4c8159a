"""Facts about a single review: its verdict, its commit, its author's access, and whether it was dismissed."""

from collections import defaultdict
from itertools import takewhile

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.facts import EventSentence, ReviewSentence
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.wording import Wording
from prscrape.extract.events import people_in
from prscrape.model import CommitId, ReviewState

# Where "View reviewed changes" leads. It names no commit once that has been pushed over.
_REVIEWED_CHANGES = Wording(r"/pull/\d++/(?:files|changes)/(?:[0-9a-f]{7,40}\.\.)?(?P<oid>[0-9a-f]{7,40})$")


def stated_verdict(review: Block) -> ReviewState | None:
    """Return the verdict in a review's sentence, or None for a summary whose sentence was lost.

    An author's review of their own pull request states none, and can only be COMMENTED.
    """
    if isinstance(review.fact, ReviewSentence):
        return review.fact.state
    return None if review.rule is Rule.SUMMARY_BYLINE else "COMMENTED"


def is_pending(page: ClassifiedPage, review: Block) -> bool:
    """Decide whether a review has the `Pending` badge, which it has until the viewer submits it.

    Only HTML can tell. In text, that word could be the review's summary.
    """
    below = takewhile(lambda line: not line.role, page.text.lines[review.stop : review.stop + 2])
    return page.dump.format == "html" and any(line.text == "Pending" and not line.href for line in below)


def reviewed_commit(review: Block) -> CommitId | None:
    """Return the commit that a review's "View reviewed changes" link names, if any."""
    links = (_REVIEWED_CHANGES.regex.search(line.href) for line in review.lines if "/pull/" in line.href)
    return next((CommitId(link["oid"]) for link in links if link), None)


def write_access(page: ClassifiedPage) -> dict[str, bool]:
    """Map reviewers' logins to whether they can push to the repository.

    Only an approval or a change request has a mark for it, but it holds for all of that person's reviews.
    """
    marks = page.dump.can_push
    in_box = dict.fromkeys(page.dump.read_only_reviewers, False)
    return in_box | {
        review.actor.login: marks[review.time.anchor]
        for review in page.facts(Rule.REVIEW, ReviewSentence)
        if review.actor and review.time.anchor in marks and review.state in ("APPROVED", "CHANGES_REQUESTED")
    }


def dismissed_reviews(blocks: list[Block]) -> set[Block]:
    """Return the review blocks that a later event dismissed.

    Newer pages say "previously approved" of such a review. Older ones still call it an approval.
    """
    standing: defaultdict[str, list[Block]] = defaultdict(list)
    dismissed = set()
    by_anchor = {block.fact.time.anchor: block for block in blocks if isinstance(block.fact, ReviewSentence)}
    for block in blocks:
        fact = block.fact
        if isinstance(fact, ReviewSentence) and fact.actor and fact.state != "COMMENTED":
            standing[fact.actor.login].append(block)
        elif isinstance(fact, EventSentence) and fact.type is EventType.REVIEW_DISMISSED:
            for reviews in filter(None, (standing[login] for login in people_in(fact))):
                review = _dismissed_review(block, reviews)
                reviews.remove(review)
                dismissed.add(review)
        if block.event_type in (EventType.REVIEW_DISMISSED, EventType.UNKNOWN):  # no other links to a review
            linked = (line.anchor for line in block.lines if "#pullrequestreview-" in line.href)
            dismissed.update(filter(None, map(by_anchor.get, linked)))
    return dismissed


def _dismissed_review(dismissal: Block, reviews: list[Block]) -> Block:
    """Return the review that a dismissal is about: the linked one, one marked dismissed, or the last."""
    anchors = {line.anchor for line in dismissal.lines if "#pullrequestreview-" in line.href}
    recent = reviews[-100:]
    linked = (review for review in recent if review.fact_as(ReviewSentence).time.anchor in anchors)
    marked = (review for review in recent if stated_verdict(review) == "DISMISSED")
    return next(linked, None) or next(marked, None) or reviews[-1]
