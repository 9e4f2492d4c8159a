"""The Commits and Checks tabs, and lists of pull requests. Each is rows of one shape."""

from prscrape.classify.chrome import chrome_at
from prscrape.classify.tape import Block, Tape
from prscrape.wording import LOGIN, TIME, Wording

COMMITS_DAY = Wording(r"^(?:Commits\n)?Commits on \w{3} \d\d?, \d{4}\n")
_NAME = rf"{LOGIN}(?:\[bot\]|\s[Bb]ot)?"
_AUTHORSHIP = Wording(
    rf"(?:-\x20)?(?:@\S++\x20)*+(?P<authors>\d+ people|{_NAME}(?:(?:,|\sauthored)? and {_NAME}|, {_NAME}){{0,3}}|and|)"
    rf" (?:committed|authored) {TIME}(?: ·)?\n"
)
_ID = Wording(r"(?P<oid>[0-9a-f]{7})\n")
_COMMIT_BUTTONS = Wording(
    r"(?:(?:Show description|Copy full SHA) for \w{7}|Copy the full SHA|View commit details|Configuration menu"
    r"|Browse (?:the )?repository at this point(?: in the history)?|Browse files|Verified|Unverified"
    r"|(?:· )?\d+ / \d+|·|Commits)\n"
)

_MENU_COMMIT = Wording(r"(?P<subject>\x02)\n(?P<oid>[0-9a-f]{7,40})\n")
_COMMIT_IN_VIEW = Wording(
    rf"(?P<subject>[^\n]++)\n(?:@\S++\n)++[^\n]{{1,200}}? committed {TIME}\n(?:Verified\n)?"
    r"commit (?P<oid>[0-9a-f]{40})\n"
)

_CHECK_RESULT = Wording(r"This (?:job|check) (?P<result>[a-z\x20]{1,40})\n")
_TRIGGER = Wording(r"on: \w+\n(?:\d+\n)?")
_LOG_PANE = Wording(
    r"(?P<name>[^\n]++)\n(?P<result>succeeded|failed|cancelled|skipped|Started|completed|timed out)\s"
)
_CHECKS_CHROME = Wording(
    r"(?:Sign in for the full log view|Job log options|Download log archive|Re-running jobs\.\.\.|Search logs"
    r"|Re-run (?:all |failed )?(?:jobs|checks)|Workflow runs completed with no jobs|View raw logs|Set up job"
    r"|There are no checks for this commit|Artifacts|Failed to load commit list\.|Select commit)\n"
)
# Apps head their checks with a bare name, which plain text cannot otherwise tell from a check's.
_APPS = frozenset((
    "Code scanning results", "GitHub Advanced Security", "GitHub Actions", "Azure Pipelines", "CircleCI Checks",
    "Travis CI", "Cirrus CI", "Codecov", "Netlify", "Vercel", "SonarCloud", "SonarQubeCloud", "GitGuardian",
    "Socket Security", "Mergify", "Codacy Production", "Cursor", "Microsoft GitHub Policy Service",
))  # fmt: skip

ROW = Wording(
    rf"^#(?P<number>\d{{1,9}})(?: ·)? (?:opened (?P<time>{TIME}) by (?P<login>{LOGIN})(?P<bot>\[bot\]|\s[Bb]ot|\sAI)?"
    rf"|by (?P<closer>{LOGIN})(?P<closer_bot>\[bot\]|\s[Bb]ot|\sAI)? was (?P<state>merged|closed) (?P<ended>{TIME}))"
    r"(?P<notes>[^\n]*+)\n"
)
_ROW_NOTE = Wording(
    r"(?:(?:[•·] )?(?P<note>Draft|Approved|Review required|Changes requested)|[•·]|\d[\d.]*|v\d[\w.]*|\d+ comments?"
    rf"|\d+(?: of \d+)? tasks?(?: done)?|updated {TIME}|\d+ linked issues?)\n"
)
_LIST_HEADING = Wording(r"^(?:Pull requests list|Sort|(?:Author )?Label Projects[^\n]*+)\n")


def classify_commits(tape: Tape, start: int, stop: int) -> list[Block]:
    blocks: list[Block] = []
    line = start
    has_subject = False
    while line < stop:
        words = tape.words[line]
        if match := tape.match(COMMITS_DAY, line) or tape.match(_COMMIT_BUTTONS, line):
            block = tape.block("chrome", "commit-buttons", match)
        elif match := tape.match(_AUTHORSHIP, line):
            block = tape.block("commit", "commit-authors", match)
        elif has_subject and (match := tape.match(_ID, line)):
            block, has_subject = tape.block("commit", "commit-id", match), False
        elif words == "\x01" or tape.lines[line].role == "avatar":
            block = tape.span("chrome", "avatar" if words != "\x01" else "item", line, line + 1)
        elif chrome := chrome_at(tape, line, in_prose=False):
            block = chrome
        else:
            block, has_subject = tape.span("commit", "commit-subject", line, line + 1), True
        blocks.append(block)
        line = block.stop
    return blocks


def classify_toolbar(tape: Tape, start: int, stop: int) -> list[Block]:
    """Above the first file of a diff. Only commits are content there: a menu of them, or the one in view."""
    blocks: list[Block] = []
    line = start
    while line < stop:
        if match := tape.match(_MENU_COMMIT, line):
            blocks.append(tape.block("commit", "menu-commit", match))
        elif match := tape.match(_COMMIT_IN_VIEW, line):
            blocks.append(tape.block("commit", "selected-commit", match))
        else:
            blocks.append(tape.span("chrome", "diff-toolbar", line, line + 1))
        line = blocks[-1].stop
    return blocks


def classify_checks(tape: Tape, start: int, stop: int) -> list[Block]:
    blocks: list[Block] = []
    is_marked = any(line.role == "name" for line in tape.lines[start:stop])
    is_linked = any(_is_check_link(line.href) for line in tape.lines[start:stop])
    line, in_list = start, True
    while line < stop:
        role, href, words = tape.lines[line].role, tape.lines[line].href, tape.words[line]
        if role == "body":
            block = tape.span("written", "marked-body", line, line + 1)
        elif match := tape.match(_CHECK_RESULT, line):
            block = tape.block("check", "check-result", match)
        elif match := tape.match(_CHECKS_CHROME, line) or tape.match(_TRIGGER, line):
            block = tape.block("chrome", "check-trigger" if words.startswith("on:") else "checks-buttons", match)
            in_list = in_list and words not in ("Set up job", "Job log options", "Search logs")
        elif in_list and role != "name" and (match := tape.match(_LOG_PANE, line)):
            block, in_list = tape.block("check", "log-pane", match), False
        elif chrome := chrome_at(tape, line, in_prose=in_list and words != "Loading"):
            block, in_list = chrome, in_list and chrome.rule != "footer"
        elif role == "name" or (in_list and is_linked and not is_marked and _is_check_link(href)):
            block = tape.span("check", "check-name", line, line + 1)
        elif role == "suite" or (in_list and _is_suite(tape, line, is_linked and not is_marked)):
            block = tape.span("check", "check-suite", line, line + 1)
        elif in_list and not is_marked and not is_linked and _follows_suite(blocks):
            block = tape.span("check", "check-name", line, line + 1)
        else:
            block = tape.span("chrome", "check-log", line, line + 1)
        blocks.append(block)
        line = block.stop
    return blocks


def _is_check_link(href: str) -> bool:
    return "/job/" in href or "/jobs/" in href or "check_run_id=" in href


def _is_suite(tape: Tape, line: int, is_linked: bool) -> bool:
    words = tape.words[line]
    if tape.text.startswith("on: ", tape.starts[line + 1]) or " on: " in words:
        return True
    return words in _APPS or (is_linked and not words.isdigit())


def _follows_suite(blocks: list[Block]) -> bool:
    return bool(blocks) and blocks[-1].rule in ("check-suite", "check-trigger", "check-name", "check-result")


def classify_list(tape: Tape, start: int) -> list[Block]:
    """Each row is known by its byline. Its title and labels stand above that, and its counters below."""
    blocks: list[Block] = []
    line = start
    for byline in ROW.regex.finditer(tape.text, tape.offset(start)):
        row = tape.block("row", "row-byline", byline)
        title = _row_title(tape, line, row.start, row.get("number"), is_first=not blocks)
        blocks += _row_notes(tape, line, title)
        blocks += [tape.span("row", "row-title", title, min(title + 1, row.start))]
        blocks += [tape.span("row", "row-labels", min(title + 1, row.start), row.start), row]
        line = row.stop
    return [block for block in blocks + _row_notes(tape, line, len(tape)) if block.start < block.stop]


def _row_title(tape: Tape, start: int, stop: int, number: str | None, *, is_first: bool) -> int:
    for line in range(stop - 1, start - 1, -1):
        if tape.lines[line].role == "title" or tape.lines[line].href.endswith(f"/pull/{number}"):
            return line
    if is_first:
        headings = list(_LIST_HEADING.regex.finditer(tape.text, tape.offset(start), tape.offset(stop)))
        is_near = headings and stop - tape.line_after(headings[-1]) < 20
        return min(tape.line_after(headings[-1]), stop) if is_near else max(stop - 1, start)
    notes = (tape.match(_ROW_NOTE, line) or chrome_at(tape, line, in_prose=False) for line in range(start, stop - 1))
    return next((line for line, note in enumerate(notes, start) if not note), max(stop - 1, start))


def _row_notes(tape: Tape, start: int, stop: int) -> list[Block]:
    blocks = []
    for line in range(start, stop):
        note = tape.match(_ROW_NOTE, line)
        if note and note["note"] and tape.line_after(note) == line + 1:
            blocks.append(tape.block("row", "row-note", note))
        else:
            blocks.append(tape.span("chrome", "item" if tape.lines[line].role == "item" else "list", line, line + 1))
    return blocks
