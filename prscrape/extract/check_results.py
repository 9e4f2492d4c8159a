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

# The status and conclusion that a word means in an icon's label, a status line or a group's heading.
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
# The starts of GitHub's own status lines. Any other status line is the check's own description.
_STATUS_WORDS = (
    "Successful in ", "Failing after ", "Cancelled", "Skipped", "Completed in ", "Started",
    "In progress", "Queued", "Expected", "Pending", "Waiting", "Timed out", "Action required",
)  # fmt: skip
STATES: dict[Icon | None, ChecksState] = {"success": "SUCCESS", "failure": "FAILURE", "pending": "PENDING"}
_PASSES = ("SUCCESS", "SKIPPED", "NEUTRAL")
_SECONDS = {"h": 3600, "m": 60, "s": 1}


class Checks(msgspec.Struct, frozen=True):
    """A page's checks, their overall state, and the merge box's verdicts."""

    rows: list[Check]
    state: ChecksState | None
    review_decision: ReviewDecision | None
    mergeable: Mergeable | None
    commit: str | None  # the commit that the checks ran on
    notes: Notes


def read_checks(page: ClassifiedPage, links: Links, counter: int | None, head: str | None) -> Checks:
    """Read the checks from the Checks tab, the merge box, or the head commit's status pop-up.

    `counter` is the number on the Checks tab, and `head` is the head commit's id.
    """
    if page.tab == "checks":
        return _read_checks_tab(page, links, counter, head)
    rows, notes = _in_merge_box(page, links), Notes()
    verdicts = page.facts(Rule.MERGE_VERDICT, MergeVerdict)
    # A merged pull request has no live checks. Its rows say how things stood at the merge.
    is_merged = bool(page.events(EventType.MERGED))
    are_live = bool(rows) and not is_merged
    is_whole_list = are_live and _is_whole_list(page, rows, max(counter or 0, _stated_total(page)))
    pop_up = None if is_whole_list else page.dump.status_lists.get((head or "")[:7])
    if pop_up:  # it has all that the merge box has, except which checks are required
        rows, are_live = _in_pop_up(pop_up, links), True
        is_whole_list = _is_whole_list(page, rows, pop_up.total or counter or 0)
    if is_whole_list:
        notes.shown.append("statusCheckRollup")

    state = next((verdict.checks_state for verdict in verdicts if verdict.checks_state), None)
    has_failure = any(check.conclusion == "FAILURE" for check in rows)
    if state is None and has_failure and are_live:
        state = "FAILURE"
    by_icon = STATES.get(page.dump.commit_checks.get((head or "")[:7]))
    if pop_up and is_whole_list and by_icon != "FAILURE":  # it was loaded later than the icon was drawn
        state = state or _overall_state(rows)
    state = state or by_icon
    return Checks(
        rows,
        state,
        next((verdict.review_decision for verdict in verdicts if verdict.review_decision), None),
        next((verdict.mergeable for verdict in verdicts if verdict.mergeable), None),
        head if are_live else None,
        notes,
    )


def _read_checks_tab(page: ClassifiedPage, links: Links, counter: int | None, head: str | None) -> Checks:
    """Read the Checks tab, which can show the check runs of any commit.

    The overall state is never SUCCESS: the tab omits commit statuses, and one of those may have failed.
    """
    rows, notes = _rows_on_checks_tab(page, links, counter)
    selected = page.fact(Rule.SELECTED_COMMIT, CommitRow)
    commit = selected.oid if selected else head
    is_of_the_head = (commit or "")[:7] == head[:7] if head else "sha=" not in page.dump.url
    is_as_counted = bool(rows) if counter is None else len(rows) == counter  # which counts the head's runs
    state: ChecksState | None = None
    if is_of_the_head and is_as_counted and _is_whole_list(page, rows, counter or 0):
        notes.shown.append("statusCheckRollup")
        of_the_runs = _overall_state(rows)
        state = None if of_the_runs == "SUCCESS" else of_the_runs
        if state == "PENDING":
            notes.doubt("checksState")
    return Checks(rows, state, None, None, commit, notes)


def _is_whole_list(page: ClassifiedPage, rows: list[Check], total: int) -> bool:
    """Decide whether every check is listed with its result. With no total, the page must not be cut."""
    is_every_row = len(rows) >= total if total else not page.dump.is_cut
    return is_every_row and all(check.name and check.status for check in rows)


def _overall_state(rows: list[Check]) -> ChecksState:
    """Return the overall state that the checks add up to."""
    if any(check.conclusion and check.conclusion not in _PASSES for check in rows):
        return "FAILURE"
    return "SUCCESS" if all(check.conclusion for check in rows) else "PENDING"


def _stated_total(page: ClassifiedPage) -> int:
    """Return how many checks the merge box says there are, even if their rows are folded."""
    summaries = (summary.text.split() for summary in page.all(Rule.CHECK_SUMMARY))  # of all, or of a group
    return max((sum(int(word[:9]) for word in words if word.isdecimal()) for words in summaries), default=0)


def _result(*wordings: str | None) -> tuple[CheckStatus | None, Conclusion | None]:
    """Return the status and conclusion of the first text that has a word of `_RESULTS`."""
    for wording in filter(None, wordings):
        for words, status, conclusion in _RESULTS:
            if any(word in wording.lower() for word in words):
                return status, conclusion
    return None, None


def _in_merge_box(page: ClassifiedPage, links: Links) -> list[Check]:
    """Return the checks that the merge box lists."""
    return [_check(row, group, links.absolute(href)) for row, group, href in _rows_in_merge_box(page)]


def _in_pop_up(pop_up: StatusList, links: Links) -> list[Check]:
    """Return the checks that a commit's status pop-up lists."""
    return [
        _check(_marked_row(line.marks, line), line.marks.icon, links.absolute(line.href))
        for line in pop_up.rows
        if isinstance(line.marks, CheckMarks)
    ]


def stated_results(page: ClassifiedPage) -> dict[tuple[str | None, ...], str]:
    """Return each check's result as worded, such as `Failing after 9s`, by (name, workflow, event)."""
    rows = (row for row, _, _ in _rows_in_merge_box(page))
    return {_name_workflow_and_event(row.name): row.result for row in rows if row.result}


def _rows_in_merge_box(page: ClassifiedPage) -> Iterator[tuple[CheckRow, str | None, str]]:
    """Yield each check in the merge box as (row, result from its icon or group, link)."""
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
    """Read a check's row from its marks, with a status such as `Failing after 1m — 2 tests failed`.

    The result in the status is used only if the icon agrees with it.
    """
    status, _, description = (part.strip() for part in marks.status.partition("—"))
    if status and not status.startswith(_STATUS_WORDS):
        status, description = "", marks.status
    is_at_odds = marks.icon and (marks.icon == "success") != status.startswith("Successful")
    is_at_odds = is_at_odds or (marks.icon in ("failure", "pending") and status.startswith("Skipped"))
    unless_marked = False if line.region == "merge-box" else None  # only the merge box says "Required"
    is_required = marks.is_required or unless_marked
    time = Moment(utc(line.timestamp))
    return CheckRow(marks.name, None if is_at_odds else status, description or None, is_required, time)


def _check(row: CheckRow, group: str | None, url: str | None) -> Check:
    """Build a check from its row. `group` gives the result if the row's words do not."""
    name, workflow, event = _name_workflow_and_event(row.name)
    check = Check(name, workflow, *_result(row.result, group), url, row.description, event, row.is_required)
    _add_result_and_times(check, row)
    return check


def _add_result_and_times(check: Check, row: CheckRow) -> None:
    """Add a row's result and times to a check: `Started 3 minutes ago`, `succeeded 1 hour ago in 32s`."""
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
    """Split a check's full name: `CI / build (push)` is the job `build` of the workflow `CI`."""
    job, _, trigger = text.removesuffix(")").rpartition(" (")
    workflow, slash, name = job.partition(" / ")
    return (name, workflow, trigger) if slash and trigger in _TRIGGERS else (text, None, None)


def _rows_on_checks_tab(page: ClassifiedPage, links: Links, counter: int | None) -> tuple[list[Check], Notes]:
    """Return the check runs that the Checks tab lists. Lines that may be headings go to the notes."""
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
                _add_result_and_times(selected[0], pane)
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
    """Return the workflow and trigger in a suite's heading.

    A workflow has its trigger beside or below its name. An app's heading has none, and gives (None, None).
    """
    name, _, trigger = suite.text.partition(" on: ")
    if (below := page.text.words_at(suite.stop)).startswith("on: "):
        name, trigger = suite.text, below.removeprefix("on: ")
    return (name, trigger.partition(" ")[0]) if trigger else (None, None)
