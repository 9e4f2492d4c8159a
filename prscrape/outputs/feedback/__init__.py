"""Prepare the open review feedback for display, on a terminal or in the Markdown digest."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from prscrape.model import Comment, Format, PullRequest, Review, ReviewThread
from prscrape.outputs import phrases
from prscrape.outputs.feedback.boilerplate import without_boilerplate
from prscrape.outputs.feedback.markup import with_severities_as_words
from prscrape.outputs.markdown.quotation import without_html_comments
from prscrape.query.gaps import is_whole
from prscrape.query.threads import Feedback, is_standing_objection, state_of

OUTSIDE_THREADS = "Outside the threads"
NOT_LOADED = "Threads whose comments are not on the page"


class ReadableFeedback(NamedTuple):
    """Review feedback with its bodies tidied, grouped for display, and a summary of the counts."""

    threads: list[ReviewThread]
    unloaded: list[ReviewThread]  # of which the page has no comment
    remarks: list[Comment | Review]
    summary: str


def readable(pr: PullRequest, feedback: Feedback) -> ReadableFeedback:
    """Tidy the feedback's bodies, drop remarks that were only boilerplate, and add a summary."""
    format = pr.page.format
    threads = [
        replace(thread, comments=[_tidied(comment, format) for comment in thread.comments])
        for thread in feedback
        if thread.comments
    ]
    remarks: list[Comment | Review] = []
    for remark in feedback.remarks:
        body = _tidy_body(remark, format)
        if body or is_standing_objection(pr, remark):
            remarks.append(replace(remark, body=body))
    unloaded = [thread for thread in feedback if not thread.comments]
    return ReadableFeedback(threads, unloaded, remarks, _summary(pr, feedback, len(remarks)))


def _tidied(comment: Comment, format: Format) -> Comment:
    """Return a copy of the comment with its body tidied."""
    return replace(comment, body=_tidy_body(comment, format))


def _tidy_body(said: Comment | Review, format: Format) -> str:
    """Return a body without HTML comments and, if a bot wrote it, without boilerplate."""
    body = said.body or ""
    if said.author and said.author.is_bot:
        return without_boilerplate(without_html_comments(body), said.author.login, format)
    if format == "text":  # all of it was visible on the page
        return body
    return with_severities_as_words(without_html_comments(body)).rstrip()


def _summary(pr: PullRequest, feedback: Feedback, remark_count: int) -> str:
    """Return the counts in words: `2 open threads; 1 comment outside the threads. Left out: 1 resolved.`"""
    listed = Counter(map(state_of, feedback))
    left_out = Counter(map(state_of, pr.review_threads)) - listed
    found = _counts(
        (listed["folded"], "folded thread(s) that may be open or resolved"),
        (listed["resolved"], "resolved thread(s)"),
        (remark_count, "comment(s) outside the threads"),
    )
    omitted = _counts(
        (left_out["open"] + left_out["folded"], "by a filter"),
        (left_out["resolved"], "resolved"),
        (feedback.hidden_count, "hidden comment(s)"),
        (len(feedback.remarks) - remark_count, "bot notice(s)"),
    )
    lead = phrases.counted(listed["open"], "open thread")
    opening = "; ".join([lead, *found]) if listed["open"] or found else "No open thread found"
    sentences = [f"{opening}."]
    if unsure := sum(thread.is_resolved is None for thread in feedback if thread.comments):
        which = "any" if unsure == listed["open"] else f"{unsure:,} of the"
        sentences.append(f"The page does not say if {which} threads were resolved.")
    if omitted:
        sentences.append(f"Left out: {', '.join(omitted)}.")
    if not (is_whole(pr.page, "comments") and is_whole(pr.page, "reviews")):
        sentences.append("The page may not show all that was written outside the threads.")
    return " ".join(sentences)


def _counts(*counts: tuple[int, str]) -> list[str]:
    """Return a phrase for each count that is not zero. `(s)` in the words marks where the plural goes."""
    return [
        f"{count:,} {words.replace('(s)', '' if count == 1 else 's')}" for count, words in counts if count
    ]
