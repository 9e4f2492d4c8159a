"""Finds and classifies the sidebar.

In HTML, markup names each section. In other dumps the headings are ordinary words, so the sidebar is
recognised by several of them standing together.
"""

from collections.abc import Iterator
from itertools import compress

import msgspec

from prscrape.classify.blocks import Block
from prscrape.classify.facts import Counter, InSection, ReviewerStatus
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome import chrome_at
from prscrape.classify.phrases.lookup import FixedPhrases
from prscrape.classify.phrases.sentences import holds_sentence, sentence_at
from prscrape.classify.rules import Rule
from prscrape.classify.values import Count
from prscrape.classify.wording import LOGIN, REST, Wording
from prscrape.readers.lines import BOUNDARY
from prscrape.readers.marks import ReviewerMarks, Section, SectionMarks

HEADINGS = FixedPhrases[Section]({
    "Reviewers": "reviewers",
    "Assignees": "assignees",
    "Assignee": "assignees",
    "Labels": "labels",
    "Labels Loading": "labels",  # with the spinner of its menu
    "Milestone": "milestone",
    "Development": "development",
    "Linked issues": "development",
    "Projects": "projects",
    "Notifications": "notifications",
    "Notification settings": "notifications",
    **dict.fromkeys(("Type", "Relationships", "Pipelines", "Pipeline", "Estimate", "Epics", "Sprints"),
                    "other"),
})  # fmt: skip
_NOT_IN_THE_RECORD = ("projects", "notifications", "other")
_BELOW_THE_LABELS = ("Projects", "Milestone")  # which follow at once where an extractor dropped the labels
PHRASES = FixedPhrases({
    **dict.fromkeys((
        "None yet", "No reviews", "No milestone", "No one assigned", "No labels", "No one—",
        "No one—assign yourself", "No one— assign yourself", "No branches or pull requests",
        "No reviewers", "No linked issues",
    ), Rule.SIDEBAR_PLACEHOLDER),
    **dict.fromkeys((
        "assign yourself", "Assign to Copilot", "Convert to draft", "Loading", "Loading…", "edit",
        "Subscribe",
        "Unsubscribe", "Customize", "Lock conversation", "Suggestions", "Request", "Everyone else",
        "Nothing to show", "Clear assignees", "Set milestone", "Edit labels",
    ), Rule.SIDEBAR_CONTROL),
})  # fmt: skip
_REVIEW_STATUS = Wording(
    rf"(?:Awaiting requested review from (?P<awaited>\S+?)(?:\x20{REST})?|(?P<pending>\S+?):\x20pending"
    rf"|(?P<login>{LOGIN})(?:\[bot\])?\x20"
    rf"(?:(?P<verb>approved these changes|requested changes|left review comments)|is a code owner){REST})$"
)
_HINTS = (
    "Successfully merging ", "Merging this pull request may close",
    "Still in progress?", "You’re receiving notif", "You’re not receiving notif",
    "Apply labels to this", "Assign up to ", "Link an issue from",
)  # fmt: skip
_LOGIN = Wording(rf"(?:@\S++\x20)*+@?{LOGIN}(?:\[bot\]|/[\w.-]+)?$")
_NUMBER = Wording(r"\d{1,9}")
_ALWAYS_LINKED = ("milestone", "development")
_MOST_HEADINGS = 32
_MOST_LINES_A_SECTION = 150
_MOST_LINES_BELOW_THE_HEADINGS = 40


class _Heading(msgspec.Struct, frozen=True):
    """A possible heading of the sidebar, with its section and its lines."""

    section: Section
    start: int
    stop: int


def find_sidebar(page: PageText, lines: range) -> range | None:
    """Return the sidebar's lines, found by markup or else as the last group of headings that makes one."""
    if marked := page.marked("sidebar", lines):
        return marked
    group: list[_Heading] = []
    found: list[_Heading] = []
    for heading in _headings(page, lines):
        if group and heading.start == group[-1].stop:  # no section is empty, so this is a label's name
            continue
        continues = group and _continues_group(page, group, heading)
        group = [*group, heading] if continues else [heading]
        if _is_sidebar(page, group):
            found = group
    return range(found[0].start, _end_of_sidebar(page, range(found[-1].stop, lines.stop))) if found else None


def _headings(page: PageText, lines: range) -> Iterator[_Heading]:
    may_be_one = map(HEADINGS.first_lines.__contains__, page.words[lines.start : lines.stop])
    for line in compress(lines, may_be_one):
        if heading := HEADINGS.at(page.words, line):
            yield _Heading(heading[0], line, heading[1])


def _continues_group(page: PageText, group: list[_Heading], heading: _Heading) -> bool:
    """Decide whether a heading belongs with those above it, which may have been part of a comment."""
    between = range(group[-1].start, heading.start)
    if heading.section == "reviewers" or len(between) > _MOST_LINES_A_SECTION or len(group) >= _MOST_HEADINGS:
        return False
    has_item = any(
        page.words[at] == "All reactions" or sentence_at(page, at, needs_time=True) for at in between
    )
    return not has_item or _is_sidebar(page, group)


def _is_sidebar(page: PageText, headings: list[_Heading]) -> bool:
    """Decide whether a group of headings is distinctive enough to be the sidebar."""
    sections = {heading.section for heading in headings}
    has_enough = len(sections) >= 4 or {"reviewers", "assignees"} <= sections
    return has_enough or any(_has_a_sidebar_value(page, heading) for heading in headings)


def _has_a_sidebar_value(page: PageText, heading: _Heading) -> bool:
    """Decide whether a heading is followed by a value that only the sidebar has.

    That is a placeholder such as `None yet`, or links to labels below the last comment. A crawler may keep
    one such section alone.
    """
    line = heading.stop + (page.words_at(heading.stop) == "Edit labels")
    if line >= len(page):
        return False
    if heading.section == "labels" and page.lines[line].role == "label":
        below = range(line, min(line + _MOST_LINES_BELOW_THE_HEADINGS, len(page)))
        return page.find("All reactions", below.start, below.stop) is None and not holds_sentence(page, below)
    phrase = PHRASES.at(page.words, line)
    return phrase is not None and phrase[0] is Rule.SIDEBAR_PLACEHOLDER


def _end_of_sidebar(page: PageText, below_headings: range) -> int:
    """Return the line after the sidebar, which ends with the participants or at the page's last notices."""
    lines = below_headings[:_MOST_LINES_BELOW_THE_HEADINGS]
    for line in lines:
        chrome = chrome_at(page, line, in_prose=False)
        if chrome and chrome.rule == Rule.PARTICIPANT_COUNT:
            avatars = range(line + 1, below_headings.stop)
            return next(
                (at for at in avatars if not page.words[at].startswith(("@", "and others"))), avatars.stop
            )
        if chrome and chrome.rule in (Rule.SUGGESTION_NOTICES, Rule.FOOTER):
            return line
    return lines.stop


def classify_sidebar(page: PageText, lines: range) -> list[Block]:
    """Return blocks that cover the sidebar."""
    return page.cover(lines, _Sidebar(lines.stop).block_at)


class _Sidebar:
    """A classifier for the sidebar's lines, which remembers the current section."""

    def __init__(self, stop: int) -> None:
        self._stop = stop
        self._section: Section = "other"
        self._is_marked = False  # markup has named the section, so no words in it can start another

    def block_at(self, page: PageText, line: int, above: list[Block]) -> Block:
        """Return the block that starts at a line, given the blocks above it."""
        words, marks = page.words[line], page.lines[line].marks
        if words == BOUNDARY:  # markup says that a section ends, whether or not the next is known
            self._section = marks.name if isinstance(marks, SectionMarks) else "other"
            self._is_marked = marks is not None
            return page.block(Rule.ITEM, line)
        if heading := self._heading(page, line, above):
            return heading
        if page.lines[line].role == "placeholder":
            return page.block(Rule.SIDEBAR_PLACEHOLDER, line, fact=InSection(self._section))
        if phrase := PHRASES.at(page.words, line):
            return page.block(phrase[0], line, phrase[1], InSection(self._section))
        if words.startswith(_HINTS) or words.endswith("% complete"):
            return page.block(Rule.SIDEBAR_CONTROL, line)
        chrome = chrome_at(page, line, in_prose=" participant" not in words)
        if chrome and chrome.rule is Rule.PARTICIPANT_COUNT:
            self._section = "participants"
            return page.block(Rule.PARTICIPANTS_HEADING, line, chrome.stop, chrome.fact)
        if self._is_marked and self._section in _ALWAYS_LINKED and not page.lines[line].href:
            return page.block(Rule.SIDEBAR_CONTROL, line)
        return chrome or _value_block(page, line, self._section)

    def _heading(self, page: PageText, line: int, above: list[Block]) -> Block | None:
        """Return the heading at a line, if there is one, and make its section the current one."""
        if self._is_marked:
            is_first = above[-1].rule is Rule.ITEM and not page.lines[line].role
            return _heading_block(self._section, page, line, line + 1) if is_first else None
        heading = HEADINGS.at(page.words, line)
        if heading is None or self._is_a_label(page, line, above):
            return None
        self._section, stop = heading
        return _heading_block(self._section, page, line, stop)

    def _is_a_label(self, page: PageText, line: int, above: list[Block]) -> bool:
        """Decide whether a line that reads like a heading is a label or a login.

        It is a label if it comes first in the Labels section, or if the same heading follows further down.
        """
        if self._section in ("reviewers", "assignees"):  # in HTML, only markup ends these sections
            return page.lines[line].region == "sidebar"
        if self._section != "labels":
            return False
        is_first = above[-1].rule is Rule.SIDEBAR_HEADING and page.words[line] not in _BELOW_THE_LABELS
        return is_first or page.find(page.words[line], line + 1, self._stop) is not None


def _heading_block(section: Section, page: PageText, start: int, stop: int) -> Block:
    if section == "participants" and (number := _NUMBER.regex.search(page.words[start])):
        return page.block(Rule.PARTICIPANTS_HEADING, start, stop, Counter(Count(int(number[0]), False)))
    rule = Rule.OTHER_SIDEBAR_HEADING if section in _NOT_IN_THE_RECORD else Rule.SIDEBAR_HEADING
    return page.block(rule, start, stop, InSection(section))


def _marked_status(page: PageText, line: int) -> ReviewerStatus | None:
    """Return the status that markup gives the reviewer whose link is just above a line."""
    marks = page.lines[line].marks
    names = (above.text for above in reversed(page.lines[max(line - 3, 0) : line]) if above.href)
    if isinstance(marks, ReviewerMarks) and (name := next(names, None)):
        return ReviewerStatus(name.removesuffix("[bot]"), marks.is_awaited, not marks.is_awaited)
    return None


def _value_block(page: PageText, line: int, section: Section) -> Block:
    """Classify a line within a section as a reviewer's status, a value or a control."""
    text, role = page.lines[line].text, page.lines[line].role
    if section == "reviewers" and (status := _REVIEW_STATUS.regex.match(text)):
        awaited = status["awaited"] or status["pending"]
        fact = ReviewerStatus(awaited or status["login"], bool(awaited), bool(status["verb"]))
        return page.block(Rule.REVIEWER_STATUS, line, fact=fact)
    if section == "reviewers" and (marked := _marked_status(page, line)):
        return page.block(Rule.REVIEWER_STATUS, line, fact=marked)
    if section in ("reviewers", "assignees", "participants"):
        is_value = role != "tooltip" and _LOGIN.regex.match(text) is not None
    else:
        is_value = section not in _NOT_IN_THE_RECORD
    return page.block(Rule.SIDEBAR_VALUE if is_value else Rule.SIDEBAR_CONTROL, line, fact=InSection(section))
