"""Finds a pull request's header: title, number, state, the merge sentence, diffstat and tabs."""

from collections.abc import Iterator
from itertools import takewhile

import msgspec

from prscrape.classify import facts
from prscrape.classify.blocks import Block
from prscrape.classify.captures import Group
from prscrape.classify.dialect import Dialect
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome import chrome_at
from prscrape.classify.phrases.sentences import first_sentence, sentence_at
from prscrape.classify.regions.marked_header import marked_block, marked_state
from prscrape.classify.regions.merge_sentence import find_merge_sentence, merge_sentence_at
from prscrape.classify.rules import Rule
from prscrape.classify.wording import (
    COUNTER,
    DIFFSTAT,
    LINE,
    NUMBER,
    STATE,
    Wording,
)
from prscrape.readers.lines import BOUNDARY, WRITTEN

_EDIT_BUTTON = r"(?:\x20Edit|\x20?Edit\x20title)?"
_NUMBER_AT_END = Wording(rf"# (?P<number>\d{{1,9}}){_EDIT_BUTTON}\n")
# React has the number twice, once for screen readers: `Trim names - #12#12`
_TITLE_AND_NUMBER = Wording(
    rf"(?P<title>[^\n]*?)(?:\x20?[-–]\x20)? # (?P<number>\d{{1,9}})(?:\x20?#(?P=number))?{_EDIT_BUTTON}\n"
)
_STATES = STATE.split("|")


def _tab_pattern(name: str, group: Group) -> str:
    """Return a pattern for a tab's name and its optional counter, which `group` captures."""
    return rf"{name}(?: (?P<{group}>{COUNTER})(?: \( {COUNTER} \))?)?"


_TAB_BAR = Wording(
    rf"{_tab_pattern('(?:Conversation|Overview)', 'comments')} {_tab_pattern('Commits', 'commits')}"
    rf"(?: {_tab_pattern('Checks', 'checks')})? {_tab_pattern('Files [Cc]hanged', 'files')}\n"
)
_OVERVIEW_TABS = Wording(r"Pull request navigation Overview")
_CUT_TAB_BAR = Wording(r"Conversation[\d\s()]{0,30}Commits\b")
_DIFFSTAT = Wording(rf"(?:\+ {NUMBER} )?(?:[−-] {NUMBER} )?Lines changed: {DIFFSTAT}\n")
_CLASSIC_DIFFSTAT = Wording(rf"\+(?P<additions>{NUMBER}) −(?P<deletions>{NUMBER})\n")
_SELECTED_COMMIT = Wording(r"(?P<subject>\x02|[^\n]++(?=\n\w{7}\nSelect commit))\n(?P<oid>[0-9a-f]{7})\n")
_COMMIT_COPY = Wording(r"[^\n]++\n[0-9a-f]{7}\n")
_BELOW_A_NUMBER = Wording(rf"(?:{STATE}|Conversation|New issue|Jump to bottom|\+{NUMBER}(?: −{NUMBER})?)\n")
# A title may start like one too, but then its own number follows the words: `Fixes #9 #12`
_REFERENCE = Wording(
    r"(?:[^\n]*\x20)?[\w-]++/[\w.-]++#\d++\n"
    r"|(?i:closes|fixes|resolves|see|refs?):? #\d++(?:,?(?:\x20and|,)\x20#\d++)*+\n"
)
_ABOVE_MAIN_TEXT = ("This repository was archived", "Already on GitHub?", "You must be signed in", "- Fork")
# The page's own start. What stands above it is somebody's note, even if it ends in a number.
_BELOW_A_NOTE = Wording(
    rf"(?:{LINE}){{0,3}}?(?:Skip to content\n|{'|'.join(_ABOVE_MAIN_TEXT)}|[^\n]*· Pull Request #\d"
    rf"|[^\n]*#\d++\n{_BELOW_A_NUMBER.source})"
)
_ABOVE_A_TITLE = Wording(
    rf"(?:{STATE}|Insights|Settings|Security|Jump to bottom|to your account|Open in codespace|{COUNTER}"
    r"|to refresh your session\.|Dismiss alert|\{\{ message \}\})\n"
)
_END_OF_A_PAGE = (Rule.FOOTER, Rule.SUGGESTION_NOTICES)
_LINES_OF_A_MENU = 10
_MOST_LINES_TO_SENTENCE = 25  # the "New issue" dialog may stand between
_MOST_LINES_TO_TABS = 40
_MOST_UNKNOWN_LINES = 16  # buttons that a header may hold in a row
_MOST_TITLE_NODES = 12
_SHORTEST_FULL_LINE = 60


class Header(msgspec.Struct, frozen=True):
    """The blocks of a pull request's header, and the range of lines that they cover."""

    blocks: list[Block]
    start: int
    stop: int

    def has(self, *rules: Rule) -> bool:
        """Decide whether the header has a block of any of these rules."""
        return any(block.rule in rules for block in self.blocks)

    @property
    def number(self) -> int | None:
        """The pull request's number, if the header shows it."""
        return _heading_number(self.blocks)


def _heading_number(blocks: list[Block]) -> int | None:
    return next((block.fact.number for block in blocks if isinstance(block.fact, facts.Heading)), None)


def find_own_header(page: PageText, dialect: Dialect) -> Header | None:
    """Return the page's header, unless the first one found belongs to another pull request.

    A header below a comment or an event is only quoted. A bare title above comments is a reference.
    """
    header = find_header(page, 0, dialect)
    if header is None:
        return None
    is_bare = not header.has(
        Rule.MERGE_SENTENCE, Rule.TAB_BAR, Rule.DIFFSTAT, Rule.CONVERSATION_HEADING, Rule.STICKY_HEADER
    )
    timeline = first_sentence(page, len(page) if is_bare else header.start)
    if timeline is None:
        return header
    sentence = sentence_at(page, timeline, needs_time=True)
    is_main_text = sentence is not None and sentence.rule.kind != "byline"
    return header if timeline > header.start and (is_main_text or header.start > _LINES_OF_A_MENU) else None


def find_header(page: PageText, start: int, dialect: Dialect) -> Header | None:
    """Return the first header at or below a line, found by its number or else by its merge sentence."""
    for candidate in _NUMBER_AT_END.regex.finditer(page.text, page.offset(start)):
        line = page.line_at(candidate.start())
        if _is_header_number(page, line, page.line_from(candidate.end()), candidate["number"]):
            sentence = find_merge_sentence(page, start, line)
            # A header that lost its title may stand just above the copy that has one.
            if sentence is None or line - sentence.stop < _MOST_UNKNOWN_LINES:
                return _header_around_number(page, line, start, dialect)
            break
    sentence = find_merge_sentence(page, start, len(page))
    if sentence is None:
        return None
    has_state_above = sentence.start > start and page.words[sentence.start - 1] in _STATES
    first = sentence.start - 1 if has_state_above else sentence.start
    if not _starts_with_a_title(page, first):
        return _read_rest_of_header(page, [], first, "")
    return _read_rest_of_header(page, [page.block(Rule.TITLE, 0)], first, page.words[0])


def _starts_with_a_title(page: PageText, header_start: int) -> bool:
    """Decide whether the dump's first line is a title that was selected without its number.

    A note that somebody put there is followed by a blank line, or ends in a colon.
    """
    if header_start != 1 or page.lines[0].role or page.lines[0].number + 1 != page.lines[1].number:
        return False
    words = page.words[0]
    is_chrome = (
        words in ("Code", "Edit") or chrome_at(page, 0, in_prose=False) or page.match(_ABOVE_A_TITLE, 0)
    )
    return not is_chrome and not words.endswith(":") and not words.startswith(("http", "#"))


def _is_header_number(page: PageText, line: int, below: int, number: str) -> bool:
    """Decide whether `#12` at the end of a line is the pull request's own number."""
    if page.lines[line].region == "header" and page.lines[line - 1].role == "title":
        return True
    again = page.match(_NUMBER_AT_END, below)
    if again:
        return again.text("number") == number
    sentence = find_merge_sentence(page, below, below + _MOST_LINES_TO_SENTENCE)
    if sentence:
        other = page.search(_NUMBER_AT_END, below, sentence.start)
        # Overview's sticky bar stands above the header, with the title after the number.
        is_sticky = other is not None and sentence.fact_as(facts.MergeSentence).created.when is not None
        return not is_sticky and (other is None or other.text("number") == number)
    if tabs := page.search(_OVERVIEW_TABS, below, below + _MOST_LINES_TO_TABS):
        return page.search(_NUMBER_AT_END, below, tabs.start) is None
    # With no merge sentence, this may as well be a reference to another issue at the top of a selection.
    if page.match(_REFERENCE, line) or page.words[max(line - 1, 0)] in ("Closes", "Fixes", "Resolves"):
        return False
    if any("mentioned this" in words for words in page.words[max(line - 4, 0) : line]):
        return False
    if page.match(_BELOW_A_NUMBER, below):
        return True
    opens_the_dump = line == 0 or page.words[line - 1].startswith(_ABOVE_MAIN_TEXT)
    return opens_the_dump and page.words[line][0] != "#" and not page.match(_BELOW_A_NOTE, below)


def _header_around_number(page: PageText, line: int, start: int, dialect: Dialect) -> Header:
    """Build the header around the line with its number: the title and state above, and the rest below."""
    found = page.match(_TITLE_AND_NUMBER, line)
    assert found is not None  # it is the candidate's pattern with a title before it
    heading = facts.Heading(found.text("title") or None, found.number("number") or 0)
    if heading.title:
        number = found.block(Rule.TITLE_AND_NUMBER, heading)
        first = line - 1 if _is_title_wrapped(page, line, start, heading.number) else line
    else:
        number = found.block(Rule.NUMBER, heading)
        first = _title_start(page, line, start, heading.number, dialect)
    blocks = [page.block(Rule.TITLE, first, line), number] if first < line else [number]
    if first > start and (badge := _state_at(page, first - 1)):
        blocks.insert(0, badge)
    return _read_rest_of_header(page, blocks, number.stop, heading.title or page.words[max(line - 1, 0)])


def _state_at(page: PageText, line: int) -> Block | None:
    if marked := marked_state(page, line):
        return marked
    return page.block(Rule.STATE, line) if page.words[line] in _STATES else None


def _is_title_wrapped(page: PageText, line: int, start: int, number: int) -> bool:
    """Decide whether an editor wrapped the title, so that a full line stands between it and the menus."""
    above = page.words[line - 1] if line - 2 >= start else ""
    if f"#{number}" in above:  # Overview's sticky bar
        return False
    is_full = len(above) >= _SHORTEST_FULL_LINE and not above.endswith((".", "!", "?", "Open in codespace"))
    return is_full and page.match(_ABOVE_A_TITLE, line - 2) is not None and not page.lines[line - 1].href


def _title_start(page: PageText, number_line: int, start: int, number: int, dialect: Dialect) -> int:
    """Return the first line of the title above a number that has a line of its own.

    A title is one line, unless the dump has a line for each text node and the title holds code, as in `Make`,
    `trim`, `faster`, `#12`. Then it reaches up as far as its copy in the sticky header does, or else up to
    the menus.
    """
    last = max(number_line - 1, start)
    if not dialect.has_hidden_text or dialect.format == "markdown" or page.lines[last].role:
        return last
    floor = max(start, number_line - _MOST_TITLE_NODES)
    copy = page.find(f"#{number}", number_line + 2, number_line + 80)
    for first in range(last, floor, -1):
        if copy is None:
            if page.match(_ABOVE_A_TITLE, first - 1):
                return first
        elif page.words[first - 1] != page.words[copy - (number_line - first) - 1]:
            return first
    return floor if floor == 0 else last


def _read_rest_of_header(page: PageText, blocks: list[Block], line: int, title: str) -> Header:
    """Add the header's remaining blocks, from a line down, to those found so far.

    Unknown lines count as buttons if more of the header comes after them.
    """
    seen = {block.rule for block in blocks}
    number = _heading_number(blocks)
    pending: list[Block] = []
    while line < len(page) and len(pending) <= _MOST_UNKNOWN_LINES and Rule.CONVERSATION_HEADING not in seen:
        block = next(_candidate_blocks(page, line, title, number, seen, is_adjacent=not pending), None)
        if block is None:
            if _ends_header(page, line):
                break
            pending.append(chrome_at(page, line, in_prose=False) or page.block(Rule.HEADER_BUTTON, line))
            if pending[-1].rule in _END_OF_A_PAGE:
                break
            line = pending[-1].stop
            continue
        if block.rule in seen:
            block = block.as_rule(Rule.STICKY_HEADER)
        seen.add(block.rule)
        if isinstance(block.fact, facts.MergeSentence) and block.fact.badge:
            seen.add(Rule.STATE)
        blocks += [*pending, block]
        pending, line = [], block.stop
    blocks += takewhile(lambda block: block.first_line.region == "header", pending)
    return Header(blocks, blocks[0].start, blocks[-1].stop)


def _ends_header(page: PageText, line: int) -> bool:
    """Decide whether the timeline starts at a line, with an item, written text or a sentence."""
    if page.words[line] in (BOUNDARY, WRITTEN):
        return page.lines[line].role != "title"
    return sentence_at(page, line, needs_time=False) is not None


def _candidate_blocks(
    page: PageText, line: int, title: str, number: int | None, seen: set[Rule], *, is_adjacent: bool
) -> Iterator[Block]:
    """Yield the blocks that a line of a header could start, the most trusted first.

    Markup comes first, then names that people chose, then GitHub's words.
    """
    if marked := marked_block(page, line):
        yield marked
    words = page.words[line]
    is_above_an_id = len(page.words_at(line + 1)) == len("0123abc")
    if is_above_an_id and Rule.TAB_BAR in seen and page.lines[line].role != "message":
        wording = _COMMIT_COPY if Rule.SELECTED_COMMIT in seen else _SELECTED_COMMIT
        if found := page.match(wording, line):
            yield found.block(
                Rule.SELECTED_COMMIT, facts.CommitRow(found.text("oid") or "", found.text("subject"))
            )
    if number and _repeats_heading(page, line, title, number):
        yield page.block(Rule.STICKY_HEADER, line, line + 1 + (words == "#"))
    if words.startswith(("Conversation", "Overview")) and not page.lines[line].is_login:
        if found := page.match(_TAB_BAR, line):
            bar = facts.TabBar(
                found.count("comments"), found.count("commits"), found.count("checks"), found.count("files")
            )
            yield found.block(Rule.TAB_BAR, bar)
        elif words == "Conversation" and not page.match(_CUT_TAB_BAR, line):
            yield page.block(Rule.CONVERSATION_HEADING, line)
    if words[0] in "+-−L" and Rule.DIFFSTAT not in seen:
        found = page.match(_CLASSIC_DIFFSTAT, line)
        # Below the tab bar, React's words are those of the first file.
        if not found and Rule.TAB_BAR not in seen:
            found = page.match(_DIFFSTAT, line)
        if found:
            yield found.block(
                Rule.DIFFSTAT, facts.Diffstat(found.number("additions"), found.number("deletions"))
            )
    is_state = words in _STATES and not page.lines[line].is_login
    if is_state and (is_adjacent or not seen & {Rule.STATE, Rule.MERGE_SENTENCE}):
        yield page.block(Rule.STATE, line)
    if sentence := merge_sentence_at(page, line, title):
        yield sentence


def _repeats_heading(page: PageText, line: int, title: str, number: int) -> bool:
    """Decide whether a line is the sticky header's copy of the title or number."""
    words = page.words[line]
    if "#" in words and f"#{number}" in words:
        return words.lstrip("- ").startswith("#") or words.startswith(title)
    if words not in ("#", title):
        return False
    return page.words_at(line + 1) == (str(number) if words == "#" else f"#{number}")
