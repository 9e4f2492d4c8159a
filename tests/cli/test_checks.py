import json
from typing import get_args

import pytest

from prscrape.model import Check, CheckStatus, Conclusion, Page, PullRequest

HTML = Page(format="html")


def check(state, **more):
    status, conclusion = (state, None) if state in get_args(CheckStatus) else (state and "COMPLETED", state)
    return Check("build", "CI", status, conclusion, **more)


def having(*checks, page=HTML, **more):
    return [PullRequest(status_check_rollup=list(checks), page=page, **more)]


VERDICTS = {
    ("pass", 0): ["SUCCESS"],
    ("skipping", 0): ["SKIPPED", "NEUTRAL"],
    ("fail", 4): ["FAILURE", "TIMED_OUT", "ACTION_REQUIRED", "STARTUP_FAILURE"],
    ("cancel", 4): ["CANCELLED"],
    ("pending", 8): ["IN_PROGRESS", "QUEUED", "PENDING", "WAITING", "REQUESTED", "STALE"],
    (None, 3): ["COMPLETED", None],
}


@pytest.mark.parametrize("state", [*get_args(CheckStatus), *get_args(Conclusion), None])
def test_every_state_has_its_bucket_and_exit_code(given, state):
    result = given(having(check("SUCCESS"), check(state)), "checks")
    assert state in VERDICTS[json.loads(result.stdout)[1]["bucket"], result.exit_code]


def test_a_row_has_the_keys_of_gh(given):
    (row,) = json.loads(given(having(check("SUCCESS")), "checks").stdout)
    keys = "name workflow state bucket link description event startedAt completedAt isRequired"
    assert " ".join(row) == keys


@pytest.mark.parametrize(
    ("records", "code", "told"),
    [
        (having(check("FAILURE"), check("QUEUED")), 4, ""),
        (having(check("FAILURE"), check(None)), 3, "the result of 1 of 2 checks"),
        (having(), 3, "there are no checks"),
        (having(page=Page(missing=["statusCheckRollup"])), 3, "does not show the checks"),
        (having(check("SUCCESS"), page=Page(partial=["statusCheckRollup"])), 3, "every check"),
        (having(check("SUCCESS"), checks_state="FAILURE"), 3, "sums the checks up as FAILURE"),
        (having(check("SUCCESS"), page=Page(format="text")), 3, "save the page as HTML"),
    ],
)
def test_the_verdict_holds_under_jq_and_quiet(given, records, code, told):
    result = given(records, "checks", "-q", "length", "--quiet")
    assert (result.exit_code, int(result.stdout)) == (code, len(records[0].status_check_rollup))
    assert told in result.stderr


@pytest.mark.parametrize(("first", "second", "code"), [(1, 0, 0), (1, 1, 4), (1, None, 3), (0, 0, 3)])
def test_required_checks(given, first, second, code):
    checks = check("SUCCESS", is_required=first), check("FAILURE", is_required=second)
    assert given(having(*checks), "checks", "--required").exit_code == code


def test_the_table_puts_failures_first(given):
    times = {"started_at": "2024-05-01T09:30:00Z", "completed_at": "2024-05-01T09:31:05Z"}
    failed = check(
        "TIMED_OUT", event="push", is_required=True, details_url="https://ci.example.com/1", **times
    )
    assert given(having(check("SUCCESS"), failed), "checks", "-f", "table").stdout.splitlines() == [
        "✗ CI / build (push)  timed out · 1m 5s · required",
        "✓ CI / build         success",
        "",
        "✗ CI / build",
        "  https://ci.example.com/1",
        "",
        "1 failed · 1 passed",
    ]
