"""A list of pull requests. Each row is known by its byline, with its title above and its counters below."""

from prscrape.classify.chrome import chrome_at
from prscrape.classify.tape import Block, Tape
from prscrape.classify.top import classify_top
from prscrape.classify.traits import Traits
from prscrape.classify.wording import BOT_MARK, LOGIN, TIME, Wording

_BYLINE = Wording(
    rf"^#(?P<number>\d{{1,9}})(?: ·)? (?:opened (?P<time>{TIME}) by (?P<login>{LOGIN})(?P<bot>{BOT_MARK})?"
    rf"|by (?P<ended_login>{LOGIN})(?P<ended_bot>{BOT_MARK})? was (?P<state>merged|closed) (?P<ended>{TIME}))"
    r"(?P<notes>[^\n]*+)\n"
)
_ROW_NOTE = Wording(
    r"(?:(?:[•·] )?(?P<note>Draft|Approved|Review required|Changes requested)|[•·]|\d[\d.]*|v\d[\w.]*"
    r"|\d+ comments?"
    rf"|\d+(?: of \d+)? tasks?(?: done)?|updated {TIME}|\d+ linked issues?)\n"
)
_LIST_HEADING = Wording(r"^(?:Pull requests list|Sort|(?:Author )?Label Projects[^\n]*+)\n")
_LIST_WORDS = ("Pull requests list", "New pull request", "is:pr", "was merged", "Review required", "• Draft")


def is_list(tape: Tape, page_title: str) -> bool:
    if page_title.startswith("Pull requests · "):
        return True
    if page_title.startswith("Issues · ") or "\nIssues list\n" in tape.text or "is:issue" in tape.text:
        return False
    is_linked = any("/pull/" in line.href for line in tape.lines if line.role == "title")
    return (is_linked or any(words in tape.text for words in _LIST_WORDS)) and bool(
        _BYLINE.regex.search(tape.text)
    )


def classify_list(tape: Tape, traits: Traits) -> list[Block]:
    blocks: list[Block] = []
    line = 0
    for match in _BYLINE.regex.finditer(tape.text):
        byline = tape.block("row", "row-byline", match)
        is_split = traits.has_hidden_text or byline.stop - byline.start > 1
        title = _title(tape, range(line, byline.start), match["number"], is_split)
        if line == 0:
            # The item that a row is in knows its state.
            line = title - (title > 0 and tape.lines[title - 1].role == "item")
            blocks += classify_top(tape, line)
        labels = min(title + 1, byline.start)
        blocks += tape.cover(range(line, title), _note)
        blocks += [
            tape.span("row", "row-title", title, labels),
            tape.span("row", "row-labels", labels, byline.start),
            byline,
        ]
        line = byline.stop
    blocks += tape.cover(range(line, len(tape)), _note) if line else classify_top(tape, len(tape))
    return [block for block in blocks if block.start < block.stop]


def _title(tape: Tape, lines: range, number: str, is_split: bool) -> int:
    """Markup marks or links a title. Among text nodes it is what follows the notes of the row above."""
    for line in reversed(lines):
        if tape.lines[line].role == "title" or tape.lines[line].href.endswith(f"/pull/{number}"):
            return line
    last = max(lines.stop - 1, lines.start)
    if not is_split:  # a browser copies title and labels as one line
        return last
    if lines.start == 0:
        headings = list(
            _LIST_HEADING.regex.finditer(tape.text, tape.offset(max(last - 20, 0)), tape.offset(last))
        )
        return tape.line_after(headings[-1]) if headings else last
    is_note = (tape.match(_ROW_NOTE, line) or chrome_at(tape, line, in_prose=False) for line in lines[:-1])
    return next((line for line, note in zip(lines, is_note, strict=False) if not note), last)


def _note(tape: Tape, line: int, above: list[Block]) -> Block:
    note = tape.match(_ROW_NOTE, line)
    if note and note["note"] and tape.line_after(note) == line + 1:
        return tape.block("row", "row-note", note)
    return tape.span("chrome", "item" if tape.lines[line].role == "item" else "list", line, line + 1)
