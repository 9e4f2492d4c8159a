"""Finds a pull request's header: title, number, state, the merge sentence, diffstat and tabs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from prscrape.classify.chrome import chrome_at
from prscrape.classify.sentences import sentence_at
from prscrape.classify.tape import Block, Tape
from prscrape.classify.traits import Traits
from prscrape.classify.wording import (
    AFTER_A_LOGIN,
    ANY_TIME,
    BRANCH,
    COUNTER,
    DIFFSTAT,
    LINE,
    LOGIN,
    NUMBER,
    REPOSITORY_NAME,
    STATE,
    Wording,
)
from prscrape.readers.lines import BOUNDARY, WRITTEN

_NUMBER_AT_END = Wording(r"# (\d{1,9})(?:\x20Edit)?\n")
_TITLE_AND_NUMBER = Wording(r"(?P<title>[^\n]*?)(?:\x20?[-–]\x20)? # (?P<number>\d{1,9})(?:\x20Edit)?\n")
_SENTENCE_CORE = Wording(r"commits? into")
_SENTENCE = Wording(
    rf"(?:(?P<state>{STATE})\x20)?(?:@\S+\x20)?(?P<login>{LOGIN}?){AFTER_A_LOGIN} "
    rf"(?P<verb>wants to merge|merged) (?P<count>{NUMBER}\+?) commits? into"
    rf"(?: (?:(?P<base_owner>{LOGIN}) : )?(?P<base>{BRANCH})"
    rf"(?: (?P<base_repository>{LOGIN}+/{REPOSITORY_NAME}+):(?P=base))?"
    rf"(?:\s[*_]?base:[*_]? {LINE}(?:{LINE}){{0,40}}?)? (?P<from>from)"
    rf"(?: (?:(?P<head_owner>{LOGIN}) : )?(?P<head>unknown\x20repository|{BRANCH})"
    rf"(?: (?P<head_repository>{LOGIN}+/{REPOSITORY_NAME}+):(?P=head))?"
    r"(?: Copy head branch name to clipboard)?)?(?=\s)|(?=\n))"
)
_STATE = Wording(rf"(?P<state>{STATE})\n")


def _tab(name: str, group: str) -> str:
    return rf"{name}(?: (?P<{group}>{COUNTER})(?: \( {COUNTER} \))?)?"


_TAB_BAR = Wording(
    rf"{_tab('Conversation', 'comments')} {_tab('Commits', 'commits')}(?: {_tab('Checks', 'checks')})?"
    rf" {_tab('Files [Cc]hanged', 'files')}\n"
)
_CUT_TAB_BAR = Wording(r"Conversation[\d\s()]{0,30}Commits\b")
_DIFFSTAT = Wording(rf"(?:\+ {NUMBER} )?(?:[−-] {NUMBER} )?Lines changed: {DIFFSTAT}\n")
_CLASSIC_DIFFSTAT = Wording(rf"\+(?P<additions>{NUMBER}) −(?P<deletions>{NUMBER})\n")
_SELECTED_COMMIT = Wording(r"(?P<subject>\x02|[^\n]++(?=\n\w{7}\nSelect commit))\n(?P<oid>[0-9a-f]{7})\n")
_COMMIT_COPY = Wording(r"[^\n]++\n[0-9a-f]{7}\n")
_EVIDENCE = Wording(rf"(?:{STATE}|Conversation|New issue|Jump to bottom|\+{NUMBER}(?: −{NUMBER})?)\n")
_REFERENCE = Wording(r"(?:[^\n]*\x20)?[\w-]++/[\w.-]++#\d++\n|(?i:closes|fixes|resolves|see|refs?):? #\d")
_ABOVE_MAIN_TEXT = ("This repository was archived", "Already on GitHub?", "You must be signed in", "- Fork")
# The page's own start. What stands above it is somebody's note, even if it ends in a number.
_BELOW_A_NOTE = Wording(
    rf"(?:{LINE}){{0,3}}?(?:Skip to content\n|{'|'.join(_ABOVE_MAIN_TEXT)}|[^\n]*· Pull Request #\d"
    rf"|[^\n]*#\d++\n{_EVIDENCE.source})"
)
_ABOVE_A_TITLE = Wording(
    rf"(?:{STATE}|Insights|Settings|Security|Jump to bottom|to your account|Open in codespace|{COUNTER})\n"
)
_NOT_A_BRANCH = frozenset((*STATE.split("|"), "Conversation", "Commits"))
_MOST_LINES_TO_SENTENCE = 25  # the "New issue" dialog may stand between
_MOST_UNKNOWN_LINES = 16  # buttons that a header may hold in a row
_MOST_TITLE_NODES = 12
_SHORTEST_FULL_LINE = 60


class Header(NamedTuple):
    blocks: list[Block]
    start: int
    stop: int

    def has(self, *rules: str) -> bool:
        return any(block.rule in rules for block in self.blocks)

    @property
    def number(self) -> str | None:
        return _number(self.blocks)


def _number(blocks: list[Block]) -> str | None:
    return next((block.get("number") for block in blocks if "number" in block.rule), None)


def find_header(tape: Tape, start: int, traits: Traits) -> Header | None:
    """The first header at or below a line."""
    for candidate in _NUMBER_AT_END.regex.finditer(tape.text, tape.offset(start)):
        line = tape.line_at(candidate.start())
        if _is_header_number(tape, line, tape.line_after(candidate), candidate[1]):
            sentence = _find_sentence(tape, start, line)
            # A header that lost its title may stand just above the copy that has one.
            if sentence is None or line - sentence.stop < _MOST_UNKNOWN_LINES:
                return _from_number(tape, line, start, traits)
            break
    sentence = _find_sentence(tape, start, len(tape))
    if sentence is None:
        return None
    first = sentence.start - (sentence.start > start and bool(tape.match(_STATE, sentence.start - 1)))
    return _extend(tape, [], first, "")


def _is_header_number(tape: Tape, line: int, below: int, number: str) -> bool:
    again = tape.match(_NUMBER_AT_END, below)
    if again:
        return again[1] == number
    sentence = _find_sentence(tape, below, below + _MOST_LINES_TO_SENTENCE)
    if sentence:
        other = tape.search(_NUMBER_AT_END, below, sentence.start)
        return other is None or other[1] == number
    # With no merge sentence, this may as well be a reference to another issue at the top of a selection.
    if tape.match(_REFERENCE, line) or tape.words[max(line - 1, 0)] in ("Closes", "Fixes", "Resolves"):
        return False
    if any("mentioned this" in words for words in tape.words[max(line - 4, 0) : line]):
        return False
    if tape.match(_EVIDENCE, below):
        return True
    opens_the_dump = line == 0 or tape.words[line - 1].startswith(_ABOVE_MAIN_TEXT)
    return opens_the_dump and tape.words[line][0] != "#" and not tape.match(_BELOW_A_NOTE, below)


def _find_sentence(tape: Tape, start: int, stop: int) -> Block | None:
    for core in _SENTENCE_CORE.regex.finditer(tape.text, tape.offset(start), tape.offset(stop)):
        last = tape.line_at(core.start())
        for line in range(max(start, last - 5), last + 1):
            if sentence := _sentence_at(tape, line, ""):
                return sentence
    return None


def _sentence_at(tape: Tape, line: int, title: str) -> Block | None:
    match = tape.match(_SENTENCE, line)
    if match and match["head"] and _lost_its_head(tape, match, title):
        match = _SENTENCE.regex.match(tape.text, match.start(), match.end("from") + 1)
    if match is None or (match["login"] in ("I", "We", "we") and not tape.lines[line].href):
        return None
    date = ANY_TIME.regex.match(tape.text, match.end() + 1)
    dates = [date] if date and tape.text[date.end()] == "\n" else []
    return tape.block("header", "merge-sentence", match, *dates)


def _lost_its_head(tape: Tape, sentence: re.Match[str], title: str) -> bool:
    """Whether the sentence was cut after "from", so that what looks like a branch is the next thing."""
    if sentence["base_owner"] and not sentence["head_owner"]:
        return sentence["head"] != "unknown repository" and not sentence["head_repository"]
    base, head = (tape.lines[tape.line_at(sentence.start(group))] for group in ("base", "head"))
    is_glued = sentence.end("base") == sentence.start("from")
    is_unlinked = bool(base.href) and "/tree/" not in head.href
    is_suspect = sentence["head"] in _NOT_A_BRANCH or sentence["head"] == title or " " in head.text
    return (is_glued or is_unlinked) and head is not base and is_suspect and not sentence["head_repository"]


def _from_number(tape: Tape, line: int, start: int, traits: Traits) -> Header:
    match = tape.match(_TITLE_AND_NUMBER, line)
    assert match is not None  # it is the candidate's pattern with a title before it
    number = tape.block("header", "title-and-number" if match["title"] else "number", match)
    if match["title"]:
        first = line - _is_wrapped(tape, line, start)
    else:
        first = _title_start(tape, line, start, match["number"], traits)
    blocks = [tape.span("header", "title", first, line), number] if first < line else [number]
    if first > start and (state := tape.match(_STATE, first - 1)):
        blocks.insert(0, tape.block("header", "state", state))
    return _extend(tape, blocks, number.stop, match["title"] or tape.words[max(line - 1, 0)])


def _is_wrapped(tape: Tape, line: int, start: int) -> bool:
    """Whether an editor broke the title: a full line stands between it and the menus."""
    above = tape.words[line - 1] if line - 2 >= start else ""
    is_full = len(above) >= _SHORTEST_FULL_LINE and not above.endswith((".", "!", "?"))
    return is_full and tape.match(_ABOVE_A_TITLE, line - 2) is not None and not tape.lines[line - 1].href


def _title_start(tape: Tape, number_line: int, start: int, number: str, traits: Traits) -> int:
    """A title is one line, unless the dump has a line for each text node and the title holds code."""
    last = max(number_line - 1, start)
    if not traits.has_hidden_text or traits.format == "markdown" or tape.lines[last].role:
        return last
    floor = max(start, number_line - _MOST_TITLE_NODES)
    copy = tape.find("#" + number, number_line + 2, number_line + 80)
    for first in range(last, floor, -1):
        if copy is None:
            if tape.match(_ABOVE_A_TITLE, first - 1):
                return first
        elif tape.words[first - 1] != tape.words[copy - (number_line - first) - 1]:
            return first
    return floor if floor == 0 else last


def _extend(tape: Tape, blocks: list[Block], line: int, title: str) -> Header:
    """Follows the header down. Unknown lines in it are buttons, if more of the header comes after them."""
    seen = {block.rule for block in blocks}
    number = _number(blocks)
    pending: list[Block] = []
    while line < len(tape) and len(pending) <= _MOST_UNKNOWN_LINES and "conversation-heading" not in seen:
        block = next(_header_blocks(tape, line, title, number, seen, is_adjacent=not pending), None)
        if block is None:
            if _ends_header(tape, line):
                break
            pending.append(chrome_at(tape, line, in_prose=False) or _button(tape, line))
            if pending[-1].rule in ("footer", "suggestion-notices"):
                break
            line = pending[-1].stop
            continue
        if block.rule in seen:
            block.kind, block.rule = "chrome", "sticky-header"
        seen.add(block.rule)
        blocks += [*pending, block]
        pending, line = [], block.stop
    return Header(blocks, blocks[0].start, blocks[-1].stop)


def _ends_header(tape: Tape, line: int) -> bool:
    if tape.words[line] in (BOUNDARY, WRITTEN):
        return tape.lines[line].role != "title"
    return sentence_at(tape, line, needs_time=False) is not None


def _button(tape: Tape, line: int) -> Block:
    return tape.span("chrome", "header-button", line, line + 1)


def _header_blocks(
    tape: Tape, line: int, title: str, number: str | None, seen: set[str], *, is_adjacent: bool
) -> Iterator[Block]:
    """What a line of a header may be, likeliest first. What people named comes before GitHub's words."""
    words = tape.words[line]
    is_above_an_id = tape.offset(line + 2) - tape.offset(line + 1) == len("0123abc\n")
    if "tab-bar" in seen and is_above_an_id and tape.lines[line].role != "message":
        wording = _COMMIT_COPY if "selected-commit" in seen else _SELECTED_COMMIT
        if match := tape.match(wording, line):
            yield tape.block("commit", "selected-commit", match)
    if number and _repeats_heading(tape, line, title, number):
        yield tape.span("chrome", "sticky-header", line, line + 1 + (words == "#"))
    if words.startswith("Conversation"):
        if match := tape.match(_TAB_BAR, line):
            yield tape.block("header", "tab-bar", match)
        elif words == "Conversation" and not tape.match(_CUT_TAB_BAR, line):
            yield tape.span("chrome", "conversation-heading", line, line + 1)
    if words[0] in "+-−L" and "diffstat" not in seen:
        match = tape.match(_CLASSIC_DIFFSTAT, line)
        if match or ("tab-bar" not in seen and (match := tape.match(_DIFFSTAT, line))):
            yield tape.block("header", "diffstat", match)
    if (state := tape.match(_STATE, line)) and (is_adjacent or not seen & {"state", "merge-sentence"}):
        yield tape.block("header", "state", state)
    is_near_a_sentence = "into" in tape.text[tape.starts[line] : tape.offset(line + 6)]
    if is_near_a_sentence and (sentence := _sentence_at(tape, line, title)):
        yield sentence


def _repeats_heading(tape: Tape, line: int, title: str, number: str) -> bool:
    words, below = tape.words[line], "".join(tape.words[line + 1 : line + 2])
    if f"#{number}" in words:
        return words.lstrip("- ").startswith("#") or words.startswith(title)
    return (words, below) in (("#", number), (title, f"#{number}"))
