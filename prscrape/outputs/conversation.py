"""Arrange a pull request's comments, reviews and threads for display."""

from collections import defaultdict
from typing import NamedTuple

from prscrape.model import Comment, PullRequest, Review, ReviewThread
from prscrape.outputs import phrases
from prscrape.query.remarks import remarks_in_order

_VERBS = {
    "APPROVED": "approved",
    "CHANGES_REQUESTED": "requested changes",
    "DISMISSED": "reviewed (dismissed)",
    "PENDING": "started a review (not submitted)",
}


class Remark(NamedTuple):
    """A comment or a review, reduced to the four strings that are displayed."""

    author: str
    verb: str
    when: str
    body: str


def remark(said: Comment | Review) -> Remark:
    """Convert a comment or a review to its displayed form."""
    if isinstance(said, Review):
        verb, time = _VERBS.get(said.state or "", "reviewed"), said.submitted_at
    else:
        verb, time = "commented (minimized)" if said.is_minimized else "commented", said.created_at
    return Remark(phrases.name(said.author), verb, phrases.day(time, said.when), said.body or "")


def remarks(pr: PullRequest) -> list[Remark]:
    """Return the comments and reviews to display, in order."""
    # A review with no text and no verdict only groups its threads, so it is left out.
    return [said for said in map(remark, remarks_in_order(pr)) if said.body or said.verb != "reviewed"]


def threads_by_file(pr: PullRequest) -> dict[str, list[ReviewThread]]:
    """Group the review threads by the path of their file."""
    files = defaultdict(list)
    for thread in pr.review_threads:
        files[thread.path or "(file not shown)"].append(thread)
    return files


def quoted_code(thread: ReviewThread) -> list[str]:
    """Return the code to show above a thread: the lines it spans, or else its line and a few above."""
    lines = thread.diff_hunk.split("\n") if thread.diff_hunk else []
    return lines if thread.start_line else lines[-4:]
