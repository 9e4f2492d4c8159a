"""Where one page ends and the next begins, in dumps that were joined by `cat`."""

from collections.abc import Iterator

from prscrape.classify.header import Header, find_header
from prscrape.classify.tape import Tape
from prscrape.classify.traits import Traits
from prscrape.classify.wording import Wording

_END_OF_PAGE = Wording(
    r"\n(?:You can[’']t perform that action|Do not share my personal|Add this suggestion to a batch"
    r"|\d+ participants?\n|Sign in to comment|Add your comment here)"
)
_LAST_LINE = Wording(r"\n(?:You can[’']t perform that action|Do not share my personal)[^\n]*+")
_FIRST_LINE = Wording(
    r"^(?:This repository (?:was|has been) archived|[\x20-]*+Skip to content|Navigation Menu"
    r"|Join GitHub today|New issue\n|Code\n(?:Issues|Pull)|(?:-\n)?Notifications\n)"
)
_MOST_LINES_ABOVE_A_HEADER = 250


def seams(tape: Tape, header: Header | None, traits: Traits) -> Iterator[int]:
    """The first line of each page but the first, whose header is given if it has one."""
    searched = page_body = header.stop if header else 1
    while following := find_header(tape, searched, traits):
        # A comment may quote a title and number, or even a merge sentence. A page has more.
        is_whole = following.has("number", "title-and-number") and following.has(
            "tab-bar", "conversation-heading"
        )
        is_likely = following.has("merge-sentence", "diffstat")
        if is_whole or (is_likely and tape.search(_END_OF_PAGE, searched - 1, following.start)):
            yield _first_line(
                tape, max(page_body, following.start - _MOST_LINES_ABOVE_A_HEADER), following.start
            )
            page_body = following.stop
        searched = following.stop


def _first_line(tape: Tape, start: int, header: int) -> int:
    for ending in _LAST_LINE.regex.finditer(tape.text, max(tape.offset(start) - 1, 0), tape.offset(header)):
        start = tape.line_after(ending)
    for opening in _FIRST_LINE.regex.finditer(tape.text, tape.offset(start), tape.offset(header)):
        line = tape.line_at(opening.start())
        if tape.words[line] != "Notifications" or tape.words[line + 1].startswith("You must"):
            return line
    return start if tape.words[start - 1].startswith(("You can", "Do not share")) else header
