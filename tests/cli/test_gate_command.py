import json

import pytest
from msgspec.structs import replace

from prscrape.model import (
    Actor,
    Check,
    Comment,
    Commit,
    CommitId,
    CommitTrailer,
    Label,
    Page,
    PullRequest,
    Review,
    ReviewThread,
)

HEAD = "4be1c09aa"
HTML = Page(format="html")
RUN = Check("build", "CI", "COMPLETED", "SUCCESS")
STATUS = Check("cover", None, "COMPLETED", "FAILURE", "https://ci.example.org/1")


def review(login, state="APPROVED", can_push=True, oid=HEAD):
    commit = oid and CommitId(oid[:7])
    return Review(Actor(login), state=state, commit=commit, author_can_push_to_repository=can_push)


READY = PullRequest(
    url="https://github.com/o/r/pull/7",
    state="OPEN",
    is_draft=False,
    head_ref_oid=HEAD,
    labels=[Label("Bug")],
    latest_opinionated_reviews=[review("ana")],
    review_threads=[ReviewThread("a.py", is_resolved=True)],
    commit_count=1,
    commits=[Commit(HEAD, trailers=[CommitTrailer("Signed-off-by", "Bo")])],
    status_check_rollup=[RUN],
    page=HTML,
)
ON_THEIR_TAB = replace(HTML, partial=["statusCheckRollup"], has_all_check_runs=True)


def reviews(*given):
    return {"latest_opinionated_reviews": list(given)}


def test_with_no_condition_four_are_meant(given):
    result = given([READY], "gate")
    assert (result.exit_code, result.stderr) == (0, "")
    assert json.loads(result.stdout) == [
        {"condition": "state", "result": "pass", "detail": "open"},
        {"condition": "approvals", "result": "pass", "detail": "1 of 1 needed, by ana"},
        {"condition": "resolved", "result": "pass", "detail": "no open thread"},
        {"condition": "checks", "result": "pass", "detail": "1 passed, 0 skipped"},
    ]


@pytest.mark.parametrize(
    ("options", "changes", "code"),
    [
        ("--state open", {"is_draft": True}, 4),
        ("--state draft", {"is_draft": True}, 0),
        ("--state open", {"is_draft": None, "page": replace(HTML, missing=["isDraft"])}, 3),
        ("--state closed", {"state": "MERGED"}, 4),
        ("--approvals 2", {}, 4),
        ("--approvals 1", reviews(review("ana", can_push=False)), 4),
        ("--approvals 1", reviews(review("ana", can_push=None)), 3),
        ("--approvals 1", reviews(review("ana"), review("bo", "CHANGES_REQUESTED")), 4),
        ("--approvals 1", reviews(review("ana"), review("bo", "CHANGES_REQUESTED", can_push=None)), 3),
        ("--approvals 1", reviews(review("ana"), review("bo", "CHANGES_REQUESTED", can_push=False)), 0),
        ("--approvals 0", reviews(), 0),
        ("--approvals 0", reviews(review("bo", "CHANGES_REQUESTED")), 4),
        ("--approvals 1", {"page": replace(HTML, partial=["latestOpinionatedReviews"])}, 3),
        ("--approvals 1 --at-head", {}, 0),
        ("--approvals 1 --at-head", reviews(review("ana", oid="77d02af")), 4),
        ("--approvals 1 --at-head", reviews(review("ana", oid=None)), 3),
        ("--approvals 1 --at-head", {"head_ref_oid": None, "page": replace(HTML, missing=["headRefOid"])}, 3),
        ("--state open --at-head", reviews(), 4),
        (
            "--resolved",
            {"review_threads": [ReviewThread("a.py", comments=[Comment()], is_resolved=False)]},
            4,
        ),
        ("--resolved", {"page": replace(HTML, partial=["reviewThreads"])}, 3),
        ("--resolved", {"page": replace(HTML, partial=["reviewThreads.comments"])}, 0),
        ("--checks", {"status_check_rollup": [RUN, Check("e2e", "CI", "QUEUED")]}, 8),
        ("--checks", {"status_check_rollup": [RUN, STATUS]}, 4),
        ("--no-statuses", {"status_check_rollup": [RUN, STATUS], "checks_state": "FAILURE"}, 0),
        ("--no-statuses", {"status_check_rollup": [RUN, replace(STATUS, details_url=None)]}, 4),
        ("--checks", {"page": ON_THEIR_TAB}, 3),
        ("--checks --no-statuses", {"page": ON_THEIR_TAB}, 0),
        ("--checks --no-statuses", {"page": replace(ON_THEIR_TAB, has_all_check_runs=False)}, 3),
        ("--checks --required", {}, 3),
        ("--label bug --no-label wip", {}, 0),
        ("--label bug --label wip", {}, 4),
        ("--no-label BUG", {}, 4),
        ("--no-label wip", {"page": replace(HTML, partial=["labels"])}, 3),
        ("--signed-off", {}, 0),
        ("--signed-off", {"commits": [*READY.commits, Commit("77d02af")]}, 4),
        ("--signed-off", {"page": replace(HTML, partial=["trailers"])}, 3),
    ],
)
def test_each_condition(given, options, changes, code):
    pr = replace(READY, **changes)
    assert given([pr], "gate", *options.split()).exit_code == code
    assert given([pr], "gate", *options.split(), "-q", "length", "--fields", "detail").exit_code == code


@pytest.mark.parametrize("format", ["text", "markdown"])
@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("gate --state open --label bug --signed-off", 0),
        *((f"gate {condition}", 3) for condition in ("--approvals 1", "--resolved", "--checks")),
        *((f"view --require {field}", 3) for field in ("reviews", "timeline", "mergeable", "comments")),
        ("view --require labels,title,reviewThreads.path", 0),
        ("view -e -q .checksState", 3),
        ("checks --no-statuses", 3),
    ],
)
def test_what_a_comment_can_imitate_passes_no_gate(given, format, command, code):
    assert given([replace(READY, page=Page(format=format))], *command.split()).exit_code == code


def test_the_lowest_code_wins_and_each_reason_is_told(given):
    pr = replace(READY, is_draft=True, page=replace(HTML, missing=["labels"]))
    result = given([pr], "gate", "--state", "open", "--no-label", "wip", "--quiet")
    assert result.exit_code == 3
    assert "state: fail: draft, not open" in result.stderr
    assert "no-label: unknown: wip: labels is not shown" in result.stderr


def test_a_terminal_gets_a_line_for_each_condition(given):
    result = given([READY], "gate", "-f", "table", "--approvals", "2", "--label", "[b]\x1b")
    assert result.stdout.splitlines() == [
        "✗ approvals  1 of 2 needed, by ana",
        "✗ label      [b]␛ is not set",
    ]


def test_an_empty_label_is_wrong_usage(given):
    assert given([READY], "gate", "--no-label", "").exit_code == 2
