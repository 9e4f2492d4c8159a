"""The comments and reviews outside review threads, as one list."""

from collections import defaultdict, deque

from prscrape.model import Actor, Comment, PullRequest, Review


def remarks_in_order(pr: PullRequest) -> list[Comment | Review]:
    """Return the top-level comments and reviews in the timeline's order, since many dumps have no times."""
    turns: dict[tuple[str, str | None], deque[int]] = defaultdict(deque)
    for position, event in enumerate(pr.timeline):
        turns[event.type, _login(event.actor)].append(position)

    def turn(remark: Comment | Review) -> int:
        """Take the next unused timeline position of this kind of remark by this author."""
        kind = "PullRequestReview" if isinstance(remark, Review) else "IssueComment"
        positions = turns[kind, _login(remark.author)]
        return positions.popleft() if positions else len(pr.timeline)

    remarks: list[Comment | Review] = [*pr.comments, *pr.reviews]
    return sorted(remarks, key=turn)


def _login(actor: Actor | None) -> str | None:
    return actor.login if actor else None
