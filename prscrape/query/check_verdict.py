"""The checks in the terms of `gh pr checks`, and whether the page shows enough for a verdict."""

from collections.abc import Iterator
from typing import Literal

from prscrape.model import Check, PullRequest, Record
from prscrape.query.gaps import is_whole

Bucket = Literal["pass", "fail", "cancel", "pending", "skipping"]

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
# What must be among the checks, if the page sums them up so.
_BEARS_OUT = {"FAILURE": {"fail", "cancel"}, "PENDING": {"fail", "cancel", "pending"}}


class CheckRow(Record):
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


def check_rows(pr: PullRequest, *, required: bool) -> list[CheckRow]:
    return [_row(check) for check in pr.status_check_rollup if check.is_required or not required]


def _row(check: Check) -> CheckRow:
    state = check.conclusion or (None if check.status == "COMPLETED" else check.status)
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


def doubts_about_checks(pr: PullRequest, *, required: bool) -> Iterator[str]:
    """Why the rows give no verdict, in words. Nothing if they do."""
    everything, rows = check_rows(pr, required=False), check_rows(pr, required=required)
    is_all = is_whole(pr.page, "statusCheckRollup")
    if not everything:
        yield (
            "there are no checks"
            if is_all
            else "the page does not show the checks; save the Checks tab as HTML"
        )
        return
    if unknown := sum(row.bucket is None for row in rows):
        advice = "" if pr.page.format == "html" else ", as icons are lost in text; save the page as HTML"
        yield f"the page does not show the result of {unknown} of {len(rows)} checks{advice}"
    elif not is_all:
        yield "the page does not show every check with its result; save the Checks tab as HTML"
    elif (needed := _BEARS_OUT.get(pr.checks_state or "")) and not needed & {r.bucket for r in everything}:
        yield f"the page sums the checks up as {pr.checks_state}, but does not show a check that is"
    elif pr.page.format == "text" and _would_pass(rows) and not any(row.link for row in everything):
        yield "plain text cannot vouch for a pass, as a comment can imitate the checks; save the page as HTML"
    if required and any(row.is_required is None for row in everything):
        yield "the page does not show which checks are required; the Conversation tab's merge box does"
    elif required and not rows:
        yield "no check is required"


def _would_pass(rows: list[CheckRow]) -> bool:
    return all(row.bucket in ("pass", "skipping") for row in rows)
