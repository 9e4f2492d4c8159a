"""Classifies a list of pull requests. A row is found by its byline, between its title and counters."""

import re
from collections.abc import Iterator

from prscrape.classify import facts
from prscrape.classify.blocks import Block
from prscrape.classify.captures import Captures
from prscrape.classify.dialect import Dialect
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome import chrome_at
from prscrape.classify.regions.top import classify_top
from prscrape.classify.rules import Rule
from prscrape.classify.values import Account, Moment, utc
from prscrape.classify.wording import BOT_MARK, DIGITS, LOGIN, REST, TIME, Wording
from prscrape.inputs.limit import check_item_count
from prscrape.readers.lines import Line
from prscrape.readers.marks import RowBylineMarks

_AUTHOR = rf"(?P<login>{LOGIN})(?P<bot>{BOT_MARK})?"
_DATED = rf"(?P<time>{TIME})(?P<notes>{REST})\n"
_NUMBER = Wording(r"^# (?P<number>\d{1,9})(?: [·•] | (?=opened|by))")
_CLASSIC_BYLINES = (  # what follows the number
    Wording(rf"opened (?P<time>{TIME}) by (?P<login>{LOGIN})(?P<bot>{BOT_MARK})?(?P<notes>{REST})\n"),
    Wording(rf"by {_AUTHOR} was (?P<state>merged|closed) {_DATED}"),
)
_REACT_BYLINE = Wording(
    rf"(?:{LOGIN}\swith\s)?{_AUTHOR} (?:opened|(?:was )?(?P<state>merged|closed)) (?:on )?{_DATED}"
)
_START_OF_A_BYLINE = Wording(r"^# \d{1,9}(?:\n| [·•]|\x20(?:opened|by)\x20)")
_ROW_NOTE = Wording(
    r"(?:(?:[•·] )?(?P<notes>Draft|Approved|Review required|Changes requested)|[•·]|\d[\d.]*|v\d[\w.]*"
    r"|\d+ comments?|\d+ / \d+|Member|Owner|Collaborator|Contributor|First-time contributor"
    rf"|\d+(?: of \d+)? tasks?(?: done)?|[Uu]pdated {TIME}|\d+ linked issues?)\n"
)
_COMMENTS_IN_TEXT = Wording(r"(?:·|\d++/\d++)\n\d{1,9}\n(?!/)")  # of a React row, below its checks
_EMPTY_LIST = Wording(
    r"No results|No pull requests matched|There aren.t any|Welcome to pull requests|^0 Open\b|^Open \(?0\b"
)
_LIST_HEADING = Wording(
    r"^(?:Pull requests list|Sort|Compact display density|(?:Author )?Label Projects[^\n]*+)\n"
)
_MOST_LINES_TO_A_BYLINE = 3
_MOST_LINES_OF_A_BYLINE = 6
_LINES_TO_THE_ROWS = 400
_LIST_WORDS = (
    "Pull requests list", "New pull request", "is:pr", "was merged", "Review required",
    "• Draft",
)  # fmt: skip


def is_list(page: PageText, page_title: str) -> bool:
    """Decide whether the page is a list of pull requests, and not of issues."""
    if page_title.startswith("Pull requests · ") or "Search pull requests" in page.words[:_LINES_TO_THE_ROWS]:
        return True
    if page_title.startswith("Issues · ") or "\nIssues list\n" in page.text or "is:issue" in page.text:
        return False
    numbers = {str(byline.fact_as(facts.RowByline).number) for byline in _row_bylines(page)}
    if not numbers:
        return False
    is_linked = any(line.href.partition("/pull/")[2] in numbers for line in page.lines)
    return is_linked or any(words in page.text for words in _LIST_WORDS) or _is_only_rows(page)


def _is_only_rows(page: PageText) -> bool:
    """Decide whether the dump is a selection of rows. Only their links tell them from rows of issues."""
    starts_with_a_row = page.search(_NUMBER, 0, _MOST_LINES_TO_A_BYLINE) is not None
    return starts_with_a_row and not any("/issues/" in line.href for line in page.lines)


def _row_bylines(page: PageText) -> Iterator[Block]:
    """Yield the byline of each row, found by markup if the page has it, or else by its wording."""
    marked = [
        page.block(Rule.ROW_BYLINE, at, fact=_marked_byline(line, line.marks))
        for at, line in enumerate(page.lines)
        if isinstance(line.marks, RowBylineMarks)
    ]
    if marked:
        yield from marked
        return
    for number in _NUMBER.regex.finditer(page.text):
        for wording in (*_CLASSIC_BYLINES, _REACT_BYLINE):
            if rest := wording.regex.match(page.text, number.end()):
                found = Captures(page, number, rest)
                byline = facts.RowByline(
                    int(number["number"]),
                    found.account(),
                    found.text("state"),
                    found.moment(),
                    found.text("notes") or "",
                    is_react=wording is _REACT_BYLINE,
                )
                yield found.block(Rule.ROW_BYLINE, byline)
                break


def _marked_byline(line: Line, marks: RowBylineMarks) -> facts.RowByline:
    """Read a row's byline from markup. Its time counts only if the verb says what happened then."""
    author = Account(marks.author.removesuffix("[bot]"), marks.is_app or marks.author.endswith("[bot]"), "")
    outcome = marks.verb if marks.verb in ("merged", "closed") else None
    time = Moment(utc(line.timestamp) if outcome or marks.verb == "opened" else None)
    return facts.RowByline(marks.number, author if marks.author else None, outcome, time, "", is_react=True)


def unread_rows(page: PageText, bylines: list[Block]) -> int:
    """Count the rows that have a number or a link, but no byline that was read."""
    numbers = {byline.fact_as(facts.RowByline).number for byline in bylines}
    starts = _START_OF_A_BYLINE.regex.finditer(page.text)
    shown = {int(re.findall(r"\d+", start[0])[0]) for start in starts}
    for line in page.lines:
        before, _, number = line.href.rpartition("/pull/")
        if before and number.isdecimal() and len(number) < 10 and (line.role == "title" or not numbers):
            shown.add(int(number))
    return len(shown - numbers)


def ends_inside_a_byline(page: PageText, start: int) -> bool:
    """Decide whether a row's number stands at the very end of the page, below the line `start`."""
    start = max(start, len(page) - _MOST_LINES_OF_A_BYLINE)
    return page.search(_START_OF_A_BYLINE, start, len(page)) is not None


def says_it_is_empty(page: PageText) -> bool:
    """Decide whether the page says that the list has no rows, as with `No results`."""
    return _EMPTY_LIST.regex.search(page.text) is not None


def classify_list(page: PageText, dialect: Dialect) -> list[Block]:
    """Return blocks that cover a list page: its top, and each row's title, labels, byline and notes."""
    blocks: list[Block] = []
    line = 0
    for byline in _row_bylines(page):
        said = byline.fact_as(facts.RowByline)
        is_split = dialect.has_hidden_text or byline.stop - byline.start > 1 or said.is_react
        title = _title_line(page, range(line, byline.start), said.number, is_split)
        if line == 0:
            # The item that contains a row has the row's state, so it is not part of the top.
            has_item_above = title > 0 and page.lines[title - 1].role == "item"
            line = title - 1 if has_item_above else title
            blocks += classify_top(page, line)
        is_in_nodes = (
            said.is_react and len(byline.lines) > _MOST_LINES_TO_A_BYLINE and not page.lines[title].href
        )
        if is_in_nodes:
            labels = _end_of_title(page, range(title, byline.start))
        else:
            labels = min(title + 1, byline.start)
        blocks += page.cover(range(line, title), _note_block)
        blocks += [
            page.block(Rule.ROW_TITLE, title, labels),
            page.block(Rule.ROW_LABELS, labels, byline.start),
            byline,
        ]
        check_item_count(len(blocks))
        line = byline.stop
    blocks += page.cover(range(line, len(page)), _note_block) if line else classify_top(page, len(page))
    return [block for block in blocks if block.start < block.stop]


def _title_line(page: PageText, lines: range, number: int, is_split: bool) -> int:
    """Return the line at which a row's title starts, among the lines above its byline.

    Markup marks or links a title. Among text nodes, it is what follows the notes of the row above.
    """
    for line in reversed(lines):
        if page.lines[line].role == "title" or page.lines[line].href.endswith(f"/pull/{number}"):
            return line
    last = max(lines.stop - 1, lines.start)
    if not is_split:  # a browser copies title and labels as one line, or the labels below it after a space
        is_labels = last > lines.start and page.lines[last].source.startswith(" ")
        is_below_title = is_labels and not page.lines[last - 1].source.startswith(" ")
        if is_below_title and not page.match(_ROW_NOTE, last - 1) and page.words[last - 1] != "Sort":
            return last - 1
        return last
    unread = page.search(_START_OF_A_BYLINE, lines.start, last)  # of a row whose wording is unknown
    if lines.start == 0 and not unread:
        top = page.offset(max(last - 20, 0))
        headings = list(_LIST_HEADING.regex.finditer(page.text, top, page.offset(last)))
        return page.line_from(headings[-1].end()) if headings else last
    # The notes of a React row end in its checks and comments, which follow a dot. A milestone comes before.
    dots = [line for line in lines[:-1] if page.words[line] == "·"]
    if unread and (not dots or dots[-1] <= unread.stop):
        return last
    lines = range(dots[-1] if dots else lines.start, lines.stop)
    is_note = (page.match(_ROW_NOTE, line) or chrome_at(page, line, in_prose=False) for line in lines[:-1])
    return next((line for line, note in zip(lines, is_note, strict=False) if not note), last)


def _end_of_title(page: PageText, lines: range) -> int:
    """Return the line after a title that inline code has cut into several text nodes.

    The spaces at the cuts tell its pieces from labels.
    """
    for line in lines[1:]:
        above, source = page.lines[line - 1].source, page.lines[line].source
        if not above.endswith(" ") and not source.startswith((" ", ",", ":", ")")):
            return line
    return lines.stop


def _note_block(page: PageText, line: int, above: list[Block]) -> Block:
    """Classify a line between two rows, such as a review's state, a milestone or a count of comments."""
    note = page.match(_ROW_NOTE, line)
    if note and note.has("notes") and note.stop == line + 1:
        return note.block(Rule.ROW_NOTE)
    if line and page.match(_COMMENTS_IN_TEXT, line - 1):
        return page.block(Rule.ROW_COMMENTS, line)
    return page.block(_rule_by_link(page.lines[line]), line)


def _rule_by_link(line: Line) -> Rule:
    """Return the rule for a line between two rows, judged by its role and its link."""
    if line.role == "item":
        return Rule.ITEM
    if line.role == "name" and "/milestone" in line.href:
        return Rule.ROW_MILESTONE
    if line.role == "avatar" and ("assignee%3A" in line.href or "assignee:" in line.href):
        return Rule.ROW_ASSIGNEE
    is_to_a_row = line.href.rstrip(DIGITS).endswith("/pull/")
    return Rule.ROW_COMMENTS if is_to_a_row and line.text.isdecimal() else Rule.LIST
