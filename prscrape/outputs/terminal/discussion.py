"""Render the conversation for a terminal: comments and reviews, then the threads under their files."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.text import Text

from prscrape.model import Page, PullRequest, ReviewThread
from prscrape.outputs import conversation, phrases
from prscrape.outputs.terminal.prose import prose
from prscrape.outputs.terminal.screen import Unbroken, colour, dotted, line

_DIFF_COLOURS = {"+": "green", "-": "red"}


def parts(pr: PullRequest) -> Iterator[RenderableType | Unbroken]:
    """Yield the pieces of the conversation from top to bottom."""
    if remarks := conversation.remarks(pr):
        yield _heading("Conversation")
    for remark in remarks:
        yield from remark_content(remark, pr.page, indent=0)
    if pr.review_threads:
        yield _heading("Review threads")
    for path, threads in conversation.threads_by_file(pr).items():
        yield Unbroken(Text("\n") + line(path, "bold cyan"))
        for thread in threads:
            yield from _thread(thread, pr.page)
    if pr.unattributed:
        yield _heading("Text whose author or place is not shown")
    for text in pr.unattributed:
        yield _paragraph(prose(text, pr.page), indent=2)


def _heading(title: str) -> RenderableType:
    return Padding(Rule(Text(title, "bold not dim"), style="dim", align="left"), (1, 0, 0, 0))


def _paragraph(content: RenderableType, *, indent: int) -> RenderableType:
    return Padding(content, (1, 0, 0, indent), expand=False)


def remark_content(remark: conversation.Remark, page: Page, *, indent: int) -> Iterator[RenderableType]:
    """Yield a remark's byline and body. The body is indented further, so that it cannot pose as a byline."""
    said = line(remark.author, "bold") + line(f" {remark.verb}", colour(remark.verb))
    yield _paragraph(dotted([said, line(remark.when, "dim")]), indent=indent)
    if remark.body:
        yield Padding.indent(prose(remark.body, page), indent + 2)


def _thread(thread: ReviewThread, page: Page) -> Iterator[RenderableType]:
    """Yield a thread's line of labels, and then its content."""
    notes = [line(note, colour(note)) for note in phrases.thread_notes(thread)]
    yield _paragraph(line("▸ ", "dim") + dotted(notes or [line("thread", "dim")]), indent=0)
    yield from thread_content(thread, page)


def thread_content(thread: ReviewThread, page: Page) -> Iterator[RenderableType]:
    """Yield the code that a thread is about, and then its comments."""
    for code in conversation.quoted_code(thread):
        text = line("  │ ", "dim") + line(code.expandtabs(4), _DIFF_COLOURS.get(code[:1], "dim"))
        text.no_wrap, text.overflow = True, "ellipsis"
        yield Padding.indent(text, 0)
    for comment in thread.comments:
        yield from remark_content(conversation.remark(comment), page, indent=2)
