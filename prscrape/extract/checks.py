"""Checks, from the Checks tab or the merge box, and the merge box's verdicts."""

import msgspec

from prscrape.classify import ClassifiedPage
from prscrape.classify.blocks import Block
from prscrape.classify.facts import CheckResult, CheckRow, ChecksPassed, MergeVerdict
from prscrape.classify.rules import EventType, Rule
from prscrape.extract.links import Links
from prscrape.extract.notes import Notes
from prscrape.model import Check, ChecksState, CheckStatus, Conclusion, Mergeable, ReviewDecision

# By a word in an icon's label, a check's status line, or the heading of its group.
_RESULTS: tuple[tuple[tuple[str, ...], CheckStatus, Conclusion | None], ...] = (
    (("succe", "passed"), "COMPLETED", "SUCCESS"),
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
    (("pending", "expected"), "PENDING", None),
)
_TRIGGERS = (
    "pull_request", "pull_request_target", "pull_request_review", "pull_request_review_comment", "push",
    "dynamic", "merge_group", "workflow_dispatch", "workflow_run", "schedule", "issue_comment", "create",
)  # fmt: skip


class Checks(msgspec.Struct, frozen=True):
    rows: list[Check]
    state: ChecksState | None
    review_decision: ReviewDecision | None
    mergeable: Mergeable | None
    notes: Notes


def read_checks(page: ClassifiedPage, links: Links, counter: int | None) -> Checks:
    is_tab = page.tab == "checks"
    rows, notes = _on_tab(page, links, counter) if is_tab else (_in_merge_box(page, links), Notes())
    if is_tab and counter == 0 and not rows:
        notes.shown.append("statusCheckRollup")
    elif is_tab or rows:
        is_whole = len(rows) >= max(counter or 0, _stated_total(page), 1)
        if not is_whole or not all(check.name and check.status for check in rows):
            notes.doubt("statusCheckRollup")
    verdicts = page.facts(Rule.MERGE_VERDICT, MergeVerdict)
    if page.events(EventType.MERGED) and ChecksPassed(are_all=True) in page.facts(
        Rule.MERGE_DETAILS, ChecksPassed
    ):
        verdicts.append(MergeVerdict(checks_state="SUCCESS"))
    return Checks(
        rows,
        next((verdict.checks_state for verdict in verdicts if verdict.checks_state), None),
        next((verdict.review_decision for verdict in verdicts if verdict.review_decision), None),
        next((verdict.mergeable for verdict in verdicts if verdict.mergeable), None),
        notes,
    )


def _stated_total(page: ClassifiedPage) -> int:
    """How many checks a merge box says there are. It may show them folded."""
    summary = page.first(Rule.CHECK_SUMMARY)
    return sum(int(word[:9]) for word in summary.text.split() if word.isdecimal()) if summary else 0


def _result(*wordings: str | None) -> tuple[CheckStatus | None, Conclusion | None]:
    for wording in filter(None, wordings):
        for words, status, conclusion in _RESULTS:
            if any(word in wording.lower() for word in words):
                return status, conclusion
    return None, None


def _in_merge_box(page: ClassifiedPage, links: Links) -> list[Check]:
    checks: list[Check] = []
    group = None
    for block in page.all(Rule.CHECK_GROUP, Rule.MERGE_BOX_CHECK):
        match block.fact:
            case CheckResult(result):
                group = result
            case CheckRow(name, result):
                url = links.absolute(block.first_line.href)
                checks.append(Check(*_name_and_workflow(name), *_result(result, group), url))
    return checks


def _name_and_workflow(text: str) -> tuple[str, str | None]:
    """`CI / build (pull_request)` is the job `build` of the workflow `CI`."""
    job, _, trigger = text.removesuffix(")").rpartition(" (")
    workflow, slash, name = job.partition(" / ")
    return (name, workflow) if slash and trigger in _TRIGGERS else (text, None)


def _on_tab(page: ClassifiedPage, links: Links, counter: int | None) -> tuple[list[Check], Notes]:
    checks: list[Check] = []
    certain: list[Check] = []
    workflow, result, previous = None, None, None
    for block in page.blocks:
        if block.rule is Rule.CHECK_SUITE:
            workflow = _workflow(page, block)
        elif block.rule is Rule.CHECK_RESULT:
            result = block.fact_as(CheckResult).result
        elif block.rule is Rule.CHECK_NAME:
            line = block.first_line
            checks.append(Check(block.text, workflow, *_result(result), links.absolute(line.href)))
            if line.role or line.href or result or previous is not Rule.CHECK_NAME:
                certain.append(checks[-1])
            result = None
        elif block.rule is Rule.LOG_PANE:
            pane = block.fact_as(CheckRow)
            selected = [check for check in checks if check.name == pane.name]
            if len(selected) == 1 and selected[0].status is None:
                selected[0].status, selected[0].conclusion = _result(pane.result)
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


def _workflow(page: ClassifiedPage, suite: Block) -> str | None:
    """A workflow's heading has its trigger. An app's has none."""
    name, trigger, _ = suite.text.partition(" on: ")
    return name if trigger or page.text.words_at(suite.stop).startswith("on: ") else None
