"""The rows of a Commits tab, and the commits that a Files tab names above its diff."""

from prscrape.classify.chrome import chrome_at
from prscrape.classify.tape import Block, Tape
from prscrape.classify.wording import BOT_MARK, LOGIN, TIME, Wording

COMMITS_DAY = Wording(r"^(?:Commits\n)?Commits on \w{3} \d\d?, \d{4}\n")
_NAME = rf"{LOGIN}(?:{BOT_MARK})?"
_AUTHORSHIP = Wording(
    rf"(?:-\x20)?(?:@\S++\x20)*+(?P<authors>\d+ people|{_NAME}(?:(?:,|\sauthored)? and {_NAME}"
    rf"|, {_NAME}){{0,3}}|and|)"
    rf" (?:committed|authored) {TIME}(?: ·)?\n"
)
_ID = Wording(r"(?P<oid>[0-9a-f]{7})\n")
_COMMIT_BUTTONS = Wording(
    r"(?:(?:Show description|Copy full SHA) for \w{7}|Copy the full SHA|View commit details"
    r"|Configuration menu"
    r"|Browse (?:the )?repository at this point(?: in the history)?|Browse files|Verified|Unverified"
    r"|(?:· )?\d+ / \d+|·|Commits)\n"
)

_SOME_COMMITS = Wording(r"Changes from (?:\d+ commits?|last commit|new changes)\n")
_MENU_COMMIT = Wording(r"(?P<subject>\x02)\n(?P<oid>[0-9a-f]{7,40})\n")
_COMMIT_IN_VIEW = Wording(
    rf"(?P<subject>[^\n]++)\n(?:@\S++\n)++[^\n]{{1,200}}? committed {TIME}\n(?:Verified\n)?"
    r"commit (?P<oid>[0-9a-f]{40})\n"
)


def classify_commits(tape: Tape, lines: range) -> list[Block]:
    return tape.cover(lines, _in_row)


def _in_row(tape: Tape, line: int, above: list[Block]) -> Block:
    if match := tape.match(COMMITS_DAY, line) or tape.match(_COMMIT_BUTTONS, line):
        return tape.block("chrome", "commit-buttons", match)
    if match := tape.match(_AUTHORSHIP, line):
        return tape.block("commit", "commit-authors", match)
    if match := tape.match(_ID, line):
        return tape.block("commit", "commit-id", match)
    if (role := tape.lines[line].role) in ("item", "avatar"):
        return tape.span("chrome", role, line, line + 1)
    return chrome_at(tape, line, in_prose=False) or tape.span("commit", "commit-subject", line, line + 1)


def classify_toolbar(tape: Tape, lines: range) -> list[Block]:
    """Above the first file of a diff, only commits are content: a menu of them, or the one in view."""
    return tape.cover(lines, _in_toolbar)


def _in_toolbar(tape: Tape, line: int, above: list[Block]) -> Block:
    if match := tape.match(_MENU_COMMIT, line):
        return tape.block("commit", "menu-commit", match)
    if tape.text.startswith("@", tape.starts[line + 1]) and (match := tape.match(_COMMIT_IN_VIEW, line)):
        return tape.block("commit", "selected-commit", match)
    if tape.words[line].startswith("Changes from") and (match := tape.match(_SOME_COMMITS, line)):
        return tape.block("chrome", "some-commits", match)
    return tape.span("chrome", "diff-toolbar", line, line + 1)
