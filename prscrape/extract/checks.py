"""Checks, from the Checks tab or the merge box, and the merge box's verdicts."""

from typing import get_args

from prscrape.classify.tape import Block
from prscrape.extract.draft import Draft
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


def extract_checks(draft: Draft) -> None:
    record = draft.record
    record.checks_state = next((v for v in get_args(ChecksState) if draft.has(f"checksState={v}")), None)
    record.review_decision = next(
        (v for v in get_args(ReviewDecision) if draft.has(f"reviewDecision={v}")), None
    )
    record.mergeable = next((v for v in get_args(Mergeable) if draft.has(f"mergeable={v}")), None)
    if draft.has("MergedEvent") and any(not block.get("total") for block in draft.blocks("merge-details")):
        record.checks_state = record.checks_state or "SUCCESS"
    checks = record.status_check_rollup = (
        _on_tab(draft) if draft.page.tab == "checks" else _in_merge_box(draft)
    )
    if record.check_count == 0 and draft.page.tab == "checks" and not checks:
        draft.shown.add("statusCheckRollup")
    elif draft.page.tab == "checks" or checks:
        is_whole = len(checks) >= max(record.check_count or 0, _stated_total(draft), 1)
        if not is_whole or not all(check.name and check.status for check in checks):
            draft.doubt("statusCheckRollup")


def _stated_total(draft: Draft) -> int:
    """How many checks a merge box says there are. It may show them folded."""
    summary = draft.first("check-summary")
    return sum(int(word[:9]) for word in summary.text.split() if word.isdecimal()) if summary else 0


def _result(*wordings: str | None) -> tuple[CheckStatus | None, Conclusion | None]:
    for wording in filter(None, wordings):
        for words, status, conclusion in _RESULTS:
            if any(word in wording.lower() for word in words):
                return status, conclusion
    return None, None


def _in_merge_box(draft: Draft) -> list[Check]:
    checks: list[Check] = []
    group = None
    for block in sorted(draft.blocks("check-group") + draft.blocks("merge-box-check"), key=lambda b: b.start):
        if block.rule == "check-group":
            group = block.get("group")
        else:
            name, workflow = _name_and_workflow(block.get("name") or block.lines[0].text)
            result = _result(block.get("status"), group)
            checks.append(Check(name, workflow, *result, draft.absolute(block.lines[0].href)))
    return checks


def _name_and_workflow(text: str) -> tuple[str, str | None]:
    """`CI / build (pull_request)` is the job `build` of the workflow `CI`."""
    job, _, trigger = text.removesuffix(")").rpartition(" (")
    workflow, slash, name = job.partition(" / ")
    return (name, workflow) if slash and trigger in _TRIGGERS else (text, None)


def _on_tab(draft: Draft) -> list[Check]:
    checks: list[Check] = []
    certain: list[Check] = []
    workflow, result, previous = None, None, ""
    for block in draft.page.blocks:
        if block.rule == "check-suite":
            workflow = _workflow(block)
        elif block.rule == "check-result":
            result = block.get("result")
        elif block.rule == "check-name":
            checks.append(Check(block.text, workflow, *_result(result), draft.absolute(block.lines[0].href)))
            if block.lines[0].role or block.lines[0].href or result or previous != "check-name":
                certain.append(checks[-1])
            result = None
        elif block.rule == "log-pane":
            selected = [check for check in checks if check.name == block.get("name")]
            if len(selected) == 1 and selected[0].status is None:
                selected[0].status, selected[0].conclusion = _result(block.get("result"))
        previous = block.rule
    if result and not checks:
        return [Check(None, None, *_result(result))]
    # More rows than the tab counts means that some are the headings of apps, and text cannot tell which.
    if len(checks) > (draft.record.check_count or len(checks)) and len(certain) < len(checks):
        sure = {id(check) for check in certain}
        draft.record.unattributed += [check.name for check in checks if check.name and id(check) not in sure]
        return certain
    return checks


def _workflow(suite: Block) -> str | None:
    """A workflow's heading has its trigger. An app's has none."""
    name, trigger, _ = suite.text.partition(" on: ")
    return name if trigger or suite.tape.text.startswith("on: ", suite.tape.offset(suite.stop)) else None
