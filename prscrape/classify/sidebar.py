"""The sidebar. Its headings are ordinary words, so it is known by several of them standing together."""

from prscrape.classify.chrome import chrome_at
from prscrape.classify.sentences import sentence_at
from prscrape.classify.tape import Block, Kind, Tape
from prscrape.classify.wording import LOGIN, REST, Wording
from prscrape.readers.lines import BOUNDARY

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
    **dict.fromkeys(
        ("Type", "Relationships", "Pipelines", "Pipeline", "Estimate", "Epics", "Sprints"), "other"
    ),
}
_NOT_IN_THE_RECORD = ("projects", "notifications", "other")
_NONE = frozenset((
    "None yet", "No reviews", "No milestone", "No one assigned", "No labels", "No one—",
    "No one—assign yourself", "No one— assign yourself", "No branches or pull requests",
))  # fmt: skip
_REVIEW_STATUS = Wording(
    rf"(?:Awaiting requested review from (?P<awaited>\S+?)(?:\x20{REST})?|(?P<login>{LOGIN})(?:\[bot\])?\x20"
    rf"(?:approved these changes|requested changes|left review comments|is a code owner){REST})$"
)
_BUTTONS = frozenset((
    "assign yourself", "Assign to Copilot", "Convert to draft", "Loading", "Loading…", "edit", "Subscribe",
    "Unsubscribe", "Customize", "Lock conversation", "Suggestions", "Request", "Everyone else",
    "Nothing to show", "Clear assignees", "Set milestone",
))  # fmt: skip
_HINTS = (
    "Successfully merging ", "Still in progress?", "You’re receiving notif", "You’re not receiving notif",
    "Apply labels to this", "Assign up to ", "Link an issue from",
)  # fmt: skip
_LOGIN = Wording(rf"(?:@\S++\x20)*+@?{LOGIN}(?:\[bot\]|/[\w.-]+)?$")
_MOST_LINES_A_SECTION = 150
_MOST_LINES_BELOW_THE_HEADINGS = 40


def find_sidebar(tape: Tape, lines: range) -> range | None:
    """The lines that markup marks, or else the last group of headings that makes a sidebar."""
    if marked := tape.marked("sidebar", lines):
        return marked
    group: list[int] = []
    found: list[int] = []
    for line in (line for line in lines if tape.words[line] in _SECTIONS):
        if group and line == group[-1] + 1:  # no section is empty, so this is a label called "Development"
            continue
        is_near = group and line - group[-1] <= _MOST_LINES_A_SECTION and len(group) < 2 * len(_SECTIONS)
        group = [*group, line] if is_near and not _starts_anew(tape, group, line) else [line]
        found = group if _is_sidebar(tape, group) else found
    return range(found[0], _end_of_sidebar(tape, range(found[-1] + 1, lines.stop))) if found else None


def _starts_anew(tape: Tape, group: list[int], line: int) -> bool:
    """Whether the headings so far were a comment's."""
    if tape.words[line] == "Reviewers":
        return True
    between = range(group[-1], line)
    has_item = any(
        tape.words[at] == "All reactions" or sentence_at(tape, at, needs_time=True) for at in between
    )
    return has_item and not _is_sidebar(tape, group)


def _is_sidebar(tape: Tape, headings: list[int]) -> bool:
    sections = {_SECTIONS[tape.words[line]] for line in headings}
    has_placeholder = any(_NONE.intersection(tape.words[line + 1 : line + 2]) for line in headings)
    return len(sections) >= 4 or has_placeholder or {"reviewers", "assignees"} <= sections


def _end_of_sidebar(tape: Tape, below_headings: range) -> int:
    lines = below_headings[:_MOST_LINES_BELOW_THE_HEADINGS]
    for line in lines:
        chrome = chrome_at(tape, line, in_prose=False)
        if chrome and chrome.rule == "participant-count":
            avatars = range(line + 1, below_headings.stop)
            return next(
                (at for at in avatars if not tape.words[at].startswith(("@", "and others"))), avatars.stop
            )
        if chrome and chrome.rule in ("suggestion-notices", "footer"):
            return line
    return lines.stop


def classify_sidebar(tape: Tape, lines: range) -> list[Block]:
    return tape.cover(lines, _Sidebar(lines.stop).block_at)


class _Sidebar:
    def __init__(self, stop: int) -> None:
        self._stop, self._section = stop, ""

    def block_at(self, tape: Tape, line: int, above: list[Block]) -> Block:
        words = tape.words[line]
        if words in _SECTIONS and not self._is_a_label(tape, line, above):
            self._section = _SECTIONS[words]
            kind: Kind = "chrome" if self._section in _NOT_IN_THE_RECORD else "sidebar"
            return tape.span(kind, f"{self._section}-heading", line, line + 1)
        if words == BOUNDARY:  # markup says that a section ends, whether or not the next is known
            self._section = ""
            return tape.span("chrome", "item", line, line + 1)
        if words in _NONE:
            return tape.span("chrome", f"{self._section}-none", line, line + 1)
        if words in _BUTTONS or words.startswith(_HINTS) or words.endswith("% complete"):
            return tape.span("chrome", "sidebar-control", line, line + 1)
        if chrome := chrome_at(tape, line, in_prose=" participant" not in words):
            if chrome.rule == "participant-count":
                self._section, chrome.kind = "participants", "sidebar"
            return chrome
        return _entry(tape, line, self._section)

    def _is_a_label(self, tape: Tape, line: int, above: list[Block]) -> bool:
        """A label may be named like a heading: it comes first in its section, or again further down."""
        if self._section != "labels":
            return False
        return (
            above[-1].rule == "labels-heading"
            or tape.find(tape.words[line], line + 1, self._stop) is not None
        )


def _entry(tape: Tape, line: int, section: str) -> Block:
    text, role = tape.lines[line].text, tape.lines[line].role
    if section == "reviewers" and (status := _REVIEW_STATUS.regex.match(text)):
        rule = "review-awaited" if status["awaited"] else "review-given"
        return Block(tape, "sidebar", rule, line, line + 1, (status,))
    if section in ("reviewers", "assignees", "participants"):
        is_value = role != "tooltip" and _LOGIN.regex.match(text) is not None
    else:
        is_value = section not in ("", *_NOT_IN_THE_RECORD)
    if is_value:
        return tape.span("sidebar", section, line, line + 1)
    return tape.span("chrome", "sidebar-control", line, line + 1)
