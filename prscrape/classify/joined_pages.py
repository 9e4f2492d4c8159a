"""Where one page ends and the next begins, in dumps that were joined by `cat`."""

from collections.abc import Iterator

from prscrape.classify.dialect import Dialect
from prscrape.classify.page_text import PageText
from prscrape.classify.regions.header import Header, find_header
from prscrape.classify.rules import Rule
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


def later_pages(page: PageText, header: Header | None, dialect: Dialect) -> Iterator[int]:
    """The first line of each page but the first, whose header is given if it has one."""
    searched = page_body = header.stop if header else 1
    while following := find_header(page, searched, dialect):
        # A comment may quote a title and number, or even a merge sentence. A page has more.
        is_whole = following.has(Rule.NUMBER, Rule.TITLE_AND_NUMBER) and following.has(
            Rule.TAB_BAR, Rule.CONVERSATION_HEADING
        )
        is_likely = following.has(Rule.MERGE_SENTENCE, Rule.DIFFSTAT)
        if is_whole or (is_likely and page.search(_END_OF_PAGE, searched - 1, following.start)):
            yield _first_line(
                page, max(page_body, following.start - _MOST_LINES_ABOVE_A_HEADER), following.start
            )
            page_body = following.stop
        searched = following.stop


def _first_line(page: PageText, start: int, header: int) -> int:
    for ending in _LAST_LINE.regex.finditer(page.text, max(page.offset(start) - 1, 0), page.offset(header)):
        start = page.line_from(ending.end())
    for opening in _FIRST_LINE.regex.finditer(page.text, page.offset(start), page.offset(header)):
        line = page.line_at(opening.start())
        if page.words[line] != "Notifications" or page.words[line + 1].startswith("You must"):
            return line
    return start if page.words[start - 1].startswith(("You can", "Do not share")) else header
