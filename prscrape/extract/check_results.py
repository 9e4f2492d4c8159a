"""Checks, from the Checks tab or the merge box, and the merge box's verdicts."""

from collections.abc import Iterator
from datetime import datetime, timedelta

import msgspec

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.facts import CheckResult, CheckRow, CommitRow, MergeVerdict
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.values import Moment, utc
from prscrape.extract.links import Links
from prscrape.extract.notes import Notes
from prscrape.model import Check, ChecksState, CheckStatus, Conclusion, Mergeable, ReviewDecision
from prscrape.readers.lines import Line, StatusList
from prscrape.readers.marks import CheckMarks, Icon

# By a word in an icon's label, a check's status line, or the heading of its group.
_RESULTS: tuple[tuple[tuple[str, ...], CheckStatus, Conclusion | None], ...] = (
    (("succe", "passed"), "COMPLETED", "SUCCESS"),
    (("startup", "to start"), "COMPLETED", "STARTUP_FAILURE"),
    (("fail",), "COMPLETED", "FAILURE"),
    (("skipped",), "COMPLETED", "SKIPPED"),
    (("cancel",), "COMPLETED", "CANCELLED"),
    (("neutral",), "COMPLETED", "NEUTRAL"),
    (("timed out",), "COMPLETED", "TIMED_OUT"),
    (("action",), "COMPLETED", "ACTION_REQUIRED"),
    (("stale",), "COMPLETED", "STALE"),
    (("progress", "started", "running"), "IN_PROGRESS", None),
    (("queued",), "QUEUED", None),
    (("waiting",), "WAITING", None),
    (("requested",), "REQUESTED", None),
    (("pending", "expected"), "PENDING", None),
)
_TRIGGERS = (
    "pull_request", "pull_request_target", "pull_request_review", "pull_request_review_comment", "push",
    "dynamic", "merge_group", "workflow_dispatch", "workflow_run", "schedule", "issue_comment", "create",
)  # fmt: skip
# A status that begins so is GitHub's. Any other is the description that the check gave.
_STATUS_WORDS = (
    "Successful in ", "Failing after ", "Cancelled", "Skipped", "Completed in ", "Started",
    "In progress", "Queued", "Expected", "Pending", "Waiting", "Timed out", "Action required",
)  # fmt: skip
STATES: dict[Icon | None, ChecksState] = {"success": "SUCCESS", "failure": "FAILURE", "pending": "PENDING"}
_PASSES = ("SUCCESS", "SKIPPED", "NEUTRAL")
_SECONDS = {"h": 3600, "m": 60, "s": 1}


class Checks(msgspec.Struct, frozen=True):
    rows: list[Check]
    state: ChecksState | None
    review_decision: ReviewDecision | None
    mergeable: Mergeable | None
    commit: str | None  # which the rows are about
    notes: Notes


def read_checks(page: ClassifiedPage, links: Links, counter: int | None, head: str | None) -> Checks:
    if page.tab == "checks":
        return _checks_on_their_tab(page, links, counter, head)
    rows, notes = _in_merge_box(page, links), Notes()
    verdicts = page.facts(Rule.MERGE_VERDICT, MergeVerdict)
    # A merged pull request has no live checks. Its rows say how things stood at the merge.
    is_merged = bool(page.events(EventType.MERGED))
    are_live = bool(rows) and not is_merged
    are_all = are_live and _are_all(page, rows, max(counter or 0, _stated_total(page)))
    pop_up = None if are_all else page.dump.status_lists.get((head or "")[:7])
    if pop_up:  # beside the head commit. It lacks only the merge box's word on which checks are required.
        rows, are_live = _in_pop_up(pop_up, links), True
        are_all = _are_all(page, rows, pop_up.total or counter or 0)
    if are_all:
        notes.shown.append("statusCheckRollup")

    state = next((verdict.checks_state for verdict in verdicts if verdict.checks_state), None)
    has_failure = any(check.conclusion == "FAILURE" for check in rows)
    if state is None and has_failure and are_live:
        state = "FAILURE"
    by_icon = STATES.get(page.dump.commit_checks.get((head or "")[:7]))
    if pop_up and are_all and by_icon != "FAILURE":  # it was loaded later than the icon was drawn
        state = state or _state_of_all(rows)
    state = state or by_icon
    return Checks(
        rows,
        state,
        next((verdict.review_decision for verdict in verdicts if verdict.review_decision), None),
        next((verdict.mergeable for verdict in verdicts if verdict.mergeable), None),
        head if are_live else None,
        notes,
    )


def _checks_on_their_tab(page: ClassifiedPage, links: Links, counter: int | None, head: str | None) -> Checks:
    """The tab can show any commit's check runs. A commit status, which it never shows, may have failed."""
    rows, notes = _on_tab(page, links, counter)
    selected = page.fact(Rule.SELECTED_COMMIT, CommitRow)
    commit = selected.oid if selected else head
    is_of_the_head = (commit or "")[:7] == head[:7] if head else "sha=" not in page.dump.url
    is_as_counted = bool(rows) if counter is None else len(rows) == counter  # which counts the head's runs
    state: ChecksState | None = None
    if is_of_the_head and is_as_counted and _are_all(page, rows, counter or 0):
        notes.shown.append("statusCheckRollup")
        of_the_runs = _state_of_all(rows)
        state = None if of_the_runs == "SUCCESS" else of_the_runs
        if state == "PENDING":
            notes.doubt("checksState")
    return Checks(rows, state, None, None, commit, notes)


def _are_all(page: ClassifiedPage, rows: list[Check], total: int) -> bool:
    """Whether every check is there with its result. With no total, the page must not break off."""
    is_every_row = len(rows) >= total if total else not page.dump.is_cut
    return is_every_row and all(check.name and check.status for check in rows)


def _state_of_all(rows: list[Check]) -> ChecksState:
    if any(check.conclusion and check.conclusion not in _PASSES for check in rows):
        return "FAILURE"
    return "SUCCESS" if all(check.conclusion for check in rows) else "PENDING"


def _stated_total(page: ClassifiedPage) -> int:
    """How many checks a merge box says there are. It may show them folded."""
    summaries = (summary.text.split() for summary in page.all(Rule.CHECK_SUMMARY))  # of all, or of a group
    return max((sum(int(word[:9]) for word in words if word.isdecimal()) for words in summaries), default=0)


def _result(*wordings: str | None) -> tuple[CheckStatus | None, Conclusion | None]:
    for wording in filter(None, wordings):
        for words, status, conclusion in _RESULTS:
            if any(word in wording.lower() for word in words):
                return status, conclusion
    return None, None


def _in_merge_box(page: ClassifiedPage, links: Links) -> list[Check]:
    return [_check(row, group, links.absolute(href)) for row, group, href in _rows_in_merge_box(page)]


def _in_pop_up(pop_up: StatusList, links: Links) -> list[Check]:
    return [
        _check(_marked_row(line.marks, line), line.marks.icon, links.absolute(line.href))
        for line in pop_up.rows
        if isinstance(line.marks, CheckMarks)
    ]


def stated_results(page: ClassifiedPage) -> dict[tuple[str | None, ...], str]:
    """Each check's result in the page's words, such as `Failing after 9s`, by name, workflow and event."""
    rows = (row for row, _, _ in _rows_in_merge_box(page))
    return {_name_workflow_and_event(row.name): row.result for row in rows if row.result}


def _rows_in_merge_box(page: ClassifiedPage) -> Iterator[tuple[CheckRow, str | None, str]]:
    """Each row with its link, and the result that its icon or its group gives it."""
    group = None
    for block in page.all(Rule.CHECK_GROUP, Rule.MERGE_BOX_CHECK):
        line = block.first_line
        match block.fact:
            case CheckResult(result):
                group = result
            case CheckRow() as row:
                yield row, group, line.href
            case None if isinstance(line.marks, CheckMarks):
                yield _marked_row(line.marks, line), line.marks.icon or line.marks.group, line.href


def _marked_row(marks: CheckMarks, line: Line) -> CheckRow:
    """`Failing after 1m — 2 tests failed`. The words count only where the icon agrees with them."""
    status, _, description = (part.strip() for part in marks.status.partition("—"))
    if status and not status.startswith(_STATUS_WORDS):
        status, description = "", marks.status
    is_at_odds = marks.icon and (marks.icon == "success") != status.startswith("Successful")
    is_at_odds = is_at_odds or (marks.icon in ("failure", "pending") and status.startswith("Skipped"))
    is_required = marks.is_required or (False if line.region == "merge-box" else None)
    time = Moment(utc(line.timestamp))
    return CheckRow(marks.name, None if is_at_odds else status, description or None, is_required, time)


def _check(row: CheckRow, group: str | None, url: str | None) -> Check:
    name, workflow, event = _name_workflow_and_event(row.name)
    check = Check(name, workflow, *_result(row.result, group), url, row.description, event, row.is_required)
    _fill_in(check, row)
    return check


def _fill_in(check: Check, row: CheckRow) -> None:
    """From `Started 3 minutes ago`, or `succeeded 3 minutes ago in 32s`."""
    if check.status is None:
        check.status, check.conclusion = _result(row.result)
    time = row.time.at
    if row.result == "Started":
        check.started_at = time
    elif check.status == "COMPLETED":
        check.completed_at = time
        if time and "T" in time and time > "2000" and row.duration and row.duration.endswith("s"):
            seconds = sum(int(part[:-1]) * _SECONDS[part[-1]] for part in row.duration.split())
            check.started_at = utc((datetime.fromisoformat(time) - timedelta(seconds=seconds)).isoformat())


def _name_workflow_and_event(text: str) -> tuple[str, str | None, str | None]:
    """`CI / build (pull_request)` is the job `build` of the workflow `CI`."""
    job, _, trigger = text.removesuffix(")").rpartition(" (")
    workflow, slash, name = job.partition(" / ")
    return (name, workflow, trigger) if slash and trigger in _TRIGGERS else (text, None, None)


def _on_tab(page: ClassifiedPage, links: Links, counter: int | None) -> tuple[list[Check], Notes]:
    checks: list[Check] = []
    certain: list[Check] = []
    workflow = event = result = previous = None
    for block in page.blocks:
        if block.rule is Rule.CHECK_SUITE:
            workflow, event = _workflow_and_event(page, block)
        elif block.rule is Rule.CHECK_RESULT:
            result = block.fact_as(CheckResult).result
        elif block.rule is Rule.CHECK_NAME:
            line = block.first_line
            checks.append(
                Check(block.text, workflow, *_result(result), links.absolute(line.href), event=event)
            )
            if line.role or line.href or result or previous is not Rule.CHECK_NAME:
                certain.append(checks[-1])
            result = None
        elif block.rule is Rule.LOG_PANE:
            pane = block.fact_as(CheckRow)
            selected = [check for check in checks if check.name == pane.name]
            if len(selected) == 1:
                _fill_in(selected[0], pane)
        previous = block.rule
    if result and not checks:
        return [Check(None, None, *_result(result))], Notes()
    # More rows than the tab counts means that some are the headings of apps, and text cannot tell which.
    if len(checks) > (counter or len(checks)) and len(certain) < len(checks):
        sure = {id(check) for check in certain}
        return certain, Notes(
            unattributed=[check.name for check in checks if check.name and id(check) not in sure]
        )
    return checks, Notes()


def _workflow_and_event(page: ClassifiedPage, suite: Block) -> tuple[str | None, str | None]:
    """A workflow's heading has its trigger, beside or below it. An app's has none."""
    name, _, trigger = suite.text.partition(" on: ")
    if (below := page.text.words_at(suite.stop)).startswith("on: "):
        name, trigger = suite.text, below.removeprefix("on: ")
    return (name, trigger.partition(" ")[0]) if trigger else (None, None)
