"""Classifies the toolbar above a diff. Only its commits, paths and previews of threads are content."""

from prscrape.classify import facts
from prscrape.classify.blocks import Block
from prscrape.classify.captures import Captures
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.sentences import bare_byline_at
from prscrape.classify.rules import Rule
from prscrape.classify.timeline.names import is_path
from prscrape.classify.wording import TIME, Wording

_SOME_COMMITS = Wording(r"Changes from (?:\d+ commits?|last commit|new changes)(?: File filter[^\n]*+)?\n")
# The label of React's picker of commits, which follows the toolbar's heading, two tooltips and the state.
_REACT_SOME_COMMITS = Wording(
    r"^Pull [Rr]equest [Tt]oolbar\n(?:[^\n]{1,20}\n){0,3}?"
    r"(?P<commits>\d+ commits?|(?:Commit )?[0-9a-f]{7}(?: \.\.\.? [0-9a-f]{7})?|Changes since[^\n]*+)\n"
)
_MENU_COMMIT = Wording(r"(?P<subject>\x02)\n(?P<oid>[0-9a-f]{7,40})\n")
_COMMIT_IN_VIEW = Wording(
    rf"(?P<subject>[^\n]++)\n(?:@\S++\n)++[^\n]{{1,200}}? committed {TIME}\n(?:Verified\n)?"
    r"commit (?P<oid>[0-9a-f]{40})\n"
)
# A row of the menu of commits, in text: id, subject, perhaps the author, and the day. The subject is taken
# only where it has a line to itself.
_PICKER_ROW = Wording(
    rf"`?(?P<oid>[0-9a-f]{{7}})`?"
    rf"(?:\n(?P<subject>[^\n]++)\n(?:\S++\s)??{TIME}\n|\s(?:[^\n]++\n){{0,7}}?[^\n]*?{TIME}\n)"
)
# The file tree has each whole path as hidden text, and then the file's name.
_FILE_IN_TREE = Wording(r"(?:\S\x20)?(?P<path>(?:\S*/)?(?P<name>[^\s/]+?\.\w++))\s(?P=name)\n")
_PICKER = Wording(r"Select commit(?: Hold shift \+ click to select a range)?\n")
_TOOLBAR_WORDS = (
    "Hold shift + click to select a range", "File filter", "Filter by extension", "Diff view", "File tree",
    "Hide whitespace", "There are no files selected for viewing",
)  # fmt: skip
_MOST_LINES = 1000  # a toolbar has a few for each commit
_THREAD_MENU = Wording(r"^(?:Unr|R)esolved conversations")


def end_of_toolbar(page: PageText, lines: range) -> int:
    """Return the line after the toolbar's last known words, in a dump that lost its file headers."""
    end = lines.start
    for line in lines[:_MOST_LINES]:
        words = page.words[line]
        if words.lstrip("| ").startswith(("@@ -", "Original file line")):
            break
        if words in _TOOLBAR_WORDS:
            end = line + 1
    return end


def classify_toolbar(page: PageText, lines: range) -> list[Block]:
    """Return blocks that cover the toolbar."""
    menu = page.search(_THREAD_MENU, lines.start, lines.stop)
    known = _previews(page, range(menu.start, lines.stop)) if menu else {}
    if label := page.search(_REACT_SOME_COMMITS, lines.start, lines.stop):
        first = page.line_at(label.span("commits")[0])
        known[first] = page.block(Rule.SOME_COMMITS, first, label.stop)
    picker = page.search(_PICKER, lines.start, lines.stop)
    line = picker.stop if picker else lines.stop
    while line < lines.stop and (row := page.match(_PICKER_ROW, line)):
        known[line] = row.block(Rule.MENU_COMMIT, _commit_fact(row))
        line = row.stop
    return page.cover(lines, lambda page, line, above: known.get(line) or _block_at(page, line))


def _block_at(page: PageText, line: int) -> Block:
    """Classify one line of the toolbar as a commit, a file in the tree or chrome."""
    if match := page.match(_MENU_COMMIT, line):
        return match.block(Rule.MENU_COMMIT, _commit_fact(match))
    if page.text.startswith("@", page.starts[line + 1]) and (match := page.match(_COMMIT_IN_VIEW, line)):
        return match.block(Rule.SELECTED_COMMIT, _commit_fact(match))
    if page.words[line].startswith("Changes from") and (match := page.match(_SOME_COMMITS, line)):
        return match.block(Rule.SOME_COMMITS)
    if "." in page.words[line] and (match := page.match(_FILE_IN_TREE, line)):
        return match.block(Rule.FILE_IN_TREE, facts.FileHeader(match.text("path") or "", None, None))
    return page.block(Rule.DIFF_TOOLBAR, line)


def _commit_fact(found: Captures) -> facts.CommitRow:
    return facts.CommitRow(found.commit_id("oid") or "", found.text("subject"))


def _previews(page: PageText, menu: range) -> dict[int, Block]:
    """Return the previews in the menu of threads, keyed by their first lines.

    A preview stands between a byline and a path:

    bo
    Mar 4, 2025
    Why 80?
    Outdated
    src/trim.py
    """
    previews: dict[int, Block] = {}
    start = None
    for line in menu:
        if page.lines[line].anchor.startswith("r") and not page.lines[line].role:  # all of it is one link
            previews[line] = page.block(Rule.THREAD_PREVIEW, line)
        elif byline := bare_byline_at(page, line):
            start = byline.stop
        elif start is not None and line > start and is_path(page.words[line].removeprefix("Outdated ")):
            stop = line - (page.words[line - 1] == "Outdated")
            previews[start] = page.block(Rule.THREAD_PREVIEW, start, stop)
            start = None
    return {start: block for start, block in previews.items() if block.stop > start}
