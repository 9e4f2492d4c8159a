"""Classifies the merge box below the timeline, with its verdicts on reviews, checks and conflicts."""

from functools import partial

from prscrape.classify.blocks import Block
from prscrape.classify.captures import Captures
from prscrape.classify.facts import CheckResult, CheckRow, MergeVerdict, Sentence
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.chrome import chrome_at
from prscrape.classify.phrases.lookup import FixedPhrases, Index
from prscrape.classify.phrases.sentences import sentence_at
from prscrape.classify.rules import Rule
from prscrape.classify.wording import REST, Wording

VERDICTS = FixedPhrases({
    "All checks have passed": MergeVerdict(checks_state="SUCCESS"),
    "All checks have failed": MergeVerdict(checks_state="FAILURE"),
    "Some checks were not successful": MergeVerdict(checks_state="FAILURE"),
    "Some checks haven’t completed yet": MergeVerdict(checks_state="PENDING"),
    "Some checks haven't completed yet": MergeVerdict(checks_state="PENDING"),
    "Changes approved": MergeVerdict(review_decision="APPROVED"),
    "Changes requested": MergeVerdict(review_decision="CHANGES_REQUESTED"),
    "Review required": MergeVerdict(review_decision="REVIEW_REQUIRED"),
    "Code owner review required": MergeVerdict(review_decision="REVIEW_REQUIRED"),
    "No conflicts with base branch": MergeVerdict(mergeable="MERGEABLE"),
    "This branch has no conflicts with the base branch": MergeVerdict(mergeable="MERGEABLE"),
    "This branch has conflicts that must be resolved": MergeVerdict(mergeable="CONFLICTING"),
    "Pull request successfully merged and closed": MergeVerdict(state="MERGED"),
    "Closed with unmerged commits": MergeVerdict(state="CLOSED"),
    "This pull request is still a work in progress": MergeVerdict(is_draft=True),
})  # fmt: skip
_HEADINGS = ("Merge info", "Merge state")
_HEADING = Wording(rf"(?:{'|'.join(_HEADINGS)})[\nA-Z]")  # `get_text()` glues the next words to it
_COUNTS = r"[^\n]{1,30}\n\d+[^\n]{1,80}checks?\n"
_REVIEWS = r"\n(?:At least \d|\d+ [^\n]{0,30}review)"
# Until 2025 the box had no heading, and began with one of these wordings. The values are examples.
OPENINGS = {
    "Add more commits by pushing to": "Add more commits by pushing to the trim branch on ada/shelf.",
    rf"All checks{_COUNTS}": "All checks have passed\n3 successful checks",
    rf"Some checks{_COUNTS}": "Some checks were not successful\n1 failing and 2 successful checks",
    r"This branch has (?:no )?conflicts[^\n]{1,40}\n(?:Merging|Only those|Use the|Rebase)":
        "This branch has no conflicts with the base branch\nMerging can be performed automatically.",
    rf"Review required{_REVIEWS}": "Review required\nAt least 1 approving review is required",
    rf"Changes (?:approved|requested){_REVIEWS}": "Changes approved\n1 approving review",
    r"\d+ workflows? awaiting approval\n": "2 workflows awaiting approval",
    r"This pull request is still a work in progress\nDraft":
        "This pull request is still a work in progress\nDraft pull requests cannot be merged.",
    r"Merging is blocked\n(?:The base branch|Merging can be)":
        "Merging is blocked\nThe base branch restricts merging to authorized users.",
    r"Pull request closed\n(?:If you wish|This pull request is closed)":
        "Pull request closed\nIf you wish, you can delete this fork.",
    **{
        rf"{words}\n": words
        for words in (
            "Require approval from specific reviewers before merging",
            "Continuous integration has not been set up",
            "This branch is out-of-date with the base branch", "Pull request successfully merged and closed",
            "Closed with unmerged commits",
        )
    },
}  # fmt: skip
_OPENINGS = Index(OPENINGS.items())
_POP_UP_END = Wording(r"\nDetails\n[0-9a-f]{7}\n")
_GROUP = Wording(
    r"(?P<result>failing|skipped|neutral|successful|in progress|pending|queued|expected|cancelled|all)"
    r" checks?\n"
)
_SUMMARY = Wording(r"(?:\d+\x20[a-z\x20]{1,27}?,?\x20(?:and\x20)?)+checks?\n")
# The Overview's card, and below it how many checks there are of each kind.
_TALLY = Wording(r"(?P<count>\d{1,9}) of (?P<total>\d{1,9}) checks? successful[^\n]*+\n(?=(?P<text>[^\n]*+))")
_UNFINISHED = ("pending", "in progress", "queued", "expected", "waiting")
_HIDDEN_DATE = r"\n[A-Z][a-z]{2}\x20\d\d?,\x20\d{4}"
_WHEN = rf"(?:\x03|now|[^\n—]{{1,20}}?(?:ago|day|\d))(?:{_HIDDEN_DATE})?"
_DURATION = r"\s(?:in|after) \d\w*+(?:\x20\d++[ms])*+"
_STATUS = (
    r"(?:(?P<result>(?:Successful|Failing|Cancelled|Skipped|Completed|Started|In progress|Queued|Expected"
    rf"|Pending|Waiting|Timed out|Action required)(?:{_DURATION})?)(?: (?P<time>{_WHEN}))?"
    rf"|(?=\x20?—))(?: —\x20?\n??(?P<text>{REST}))?"
)
_REQUIRED = r"(?P<required>Required\n)?"
# A browser copies the name twice, the first time as an icon's label. A converter may add a bullet.
_CHECK = Wording(
    rf"(?:[*•]\x20)?+(?P<name>[^\n]{{1,300}}+)\n"
    rf"(?:(?:(?P=name)(?:\n|(?=.)))?{_STATUS}\n|(?P=name)\n){_REQUIRED}"
)
_OLD_CHECK = Wording(rf"(?:@\S+\x20)?(?P<name>[^\n]{{1,300}}?)\x20{_STATUS}\n{_REQUIRED}Details\n")
_OF_COMMENTS = ("item", "thread", "body")
_LAST_CHROME = (Rule.COMMENT_BOX, Rule.SIGN_IN_PROMPT, Rule.FOOTER, Rule.SUGGESTION_NOTICES)


def find_merge_box(page: PageText, lines: range) -> range | None:
    """Return the merge box's lines, found by markup or else by the words that open it."""
    if marked := page.marked("merge-box", lines):
        # The Overview's checks and its card are marked one by one. No comment is part of either.
        written = (at for at in marked if page.lines[at].role in _OF_COMMENTS and not page.lines[at].region)
        start = marked.start
        while start > lines.start and (page.match(_GROUP, start - 1) or page.match(_SUMMARY, start - 1)):
            start -= 1
        return range(start, next(written, marked.stop))
    first, stop = _first_line_of_box(page, lines.start, lines.stop), lines.stop
    if first is None:
        return None
    for line in range(first, stop):
        if (chrome := chrome_at(page, line, in_prose=True)) and chrome.rule in _LAST_CHROME:
            return range(first, line)
        # A commit's status pop-up, or a comment, has the same words, but the timeline goes on below it.
        if _starts_an_item(page, line) or (chrome and chrome.rule in (Rule.EDIT_ERROR, Rule.UPDATE_ERROR)):
            return None
    return range(first, stop)


def _starts_an_item(page: PageText, line: int) -> bool:
    """Decide whether a timeline item starts at a line.

    A review without a time is none, because the box lists its reviewers that way: `bo requested changes`.
    """
    block = sentence_at(page, line, needs_time=True)
    return block is not None and (block.rule is not Rule.REVIEW or bool(block.fact_as(Sentence).time.when))


def _first_line_of_box(page: PageText, start: int, stop: int) -> int | None:
    """Return the line of the box's heading, or of the words that opened it before it had one."""
    text = page.text
    low, high = max(page.offset(start) - 1, 0), page.offset(stop)
    at = max(text.rfind(f"\n{words}", low, high) for words in _HEADINGS)
    if at >= 0 and _HEADING.regex.match(text, at + 1):
        return page.line_at(at + 1)
    low = max(low, text.rfind("commented", low, high), text.rfind("\nAll reactions", low, high))
    for line in range(page.line_from(low), stop):
        opening = _OPENINGS.match(text, page.starts[line])
        if opening and opening[0].end() <= high:
            return None if page.search(_POP_UP_END, line, stop) else line
    return None


def classify_merge_box(page: PageText, lines: range) -> list[Block]:
    """Return blocks that cover the merge box.

    An article extractor moves the description to the very end, so in its output unknown lines are kept as
    unattributed text.
    """
    is_box_marked = page.marked("merge-box", lines) is not None
    blocks = page.cover(lines, partial(_block_at, is_box_marked=is_box_marked))
    is_extracted = lines.stop == len(page) and "There was a problem hiding this comment." in page.text
    if not is_extracted or is_box_marked:
        return blocks
    return [block.as_rule(Rule.UNATTRIBUTED) if block.rule is Rule.MERGE_BOX else block for block in blocks]


def _block_at(page: PageText, line: int, above: list[Block], *, is_box_marked: bool) -> Block:
    """Classify one line of the box as a verdict, a group's heading, a summary, a check or chrome."""
    is_marked = bool(page.lines[line].region)
    role = page.lines[line].role
    if role == "check":
        return page.block(Rule.MERGE_BOX_CHECK, line)
    if (role == "heading" or not is_marked) and (verdict := VERDICTS.at(page.words, line)):
        return page.block(Rule.MERGE_VERDICT, line, verdict[1], verdict[0])
    if role == "heading" and (tally := page.match(_TALLY, line)):
        return tally.block(Rule.MERGE_VERDICT, _verdict_of_tally(tally))
    if group := page.match(_GROUP, line):
        return group.block(Rule.CHECK_GROUP, CheckResult(group.text("result") or ""))
    if summary := page.match(_SUMMARY, line):
        return summary.block(Rule.CHECK_SUMMARY)
    if not is_marked and is_box_marked:  # between two marked parts
        return page.block(Rule.NOTICE, line)
    may_be_a_name = role == "name" or not (is_marked or role == "verbatim")
    if may_be_a_name and (check := page.match(_CHECK, line) or _old_check(page, line)):
        # Only markup is sure to have kept the badge, so in text its absence says nothing.
        is_required = check.has("required") if is_marked or check.has("required") else None
        row = CheckRow(
            check.text("name") or "", check.text("result"), check.text("text"), is_required, check.moment()
        )
        return check.block(Rule.MERGE_BOX_CHECK, row)
    if role == "name":
        return page.block(Rule.MERGE_BOX_CHECK, line, fact=CheckRow(page.lines[line].text, None))
    return page.block(Rule.MERGE_BOX, line)


def _verdict_of_tally(tally: Captures) -> MergeVerdict:
    """Derive the state of the checks from Overview's `2 of 3 checks successful` and the line below."""
    kinds = tally.text("text") or ""
    if "fail" in kinds:
        return MergeVerdict(checks_state="FAILURE")
    if tally.number("count") == tally.number("total") != 0:
        return MergeVerdict(checks_state="SUCCESS")
    return MergeVerdict(checks_state="PENDING" if any(word in kinds for word in _UNFINISHED) else None)


def _old_check(page: PageText, line: int) -> Captures | None:
    """Match a check as it was shown until 2025: one line, with a `Details` link below it."""
    return page.match(_OLD_CHECK, line) if "Details" in page.words[line + 1 : line + 3] else None
