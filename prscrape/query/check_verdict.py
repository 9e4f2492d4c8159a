"""The checks in the terms of `gh pr checks`, and whether the page shows enough for a verdict."""

from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from prscrape.model import Check, PullRequest, Record
from prscrape.query.evidence import forgery_risks
from prscrape.query.gaps import is_whole
from prscrape.query.names import host_of

Bucket = Literal["pass", "fail", "cancel", "pending", "skipping"]
Result = Literal["unknown", "fail", "pending", "pass"]  # of several, the first that applies counts

# Any other state is pending, as in gh. That includes STALE: a check that never came to an end.
_BUCKETS: dict[str, Bucket] = {
    "SUCCESS": "pass",
    "FAILURE": "fail",
    "TIMED_OUT": "fail",
    "ACTION_REQUIRED": "fail",
    "STARTUP_FAILURE": "fail",
    "CANCELLED": "cancel",
    "SKIPPED": "skipping",
    "NEUTRAL": "skipping",
}
RESULTS: dict[Bucket | None, Result] = {
    "pass": "pass",
    "skipping": "pass",
    "fail": "fail",
    "cancel": "fail",
    "pending": "pending",
    None: "unknown",
}
# For each `checksState`, the buckets of which at least one must occur among the listed checks.
_BUCKETS_BY_SUMMARY = {"FAILURE": {"fail", "cancel"}, "PENDING": {"fail", "cancel", "pending"}}


class CheckRow(Record):
    """A check, with the keys of `gh pr checks --json` and `isRequired`."""

    name: str | None
    workflow: str | None
    state: str | None
    bucket: Bucket | None
    link: str | None
    description: str | None
    event: str | None
    started_at: str | None
    completed_at: str | None
    is_required: bool | None


class CheckRows(list[CheckRow]):
    """A list of the checks that were judged, with their overall result."""

    result: Result = "unknown"
    doubts: Sequence[str] = ()  # why the result is unknown, in words


def judge_checks(pr: PullRequest, *, required: bool = False, no_statuses: bool = False) -> CheckRows:
    """Return the checks that the options select, with their overall result.

    The result is "unknown" if the page does not show enough, and `doubts` then gives the reasons.
    """
    checks = [check for check in pr.status_check_rollup if not (no_statuses and _is_a_status(pr, check))]
    rows = CheckRows(_row(check) for check in checks if check.is_required or not required)
    results = {RESULTS[row.bucket] for row in rows}
    result: Result = next((each for each in get_args(Result) if each in results), "unknown")
    doubts = list(_reasons_for_no_verdict(pr, rows))
    if required and any(check.is_required is None for check in checks):
        doubts.append(
            "the page does not show which checks are required; the Conversation tab's merge box does"
        )
    elif pr.status_check_rollup and not rows:
        doubts.append("no check is required" if checks else "there are no check runs")
    if result == "pass" and not doubts:
        doubts += _reasons_not_to_pass(pr, no_statuses=no_statuses)
    rows.result = "unknown" if doubts else result
    rows.doubts = doubts
    return rows


def _is_a_status(pr: PullRequest, check: Check) -> bool:
    """Decide whether a check is a commit status rather than a check run.

    A check run links to its page on GitHub, and a commit status to the service that set it.
    """
    host = host_of(pr.url)
    return not check.workflow_name and host is not None and host_of(check.details_url) not in (host, None)


def _row(check: Check) -> CheckRow:
    """Convert a check to the form in which gh prints it."""
    state: str | None = check.conclusion
    if not state and check.status != "COMPLETED":
        state = check.status
    return CheckRow(
        name=check.name,
        workflow=check.workflow_name,
        state=state,
        bucket=_BUCKETS.get(state, "pending") if state else None,
        link=check.details_url,
        description=check.description,
        event=check.event,
        started_at=check.started_at,
        completed_at=check.completed_at,
        is_required=check.is_required,
    )


def _reasons_for_no_verdict(pr: PullRequest, rows: list[CheckRow]) -> Iterator[str]:
    """Yield the reasons why the rows give no verdict at all, not even a failure."""
    has_all_runs = pr.page.has_all_check_runs or is_whole(pr.page, "statusCheckRollup")
    if not pr.status_check_rollup:
        advice = "the page does not show the checks; they are in the HTML of the Checks tab"
        yield "there are no checks" if has_all_runs else advice
    elif unknown := sum(row.bucket is None for row in rows):
        advice = "" if pr.page.format == "html" else ", as icons are lost in text; save the page as HTML"
        yield f"the page does not show the result of {unknown} of {len(rows)} checks{advice}"
    elif not has_all_runs:
        yield "the page does not show every check of the head commit; the Checks tab's HTML has every run"
    elif is_whole(pr.page, "statusCheckRollup") and not _agrees_with_summary(pr):
        yield f"the page sums the checks up as {pr.checks_state}, but does not show a check that is"


def _agrees_with_summary(pr: PullRequest) -> bool:
    """Decide whether the listed checks explain the page's summary, if that is a failure or pending."""
    needed = _BUCKETS_BY_SUMMARY.get(pr.checks_state or "")
    return not needed or any(_row(check).bucket in needed for check in pr.status_check_rollup)


def _reasons_not_to_pass(pr: PullRequest, *, no_statuses: bool) -> list[str]:
    """Return the reasons why checks that all passed still do not prove a pass.

    Any page can prove a failure or a running check. A pass needs the whole list, and one that is not forged.
    """
    if risks := forgery_risks(pr, "statusCheckRollup"):
        return risks
    if no_statuses or is_whole(pr.page, "statusCheckRollup"):
        return []
    return [
        "the check runs passed, but a Checks tab shows no commit statuses; --no-statuses does without them"
    ]
