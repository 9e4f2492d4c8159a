"""What people said, in the order in which to read it."""

from collections import defaultdict, deque
from typing import NamedTuple

from prscrape.model import Actor, Comment, PullRequest, Review, ReviewThread
from prscrape.outputs import phrases

_VERBS = {
    "APPROVED": "approved",
    "CHANGES_REQUESTED": "requested changes",
    "DISMISSED": "reviewed (dismissed)",
    "PENDING": "started a review (not submitted)",
}


class Remark(NamedTuple):
    """A comment or a review."""

    author: str
    verb: str
    when: str
    body: str


def remark(said: Comment | Review) -> Remark:
    if isinstance(said, Review):
        verb, time = _VERBS.get(said.state or "", "reviewed"), said.submitted_at
    else:
        verb, time = "commented (minimized)" if said.is_minimized else "commented", said.created_at
    return Remark(phrases.name(said.author), verb, phrases.day(time, said.when), said.body or "")


def remarks(pr: PullRequest) -> list[Remark]:
    """Comments and reviews interleaved. The timeline gives the order, since many dumps have no times."""
    turns: dict[tuple[str, str], deque[int]] = defaultdict(deque)
    for position, event in enumerate(pr.timeline):
        turns[event.type, phrases.name(event.actor)].append(position)

    def turn(kind: str, author: Actor | None) -> int:
        positions = turns[kind, phrases.name(author)]
        return positions.popleft() if positions else len(pr.timeline)

    placed = [(turn("IssueComment", comment.author), remark(comment)) for comment in pr.comments]
    placed += [(turn("PullRequestReview", review.author), remark(review)) for review in pr.reviews]
    placed.sort(key=lambda pair: pair[0])
    # A review with neither words nor a verdict is only the envelope of its threads.
    return [said for _, said in placed if said.body or said.verb != "reviewed"]


def threads_by_file(pr: PullRequest) -> dict[str, list[ReviewThread]]:
    files = defaultdict(list)
    for thread in pr.review_threads:
        files[thread.path or "(file not shown)"].append(thread)
    return files


def quoted_code(thread: ReviewThread) -> list[str]:
    """The end of the hunk, which is what the thread is about."""
    span = thread.line - thread.start_line + 1 if thread.line and thread.start_line else 1
    return thread.diff_hunk.split("\n")[-max(span, 4) :] if thread.diff_hunk else []
