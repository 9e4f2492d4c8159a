"""The open review feedback as a document that a person or an agent can act on without the page."""

from collections.abc import Iterator

from prscrape.model import Comment, PullRequest, Review, ReviewThread
from prscrape.outputs import conversation, phrases
from prscrape.outputs.markdown.quotation import around_suggestions, quoted, without_html_comments
from prscrape.outputs.markdown.syntax import autolink, byline, code_span, fenced, inline
from prscrape.query.threads import Feedback


def write_digest(pr: PullRequest, feedback: Feedback) -> None:
    print("\n\n".join(filter(None, _blocks(pr, feedback))))


def _blocks(pr: PullRequest, feedback: Feedback) -> Iterator[str]:
    subject = ": ".join(filter(None, (phrases.reference(pr), pr.title)))
    yield f"# Review of {inline(subject or 'a pull request')}"
    yield " ".join([phrases.thread_count(pr, feedback.threads), *(f"Note: {x}." for x in feedback.doubts)])
    if feedback.doubts and pr.unattributed:
        yield "Some words of unknown author or place may be feedback too: `prscrape view -f md` has them."
    for thread in feedback.threads:
        yield from _thread(thread)
    summaries = [review for review in feedback.summaries if without_html_comments(review.body or "").strip()]
    if summaries:
        yield "## The reviews' summaries"
    for review in summaries:
        yield from _said(review)


def _thread(thread: ReviewThread) -> Iterator[str]:
    yield "## " + " · ".join([code_span(phrases.place(thread)), *phrases.thread_oddities(thread)])
    yield autolink(phrases.thread_url(thread))
    if code := conversation.quoted_code(thread):
        yield fenced("\n".join(code), "diff")
    for comment in thread.comments:
        yield from _said(comment)


def _said(said: Comment | Review) -> Iterator[str]:
    """A suggestion stands outside the quotation, so that its lines can be copied as they are."""
    remark = conversation.remark(said)
    yield byline(remark)
    for words, suggestion in around_suggestions(without_html_comments(remark.body)):
        if words.strip():
            yield quoted(words)
        if suggestion is not None:
            yield fenced(suggestion, "suggestion")
