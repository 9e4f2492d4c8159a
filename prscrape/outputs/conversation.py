"""What people said, in the order in which to read it."""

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
    # A review with neither words nor a verdict is only the envelope of its threads.
    return [said for said in map(remark, remarks_in_order(pr)) if said.body or said.verb != "reviewed"]


def threads_by_file(pr: PullRequest) -> dict[str, list[ReviewThread]]:
    files = defaultdict(list)
    for thread in pr.review_threads:
        files[thread.path or "(file not shown)"].append(thread)
    return files


def quoted_code(thread: ReviewThread) -> list[str]:
    """The lines that a thread spans, or else the one that it is on with a few above."""
    lines = thread.diff_hunk.split("\n") if thread.diff_hunk else []
    return lines if thread.start_line else lines[-4:]
