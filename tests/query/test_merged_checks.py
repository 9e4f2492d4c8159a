"""Checks belong to one commit, and each tab shows only some kinds of them."""

import pytest
from msgspec.structs import replace
from test_merge import dump, joined

from prscrape.model import Check, Commit
from prscrape.query.check_verdict import judge_checks

FIRST, HEAD, AMENDED = "1111111", "2222222", "3333333"
PASSED = Check("build", "CI", "COMPLETED", "SUCCESS", event="pull_request")
FAILED = replace(PASSED, conclusion="FAILURE")
FAILED_STATUS = Check("cover", None, "COMPLETED", "FAILURE", "https://ci.example.org/1")


def checks_tab(commit, *checks, commit_count=2, **shown):
    shown |= {"status_check_rollup": list(checks), "commits": [Commit(commit)], "commit_count": commit_count}
    pr = dump("checks", ["statusCheckRollup", "commits"], "html", **shown)
    return replace(pr, page=replace(pr.page, checks_commit=commit, has_all_check_runs=True))


def conversation(*in_merge_box, **shown):
    shown |= {"status_check_rollup": list(in_merge_box)} if in_merge_box else {}
    pr = dump(
        format="html", head_ref_oid=HEAD, commits=[Commit(FIRST), Commit(HEAD)], commit_count=2, **shown
    )
    rest = {"checks_commit": HEAD, "has_all_check_runs": True} if in_merge_box else {}
    return replace(pr, page=replace(pr.page, **rest))


def at_the_merge(*checks):
    shown = {"state": "MERGED", "head_ref_oid": HEAD, "status_check_rollup": list(checks)}
    return dump(partial=["statusCheckRollup"], format="html", **shown)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("dumps", "verdict", "without_statuses"),
    [
        ((conversation(), checks_tab(HEAD, PASSED)), "unknown", "pass"),
        ((conversation(), checks_tab(FIRST, PASSED)), "unknown", "unknown"),
        ((conversation(), checks_tab(AMENDED, PASSED)), "unknown", "unknown"),
        ((conversation(FAILED), checks_tab(FIRST, PASSED)), "fail", "fail"),
        ((conversation(PASSED), checks_tab(HEAD, PASSED)), "pass", "pass"),
        ((conversation(PASSED, FAILED_STATUS), checks_tab(HEAD, PASSED)), "fail", "pass"),
        ((conversation(PASSED), checks_tab(HEAD, replace(FAILED, event="push"), PASSED)), "fail", "fail"),
        ((at_the_merge(PASSED), checks_tab(HEAD, FAILED)), "fail", "fail"),
        ((at_the_merge(PASSED), checks_tab(HEAD, PASSED)), "unknown", "pass"),
        ((at_the_merge(PASSED, FAILED_STATUS), checks_tab(HEAD, PASSED)), "fail", "pass"),
        ((checks_tab(HEAD, FAILED), checks_tab(AMENDED, PASSED)), "unknown", "unknown"),
    ],
)
def test_two_dumps_in_either_order(dumps, verdict, without_statuses, order):
    pr = joined(*dumps[::order])
    assert (judge_checks(pr).result, judge_checks(pr, no_statuses=True).result) == (verdict, without_statuses)


@pytest.mark.parametrize(
    ("earlier", "later", "verdict"),
    [
        (checks_tab(HEAD, FAILED), checks_tab(HEAD, PASSED), "pass"),
        (checks_tab(HEAD, FAILED, replace(FAILED, name="gone")), checks_tab(HEAD, PASSED), "pass"),
        (checks_tab(HEAD, FAILED), checks_tab(AMENDED, PASSED, commit_count=3), "pass"),
        (conversation(), checks_tab(HEAD, PASSED, commit_count=3), "unknown"),
        (checks_tab(HEAD, PASSED, check_count=1), conversation(check_count=2), "unknown"),
    ],
)
def test_the_later_dump_is_the_newer(earlier, later, verdict):
    assert judge_checks(joined(earlier, later), no_statuses=True).result == verdict


@pytest.mark.parametrize(("head", "verdict"), [(HEAD, "pass"), (AMENDED, "unknown")])
def test_a_merge_box_that_names_no_commit_is_not_of_a_head_that_its_page_lacks(head, verdict):
    """Hidden items leave a conversation with fewer commits than its counter, and so with no head."""
    shown = {"status_check_rollup": [PASSED], "commits": [Commit(HEAD)], "commit_count": 2}
    earlier = dump(partial=["commits"], format="html", **shown)
    later = dump("commits", format="html", head_ref_oid=head, commits=[Commit(FIRST), Commit(head)])
    assert judge_checks(joined(earlier, later)).result == verdict
