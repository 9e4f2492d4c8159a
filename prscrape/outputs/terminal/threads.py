"""The open review threads on a terminal, a block each."""

from rich.text import Text

from prscrape.model import PullRequest
from prscrape.outputs import phrases
from prscrape.outputs.terminal.discussion import thread_content
from prscrape.outputs.terminal.screen import Screen, dotted, line
from prscrape.query.threads import Feedback


def write_threads(pr: PullRequest, feedback: Feedback) -> None:
    screen = Screen()
    for thread in feedback.threads:
        notes = (line(note, "yellow") for note in phrases.thread_oddities(thread))
        # Unbroken, so that the place and the link can be clicked.
        screen.print(dotted([line(phrases.place(thread), "bold cyan"), *notes]), soft_wrap=True)
        if url := phrases.thread_url(thread):
            screen.print(line(url, "dim"), soft_wrap=True)
        for part in thread_content(thread, pr.page):
            screen.show(part)
        screen.show(Text())
    screen.show(line(phrases.thread_count(pr, feedback.threads), "bold"))
