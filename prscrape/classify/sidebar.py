"""The sidebar. Its headings are ordinary words, so it is known by several of them standing together."""

from prscrape.classify.chrome import chrome_at
from prscrape.classify.tape import Block, Tape
from prscrape.wording import LOGIN, REST, Wording

_SECTIONS = {
    "Reviewers": "reviewers",
    "Assignees": "assignees",
    "Assignee": "assignees",
    "Labels": "labels",
    "Projects": "projects",
    "Milestone": "milestone",
    "Development": "development",
    "Linked issues": "development",
    "Notifications": "notifications",
}
_NOT_IN_THE_RECORD = ("projects", "notifications")
_PARTICIPANTS = Wording(r"(?P<count>\d+) participants?\n")
_NONE = Wording(
    r"(?:None yet|No reviews|No milestone|No one assigned|No labels|No one—(?: assign yourself)?"
    r"|No branches or pull requests)\n"
)
_REVIEW_STATUS = Wording(
    rf"(?:Awaiting requested review from (?P<awaited>\S+?)(?:\x20{REST})?|(?P<login>{LOGIN})(?:\[bot\])?\x20"
    rf"(?:approved these changes|requested changes|left review comments|is a code owner){REST})$"
)
_HINT = Wording(
    r"(?:Successfully merging (?:this|a) pull request may close (?:these issues|this issue)\.|assign yourself"
    r"|Still in progress\?(?: Convert to draft)?|Loading(?:…|\.\.\.)?|Assign to Copilot|edit|\d+% complete"
    r"|You[’']re (?:not )?receiving notifications[^\n]*+|Subscribe|Unsubscribe|Customize|Lock conversation"
    r"|Apply labels to this pull request|Assign up to \d+ people to this pull request|Set milestone|Suggestions"
    r"|Nothing to show|Clear assignees|Everyone else|Request|Link an issue from this repository)\n"
)
_LOGIN = Wording(rf"(?:@\S++\x20)*+@?{LOGIN}(?:\[bot\]|/[\w.-]+)?$")
_MOST_LINES_A_SECTION = 150


def find_sidebar(tape: Tape, start: int, *, has_regions: bool) -> range | None:
    if has_regions and (marked := [at for at, line in enumerate(tape.lines) if line.region == "sidebar"]):
        return range(marked[0], marked[-1] + 1)
    group: list[int] = []
    found: list[int] = []
    for line, words in enumerate(tape.words[start:], start):
        if words in _SECTIONS:
            repeats = any(_SECTIONS[words] == _SECTIONS[tape.words[other]] for other in group)
            # In a sidebar no heading follows another directly, but a label may be called "Development".
            if group and line == group[-1] + 1:
                continue
            if group and (line - group[-1] > _MOST_LINES_A_SECTION or (repeats and not _is_sidebar(tape, group))):
                group = []
            if words == "Reviewers" or not group:
                group = []
            group.append(line)
            found = group if _is_sidebar(tape, group) else found
    return range(found[0], _end_of_sidebar(tape, found[-1] + 1)) if found else None


def _is_sidebar(tape: Tape, headings: list[int]) -> bool:
    sections = {_SECTIONS[tape.words[line]] for line in headings[:12]}
    has_placeholder = any(tape.match(_NONE, line + 1) for line in headings[:12])
    return len(sections) >= 4 or has_placeholder or {"reviewers", "assignees"} <= sections


def _end_of_sidebar(tape: Tape, line: int) -> int:
    limit = min(len(tape), line + 40)
    while line < limit:
        chrome = chrome_at(tape, line, in_prose=True)
        if chrome and chrome.rule == "participant-count":
            line += 1
            while line < len(tape) and (tape.words[line][0] == "@" or tape.words[line] == "and others"):
                line += 1
            return line
        if chrome and chrome.rule in ("suggestion-notices", "footer"):
            return line
        line += 1
    return line


def classify_sidebar(tape: Tape, lines: range) -> list[Block]:
    blocks: list[Block] = []
    section, line = "", lines.start
    while line < lines.stop:
        words = tape.words[line]
        follows_heading = bool(blocks) and blocks[-1].rule == "labels-heading"
        if words in _SECTIONS and not follows_heading and _may_follow(tape, section, line, lines.stop):
            section = _SECTIONS[words]
            kind = "chrome" if section in _NOT_IN_THE_RECORD else "sidebar"
            blocks.append(tape.span("chrome" if kind == "chrome" else "sidebar", f"{section}-heading", line, line + 1))
        elif words[0].isdigit() and (count := tape.match(_PARTICIPANTS, line)):
            section = "participants"
            blocks.append(tape.block("sidebar", "participant-count", count))
        else:
            blocks.append(_entry(tape, line, section))
        line = blocks[-1].stop
    return blocks


def _may_follow(tape: Tape, section: str, line: int, stop: int) -> bool:
    """A heading that comes again further down was, the first time, the name of a label."""
    return section != "labels" or tape.find(tape.words[line], line + 1, stop) is None


def _entry(tape: Tape, line: int, section: str) -> Block:
    if placeholder := tape.match(_NONE, line):
        return tape.block("chrome", f"{section}-none", placeholder)
    if hint := tape.match(_HINT, line):
        return tape.block("chrome", "sidebar-hint", hint)
    if chrome := chrome_at(tape, line, in_prose=True):
        return chrome
    text, role = tape.lines[line].text, tape.lines[line].role
    if section == "reviewers" and (status := _REVIEW_STATUS.regex.match(text)):
        rule = "review-awaited" if status["awaited"] else "review-given"
        return Block(tape, "sidebar", rule, line, line + 1, (status,))
    if section in ("reviewers", "assignees", "participants"):
        is_value = role != "tooltip" and _LOGIN.regex.match(text) is not None
    else:
        is_value = section not in ("", *_NOT_IN_THE_RECORD) and role != "item"
    if is_value:
        return tape.span("sidebar", section, line, line + 1)
    return tape.span("chrome", "sidebar-control", line, line + 1)
