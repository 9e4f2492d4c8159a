"""The terminal view of `threads`."""

from rich.text import Text

from prscrape.model import PullRequest, ReviewThread
from prscrape.outputs import conversation, phrases
from prscrape.outputs.feedback import NOT_LOADED, OUTSIDE_THREADS, readable
from prscrape.outputs.terminal.discussion import remark_content, thread_content
from prscrape.outputs.terminal.screen import Screen, Unbroken, dotted, line
from prscrape.query.threads import Feedback


def write_threads(pr: PullRequest, feedback: Feedback) -> None:
    """Print each thread, then what reviewers wrote outside the threads, and then a summary."""
    screen, shown = Screen(), readable(pr, feedback)
    for thread in shown.threads:
        screen.show(Unbroken(_place(thread)))
        if url := phrases.thread_url(thread):
            screen.show(Unbroken(line(url, "dim")))
        for part in thread_content(thread, pr.page):
            screen.show(part)
        screen.show(Text())
    if shown.unloaded:
        screen.show(line(NOT_LOADED, "bold"))
        for thread in shown.unloaded:
            screen.show(Unbroken(Text("  ") + _place(thread)))
        screen.show(Text())
    if shown.remarks:
        screen.show(line(OUTSIDE_THREADS, "bold"))
        for remark in shown.remarks:
            for part in remark_content(conversation.remark(remark), pr.page, indent=2):
                screen.show(part)
        screen.show(Text())
    screen.show(line(shown.summary, "bold"))


def _place(thread: ReviewThread) -> Text:
    """Return a thread's `path:line`, followed by labels such as `outdated`."""
    notes = (line(note, "yellow") for note in phrases.thread_oddities(thread))
    return dotted([line(phrases.place(thread), "bold cyan"), *notes])
