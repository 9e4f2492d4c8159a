"""The box below the timeline, with its verdicts on reviews, checks and conflicts."""

import re

from prscrape.classify.chrome import chrome_at
from prscrape.classify.sentences import sentence_at
from prscrape.classify.tape import Block, Tape
from prscrape.classify.wording import REST, Wording

# A verdict's rule is named after the field of the record and the value that it states.
VERDICTS = {
    "All checks have passed": "checksState=SUCCESS",
    "All checks have failed": "checksState=FAILURE",
    "Some checks were not successful": "checksState=FAILURE",
    "Some checks haven’t completed yet": "checksState=PENDING",
    "Some checks haven't completed yet": "checksState=PENDING",
    "Changes approved": "reviewDecision=APPROVED",
    "Changes requested": "reviewDecision=CHANGES_REQUESTED",
    "Review required": "reviewDecision=REVIEW_REQUIRED",
    "Code owner review required": "reviewDecision=REVIEW_REQUIRED",
    "No conflicts with base branch": "mergeable=MERGEABLE",
    "This branch has no conflicts with the base branch": "mergeable=MERGEABLE",
    "This branch has conflicts that must be resolved": "mergeable=CONFLICTING",
    "Pull request successfully merged and closed": "state=MERGED",
    "Closed with unmerged commits": "state=CLOSED",
}
_OPENINGS = ("Merge info", "Merge state")
_OLD_OPENING = Wording(
    r"^(?:Add more commits by pushing to|(?:All|Some) checks[^\n]{1,30}\n\d+[^\n]{1,80}checks?\n"
    r"|This branch has (?:no )?conflicts[^\n]{1,40}\n(?:Merging|Only those|Use the|Rebase)"
    r"|(?:Review required|Changes (?:approved|requested))\n(?:At least \d|\d+ [^\n]{0,30}review)"
    r"|Require approval from specific reviewers before merging\n|Continuous integration has not been set up\n"
    r"|\d+ workflows? awaiting approval\n|This pull request is still a work in progress\nDraft"
    r"|Merging is blocked\n(?:The base branch|Merging can be)"
    r"|This branch is out-of-date with the base branch\n"
    r"|Pull request closed\n(?:If you wish|This pull request is closed)"
    r"|Pull request successfully merged and closed\n|Closed with unmerged commits\n)"
)
_OLD_OPENING_WORDS = (
    "commits by pushing", " checks ha", " checks were", "This branch ", "merged and", "unmerged",
    "been set up", "before merging", "awaiting approval", "work in progress", "is blocked", "request closed",
)  # fmt: skip
_POP_UP_END = Wording(r"\nDetails\n[0-9a-f]{7}\n")
_GROUP = Wording(
    r"(?P<group>failing|skipped|neutral|successful|in progress|pending|queued|expected|cancelled|all)"
    r" checks?\n"
)
_SUMMARY = Wording(r"(?:\d+\x20[a-z\x20]{1,20}?,?\x20(?:and\x20)?)+checks?\n")
_WHEN = r"(?:\x03|now|[^\n—]{1,20}?(?:ago|day|\d))"
_STATUS = (
    rf"(?:(?P<status>Successful|Failing|Cancelled|Skipped|Completed|Started|In progress|Queued|Expected"
    rf"|Pending"
    rf"|Waiting|Timed out|Action required)(?:\s(?:in|after) \d\w*+| {_WHEN})?(?: —\x20?{REST})?"
    rf"|\x20?— {REST})"
)
# A browser copies the name twice, the first time as an icon's label.
_CHECK = Wording(
    rf"(?P<name>[^\n]{{1,300}}+)\n(?:(?P=name)(?:\n|(?=.)))?{_STATUS}\n|(?P<bare>[^\n]++)\n(?P=bare)\n"
)
_OLD_CHECK = Wording(rf"(?:@\S+\x20)?(?P<name>[^\n]{{1,300}}?)\x20{_STATUS}\n(?:Required\n)?Details\n")
_LAST_CHROME = ("comment-box", "sign-in-prompt", "footer", "suggestion-notices")


def find_merge_box(tape: Tape, lines: range) -> range | None:
    if marked := tape.marked("merge-box", lines):
        return marked
    first, stop = _opening(tape, lines.start, lines.stop), lines.stop
    if first is None:
        return None
    for line in range(first, stop):
        if (chrome := chrome_at(tape, line, in_prose=True)) and chrome.rule in _LAST_CHROME:
            return range(first, line)
        # A commit's status pop-up, or a comment, has the same words, but the timeline goes on below it.
        if sentence_at(tape, line, needs_time=True) or (
            chrome and chrome.rule in ("edit-error", "update-error")
        ):
            return None
    return range(first, stop)


def _opening(tape: Tape, start: int, stop: int) -> int | None:
    text = tape.text
    low, high = max(tape.offset(start) - 1, 0), tape.offset(stop)
    if (at := max(text.rfind(f"\n{words}\n", low, high) for words in _OPENINGS)) >= 0:
        return tape.line_at(at + 1)
    low = max(low, text.rfind("commented", low, high), text.rfind("\nAll reactions", low, high))
    if not any(words in text[low:high] for words in _OLD_OPENING_WORDS):
        return None
    opening = _OLD_OPENING.regex.search(text, low, high)
    if opening is None or tape.search(_POP_UP_END, tape.line_at(opening.start()), stop):
        return None
    return tape.line_at(opening.start())


def classify_merge_box(tape: Tape, lines: range) -> list[Block]:
    return tape.cover(lines, _entry)


def _entry(tape: Tape, line: int, above: list[Block]) -> Block:
    is_marked = bool(tape.lines[line].region)
    words, role = tape.words[line], tape.lines[line].role
    if words in VERDICTS and (role == "heading" or not is_marked):
        return tape.span("check", VERDICTS[words], line, line + 1)
    if group := tape.match(_GROUP, line):
        return tape.block("chrome", "check-group", group)
    if summary := tape.match(_SUMMARY, line):
        return tape.block("check", "check-summary", summary)
    if (role == "name" or not is_marked) and (check := tape.match(_CHECK, line) or _old_check(tape, line)):
        return tape.block("check", "merge-box-check", check)
    if role == "name":
        return tape.span("check", "merge-box-check", line, line + 1)
    return tape.span("chrome", "merge-box", line, line + 1)


def _old_check(tape: Tape, line: int) -> re.Match[str] | None:
    """Until 2025 a check was one line, with a link below it."""
    return tape.match(_OLD_CHECK, line) if "Details" in tape.words[line + 1 : line + 3] else None
