"""Write the open review feedback as Markdown that a person or an agent can act on without the page."""

from collections.abc import Iterator

from prscrape.model import Comment, PullRequest, Review, ReviewThread
from prscrape.outputs import conversation, phrases
from prscrape.outputs.feedback import NOT_LOADED, OUTSIDE_THREADS, readable
from prscrape.outputs.markdown.quotation import around_suggestions, quoted
from prscrape.outputs.markdown.syntax import autolink, byline, code_span, fenced, title
from prscrape.query.threads import Feedback


def as_digest(pr: PullRequest, feedback: Feedback) -> str:
    """Return the feedback as a Markdown document: a summary, each thread, and then the other remarks."""
    return "\n\n".join(filter(None, _blocks(pr, feedback))) + "\n"


def _blocks(pr: PullRequest, feedback: Feedback) -> Iterator[str]:
    """Yield the document's headings and paragraphs in order."""
    shown = readable(pr, feedback)
    subject = ": ".join(filter(None, (phrases.reference(pr), pr.title)))
    yield f"# Review of {title(subject or 'a pull request')}"
    yield " ".join([shown.summary, *(f"Note: {doubt}." for doubt in feedback.doubts)])
    if pr.unattributed:
        yield "Some words of unknown author or place may be feedback too: `prscrape view -f md` has them."
    for thread in shown.threads:
        yield from _thread(thread)
    if shown.unloaded:
        yield f"## {NOT_LOADED}"
        yield "\n".join(f"- {_place(thread)}" for thread in shown.unloaded)
    if shown.remarks:
        yield f"## {OUTSIDE_THREADS}"
    for remark in shown.remarks:
        yield from _remark(remark, remark.url)


def _place(thread: ReviewThread) -> str:
    """Return a thread's `path:line` as code, followed by labels such as `outdated`."""
    return " · ".join([code_span(phrases.place(thread)), *phrases.thread_oddities(thread)])


def _thread(thread: ReviewThread) -> Iterator[str]:
    """Yield a thread's heading, link, code and comments."""
    yield f"## {_place(thread)}"
    yield autolink(phrases.thread_url(thread))
    if code := conversation.quoted_code(thread):
        yield fenced("\n".join(code), "diff")
    for comment in thread.comments:
        yield from _remark(comment)


def _remark(said: Comment | Review, url: str | None = None) -> Iterator[str]:
    """Yield a remark's byline and quoted body. Suggested code is not quoted, so that it can be copied."""
    remark = conversation.remark(said)
    yield " · ".join(filter(None, (byline(remark), autolink(url))))
    for words, suggestion in around_suggestions(remark.body):
        if words.strip():
            yield quoted(words)
        if suggestion is not None:
            yield fenced(suggestion, "suggestion")
