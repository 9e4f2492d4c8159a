"""Reviews: the line that announces one, the summary below it, and a later dismissal."""

from prscrape.classify.tape import Block
from prscrape.extract.draft import Draft
from prscrape.extract.values import moment
from prscrape.model import Comment, Event, Review, ReviewState

VERDICTS: dict[str, ReviewState] = {
    "review-approved": "APPROVED",
    "review-changes-requested": "CHANGES_REQUESTED",
    "review-commented": "COMMENTED",
    "review-dismissed": "DISMISSED",
}


def add_review(draft: Draft, block: Block, state: ReviewState | None) -> Review:
    time = moment(block)
    review = Review(draft.actor_of(block), None, state, None, time.at, time.when, draft.link_to(time.anchor))
    return _add(draft, review, block.start, time.anchor)


def review_for_summary(draft: Draft, head: Block, above: Comment | Review | None) -> Review:
    """The words "left a comment" head the summary of the review that the sentence above announced."""
    if above and above.body is None and (above.author and above.author.login) == head.get("login"):
        if isinstance(above, Review):
            return above
        if draft.record.comments and above is draft.record.comments[-1]:
            # An author's review of their own pull request is announced like a comment.
            draft.record.comments.pop()
            line, _ = draft.timeline.pop()
            return _add(
                draft, Review(above.author, None, "COMMENTED", None, above.created_at, above.when), line
            )
    return add_review(draft, head, None)


def dismiss(draft: Draft, event: Block) -> None:
    """Newer pages say "previously approved" of a dismissed review. Older ones still call it an approval."""
    anchors = {line.anchor for line in event.lines if "#pullrequestreview-" in line.href}
    names = event.get("login") if event.get("self") else event.get("subjects") or event.get("several")
    for login in (names or "").replace(",", " ").replace("[bot]", "").split():
        standing = draft.verdicts[login]
        linked = (anchor for anchor in anchors if anchor in standing)
        marked = (key for key, review in standing.items() if review.state == "DISMISSED")
        if key := next(linked, None) or next(marked, None) or next(reversed(standing), None):
            standing.pop(key).state = "DISMISSED"


def _add(draft: Draft, review: Review, line: int, anchor: str = "") -> Review:
    draft.record.reviews.append(review)
    event = Event(
        "PullRequestReview", review.author, review.submitted_at, review.when, review.url, review.state
    )
    draft.timeline.append((line, event))
    if review.author and review.state not in ("COMMENTED", None):
        draft.verdicts[review.author.login][anchor or str(line)] = review
    return review
