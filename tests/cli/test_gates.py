import json

import pytest

from prscrape.batch import Failed, Skipped
from prscrape.model import Actor, Label, Owner, Page, PullRequest, Repository, Source

REPOSITORY = Repository("o/r")
LABELLED = PullRequest(number=1, state="OPEN", repository=REPOSITORY, labels=[Label("bug")])
LABELS_UNSEEN = PullRequest(number=1, state="OPEN", repository=REPOSITORY, page=Page(missing=["labels"]))
STATE_UNSEEN = PullRequest(number=2, page=Page(missing=["state"]))
BROKEN = Failed(Source("bad.txt"), "it is empty")


def test_an_unmet_requirement_still_prints_the_record(given):
    result = given([LABELS_UNSEEN], "pr.txt", "--require", "number,labels.name")
    assert (result.exit_code, json.loads(result.stdout)["number"]) == (3, 1)
    assert result.stderr == "prscrape: pr.txt (#1): --require is not met: labels is not shown\n"


@pytest.mark.parametrize(
    ("expression", "code"),
    [
        ("true", 0),
        ("0", 0),
        ('""', 0),
        ("[]", 0),
        ("false, true", 0),
        ("false", 4),
        ("null", 4),
        ("empty", 4),
    ],
)
def test_exit_status(given, expression, code):
    assert given([LABELLED], "-e", "-q", expression).exit_code == code
    assert given([LABELLED], "-q", expression).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["-q", 'all(.labels[]; .name != "wip")'], 3),
        (["-q", '.state == "OPEN"'], 0),
        (["-q", 'select(.state == "OPEN")'], 0),
        (["-q", 'tojson | contains("wip") | not'], 3),
        (["-q", "tojson", "--fields", "state"], 0),
        (["-q", ".isDrfat | not"], 2),
        (["-q", ".isDraft | not", "--fields", "state"], 2),
    ],
)
def test_exit_status_requires_what_the_filter_reads(given, arguments, code):
    assert given([LABELS_UNSEEN], "view", "-e", *arguments).exit_code == code


@pytest.mark.parametrize("outcomes", [[], [LABELS_UNSEEN], [LABELLED, STATE_UNSEEN]])
def test_exit_status_makes_a_list_a_gate(given, outcomes):
    assert given(outcomes, "list", "-s", "open", "-e", "-q", "all(.labels != [1])").exit_code == 3


@pytest.mark.parametrize(
    ("expression", "code"), [(".number == 2", 4), ("select(.number == 1)", 0), ("empty", 4)]
)
def test_under_jsonl_a_later_record_does_not_hide_a_failure(given, expression, code):
    assert given([LABELLED, STATE_UNSEEN], "list", "-f", "jsonl", "-e", "-q", expression).exit_code == code


@pytest.mark.parametrize(
    ("outcomes", "code"), [([BROKEN, LABELS_UNSEEN], 1), ([LABELS_UNSEEN], 3), ([LABELLED], 4)]
)
def test_the_lowest_exit_code_wins(given, outcomes, code):
    assert given(outcomes, "list", "--require", "labels", "-e", "-q", "false").exit_code == code


@pytest.mark.parametrize("outcomes", [[], [Skipped(Source("crawl.jsonl", 1), "an issue")]])
def test_no_page_at_all_meets_no_requirement(given, outcomes):
    assert given(outcomes, "list", "--require", "labels").exit_code == 3
    result = given(outcomes, "list")
    assert (result.exit_code, result.stdout) == (0, "[]\n")


def test_a_record_known_not_to_match_is_not_checked(given):
    result = given([LABELS_UNSEEN], "list", "-s", "merged", "--require", "labels")
    assert (result.exit_code, result.stdout, result.stderr) == (0, "[]\n", "")


def test_a_record_that_may_match_is_counted_and_fails_a_gate(given):
    result = given([LABELLED, STATE_UNSEEN], "list", "-s", "open", "-q", ".[].number")
    assert (result.exit_code, result.stdout) == (0, "1\n")
    assert result.stderr == "prscrape: 1 left out because the page does not show state\n"
    assert given([LABELLED, STATE_UNSEEN], "list", "-s", "open", "--require", "labels").exit_code == 3


def test_filters_and_requirements_come_after_the_merge(given):
    result = given(
        [LABELLED, LABELS_UNSEEN], "list", "--merge", "-l", "bug", "--require", "labels", "-q", "length"
    )
    assert (result.exit_code, result.stdout) == (0, "1\n")


def test_a_merge_conflict_is_reported(given):
    closed = PullRequest(number=1, state="CLOSED", repository=REPOSITORY, page=Page(missing=["labels"]))
    assert "warning: state is OPEN, then CLOSED" in given([LABELLED, closed], "list", "--merge").stderr


def test_leaving_things_out_does_not_make_a_list_whole(given):
    pr = PullRequest(page=Page(partial=["reviewThreads"]))
    assert given([pr], "--unresolved", "--no-bots", "--require", "reviewThreads").exit_code == 3


def test_a_bad_input_does_not_cost_the_others(given):
    result = given([LABELLED, BROKEN, STATE_UNSEEN], "list")
    assert (result.exit_code, [pr["number"] for pr in json.loads(result.stdout)]) == (1, [1, 2])
    assert result.stderr == "prscrape: bad.txt: it is empty\nprscrape: 2 parsed, 0 skipped, 1 failed\n"


def test_halt_error_fails_the_gate(given):
    result = given([LABELLED], "view", "-e", "-q", 'true, ("blocked" | halt_error(1))')
    assert (result.exit_code, result.stderr) == (2, "prscrape: --jq: blocked\n")


MINE = PullRequest(
    number=3,
    url="https://git.example.com/o/r/pull/3",
    repository=REPOSITORY,
    is_draft=True,
    author=Actor("Copilot", is_bot=True),
    assignees=[Actor("Ana")],
    head_ref_name="fix",
    head_repository_owner=Owner("ana"),
)


@pytest.mark.parametrize(
    "option",
    [
        *("-d", "-H fix", "-H ana:fix", "-a ana", "-R git.example.com/o/r", "-R https://git.example.com/O/R"),
        *("-A copilot-pull-request-reviewer", "-A app/copilot-swe-agent", "-A @copilot"),
    ],
)
def test_the_filters_of_gh(given, option):
    other = PullRequest(1, 4, url="https://github.com/o/r/pull/4", repository=REPOSITORY, is_draft=False)
    assert given([other, MINE], "list", *option.split(), "-q", ".[].number").stdout == "3\n"


def test_the_limit_counts_what_is_kept_and_reads_no_further(given):
    result = given([STATE_UNSEEN, LABELLED, BROKEN], "list", "-s", "open", "-L", "1", "-q", ".[].number")
    assert (result.exit_code, result.stdout) == (0, "1\n")
    assert "1 left out" in result.stderr


def test_view_joins_the_dumps_of_one_pull_request_only(given):
    no_repository = PullRequest(number=1, page=Page(missing=["labels", "repository", "state"]))
    assert given([LABELLED, no_repository], "--merge", "a", "b", "-q", ".labels[].name").stdout == "bug\n"
    result = given([LABELLED, STATE_UNSEEN], "--merge", "a", "b")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "not known to be of one pull request" in result.stderr


def test_a_bad_dump_among_those_to_join_fails_the_run(given):
    result = given([LABELLED, BROKEN], "--merge", "a", "b", "-q", ".number")
    assert (result.exit_code, result.stdout) == (1, "1\n")


@pytest.mark.parametrize(("partial", "code"), [([], 0), (["number", "labels"], 3)])
def test_the_rows_of_a_list_that_breaks_off_cannot_be_counted(given, partial, code):
    last = PullRequest(number=2, page=Page(tab="list", partial=partial))
    assert given([LABELLED, last], "list", "-e", "-q", "length < 3").exit_code == code
