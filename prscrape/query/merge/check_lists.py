"""Merge the checks of two dumps. Checks belong to one commit, and only the head's are evidence."""

from msgspec.structs import replace

from prscrape.model import PullRequest
from prscrape.parts import CHECKS
from prscrape.query.gaps import is_whole, with_partial, without
from prscrape.query.merge.staleness import is_truncated, tabs_of
from prscrape.query.names import same_commit

_PASSES = ("SUCCESS", "SKIPPED", "NEUTRAL")


def with_checks_of_one_commit(old: PullRequest, new: PullRequest) -> tuple[PullRequest, PullRequest]:
    """Return both records, without any checks that must not be mixed with the other record's."""
    is_old_valid, is_new_valid = _may_have_head_checks(old, new), _are_later_checks_current(old, new)
    old = old if is_old_valid else _with_outdated_checks(old)
    new = new if is_new_valid else _with_outdated_checks(new)
    if not (old.status_check_rollup and new.status_check_rollup):
        return old, new
    if is_old_valid and not is_new_valid:
        return old, without(new, ["statusCheckRollup"])
    is_replaced = tabs_of(old.page) == tabs_of(new.page) and new.page.has_all_check_runs
    if is_replaced or not is_old_valid:
        return _without_checks(old), new
    if new.state == "MERGED" and not new.page.checks_commit:  # such rows only add checks
        known = {(check.workflow_name, check.name) for check in old.status_check_rollup}
        rest = [check for check in new.status_check_rollup if (check.workflow_name, check.name) not in known]
        new = replace(new, status_check_rollup=rest)
    return old, new


def with_evidence_of_checks(merged: PullRequest, old: PullRequest, new: PullRequest) -> PullRequest:
    """Update the merged record with what the two dumps together prove about its checks."""
    is_old_current = "checks" not in tabs_of(new.page) or "statusCheckRollup" in new.page.missing
    has_all_runs = new.page.has_all_check_runs or (old.page.has_all_check_runs and is_old_current)
    partial = merged.page.partial
    # The earlier dump had every commit status, and the later Checks tab has every run.
    if is_whole(old.page, "statusCheckRollup") and new.page.has_all_check_runs and new.page.tab == "checks":
        partial = [path for path in partial if path != "statusCheckRollup"]
    commits = (pr.page.checks_commit for pr in (new, old) if "statusCheckRollup" not in pr.page.missing)
    commit = next(filter(None, commits), None)
    page = replace(merged.page, partial=partial, checks_commit=commit, has_all_check_runs=has_all_runs)
    merged = replace(merged, page=page)
    is_green = all(check.conclusion in _PASSES for check in merged.status_check_rollup)
    if merged.checks_state == "SUCCESS" and not is_green:
        return with_partial(merged, ["checksState"])
    return merged


def _last_commit(pr: PullRequest) -> str | None:
    """Return the head commit, or else the last listed one. A Checks tab lists only the selected commit."""
    if pr.head_ref_oid or tabs_of(pr.page) == {"checks"}:
        return pr.head_ref_oid
    return pr.commits[-1].oid if pr.commits else None


def _may_have_head_checks(pr: PullRequest, other: PullRequest) -> bool:
    """Decide whether the checks of `pr` can be the head commit's, given what the other dump shows."""
    commit = pr.page.checks_commit
    head = _last_commit(other)
    if not head and not pr.head_ref_oid:
        head = other.page.checks_commit
    return not (commit and head) or same_commit(commit, head)


def _are_later_checks_current(old: PullRequest, new: PullRequest) -> bool:
    """Decide whether the later dump's checks count as the head commit's."""
    commit = new.page.checks_commit
    if commit is None or new.head_ref_oid or "checks" not in tabs_of(new.page):
        return True
    if is_truncated(old.page) and not old.head_ref_oid and tabs_of(old.page) != {"checks"}:
        return False  # the part that is lost would have named the head
    if None not in (old.commit_count, new.commit_count) and old.commit_count != new.commit_count:
        return not any(same_commit(commit, earlier.oid) for earlier in old.commits)
    return _may_have_head_checks(new, old)


def _with_outdated_checks(pr: PullRequest) -> PullRequest:
    """Mark a record's checks as partial and drop their summary, as they may not be the head commit's."""
    pr = with_partial(without(pr, ["checksState"]), CHECKS.paths)
    return replace(pr, page=replace(pr.page, has_all_check_runs=False))


def _without_checks(pr: PullRequest) -> PullRequest:
    pr = without(pr, CHECKS.paths)
    return replace(pr, page=replace(pr.page, has_all_check_runs=False))
