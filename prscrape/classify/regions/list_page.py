"""A list of pull requests. Each row is known by its byline, with its title above and its counters below."""

from collections.abc import Iterator

from prscrape.classify import facts
from prscrape.classify.blocks import Block
from prscrape.classify.captures import Captures
from prscrape.classify.dialect import Dialect
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome import chrome_at
from prscrape.classify.regions.top import classify_top
from prscrape.classify.rules import Rule
from prscrape.classify.wording import BOT_MARK, DIGITS, LOGIN, REST, TIME, Wording
from prscrape.readers.lines import Line

_AUTHOR = rf"(?P<login>{LOGIN})(?P<bot>{BOT_MARK})?"
_OPEN_BYLINE = Wording(rf"opened (?P<time>{TIME}) by {_AUTHOR}(?P<notes>{REST})\n")
_ENDED_BYLINE = Wording(rf"by {_AUTHOR} was (?P<state>merged|closed) (?P<time>{TIME})(?P<notes>{REST})\n")
_NUMBER = Wording(r"^#(?P<number>\d{1,9})(?: ·)? (?=opened|by)")
_ROW_NOTE = Wording(
    r"(?:(?:[•·] )?(?P<notes>Draft|Approved|Review required|Changes requested)|[•·]|\d[\d.]*|v\d[\w.]*"
    r"|\d+ comments?"
    rf"|\d+(?: of \d+)? tasks?(?: done)?|updated {TIME}|\d+ linked issues?)\n"
)
_LIST_HEADING = Wording(r"^(?:Pull requests list|Sort|(?:Author )?Label Projects[^\n]*+)\n")
_MOST_LINES_TO_A_BYLINE = 3
_LIST_WORDS = ("Pull requests list", "New pull request", "is:pr", "was merged", "Review required", "• Draft")


def is_list(page: PageText, page_title: str) -> bool:
    if page_title.startswith("Pull requests · "):
        return True
    if page_title.startswith("Issues · ") or "\nIssues list\n" in page.text or "is:issue" in page.text:
        return False
    is_linked = any("/pull/" in line.href for line in page.lines if line.role == "title")
    return (is_linked or any(words in page.text for words in _LIST_WORDS) or _is_only_rows(page)) and any(
        _bylines(page)
    )


def _is_only_rows(page: PageText) -> bool:
    """A selection of rows. Those of issues read the same, but for their links."""
    starts_with_a_row = page.search(_NUMBER, 0, _MOST_LINES_TO_A_BYLINE) is not None
    return starts_with_a_row and not any("/issues/" in line.href for line in page.lines)


def _bylines(page: PageText) -> Iterator[Block]:
    for number in _NUMBER.regex.finditer(page.text):
        rest = _OPEN_BYLINE.regex.match(page.text, number.end()) or _ENDED_BYLINE.regex.match(
            page.text, number.end()
        )
        if rest:
            found = Captures(page, number, rest)
            byline = facts.RowByline(
                int(number["number"]),
                found.account(),
                found.text("state"),
                found.moment(),
                found.text("notes") or "",
            )
            yield found.block(Rule.ROW_BYLINE, byline)


def classify_list(page: PageText, dialect: Dialect) -> list[Block]:
    blocks: list[Block] = []
    line = 0
    for byline in _bylines(page):
        is_split = dialect.has_hidden_text or byline.stop - byline.start > 1
        title = _title(page, range(line, byline.start), byline.fact_as(facts.RowByline).number, is_split)
        if line == 0:
            # The item that a row is in knows its state.
            line = title - (title > 0 and page.lines[title - 1].role == "item")
            blocks += classify_top(page, line)
        labels = min(title + 1, byline.start)
        blocks += page.cover(range(line, title), _note)
        blocks += [
            page.block(Rule.ROW_TITLE, title, labels),
            page.block(Rule.ROW_LABELS, labels, byline.start),
            byline,
        ]
        line = byline.stop
    blocks += page.cover(range(line, len(page)), _note) if line else classify_top(page, len(page))
    return [block for block in blocks if block.start < block.stop]


def _title(page: PageText, lines: range, number: int, is_split: bool) -> int:
    """Markup marks or links a title. Among text nodes it is what follows the notes of the row above."""
    for line in reversed(lines):
        if page.lines[line].role == "title" or page.lines[line].href.endswith(f"/pull/{number}"):
            return line
    last = max(lines.stop - 1, lines.start)
    if not is_split:  # a browser copies title and labels as one line, or the labels below it after a space
        is_labels = last > lines.start and page.lines[last].source.startswith(" ")
        is_below_title = is_labels and not page.lines[last - 1].source.startswith(" ")
        return last - (
            is_below_title and not page.match(_ROW_NOTE, last - 1) and page.words[last - 1] != "Sort"
        )
    if lines.start == 0:
        headings = list(
            _LIST_HEADING.regex.finditer(page.text, page.offset(max(last - 20, 0)), page.offset(last))
        )
        return page.line_from(headings[-1].end()) if headings else last
    is_note = (page.match(_ROW_NOTE, line) or chrome_at(page, line, in_prose=False) for line in lines[:-1])
    return next((line for line, note in zip(lines, is_note, strict=False) if not note), last)


def _note(page: PageText, line: int, above: list[Block]) -> Block:
    note = page.match(_ROW_NOTE, line)
    if note and note.has("notes") and note.stop == line + 1:
        return note.block(Rule.ROW_NOTE)
    return page.block(_linked_note(page.lines[line]), line)


def _linked_note(line: Line) -> Rule:
    if line.role == "item":
        return Rule.ITEM
    if line.role == "name" and "/milestone" in line.href:
        return Rule.ROW_MILESTONE
    if line.role == "avatar" and ("assignee%3A" in line.href or "assignee:" in line.href):
        return Rule.ROW_ASSIGNEE
    is_to_a_row = line.href.rstrip(DIGITS).endswith("/pull/")
    return Rule.ROW_COMMENTS if is_to_a_row and line.text.isdecimal() else Rule.LIST
