"""The conditions of `prscrape gate`. A condition is judged only on evidence, and is unknown without it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from prscrape.model import PullRequest, Record, Review
from prscrape.parts import Path
from prscrape.query.check_verdict import RESULTS, Result, judge_checks
from prscrape.query.evidence import lacking_evidence
from prscrape.query.names import same_commit
from prscrape.query.threads import ThreadFilters, feedback, reasons_not_to_pass

GateState = Literal["open", "draft", "closed", "merged"]
Condition = Literal["state", "approvals", "resolved", "checks", "label", "no-label", "signed-off"]
_Judgement = tuple[Result, str]
_MOST_NAMED = 5


class GateRow(Record):
    """One condition, how it turned out, and why."""

    condition: Condition
    result: Result
    detail: str


class Conditions(NamedTuple):
    """The conditions that a gate tests, with one field for each option of the command."""

    state: GateState | None = None
    approvals: int | None = None
    at_head: bool = False
    resolved: bool = False
    checks: bool = False
    required: bool = False
    no_statuses: bool = False
    labels: Sequence[str] = ()
    no_labels: Sequence[str] = ()
    signed_off: bool = False

    def completed(self) -> "Conditions":
        """Validate the conditions, and return them with the implied ones added.

        With no condition, the defaults apply. `at_head` implies one approval, and `required` or `no_statuses`
        implies `checks`. Raises `ValueError` for an invalid value.
        """
        if "" in (*self.labels, *self.no_labels):  # an unset shell variable must not switch a gate off
            raise ValueError("A label's name cannot be empty")
        if self.state not in (None, *get_args(GateState)) or (self.approvals or 0) < 0:
            raise ValueError("The state is open, draft, closed or merged, and approvals are 0 or more")
        asked = self._replace(at_head=False, required=False, no_statuses=False)
        if asked.approvals is None and not any(asked):
            return self._replace(state="open", approvals=1, resolved=True, checks=True)
        approvals = 1 if self.at_head and self.approvals is None else self.approvals
        return self._replace(approvals=approvals, checks=self.checks or self.required or self.no_statuses)

    def paths(self) -> list[Path]:
        """Return the paths of the fields that the conditions read."""
        asked = self.completed()
        is_read: dict[Path, object] = {
            "state": asked.state,
            "isDraft": asked.state,
            "latestOpinionatedReviews": asked.approvals is not None,
            "headRefOid": asked.at_head or asked.checks,
            "reviewThreads": asked.resolved,
            "statusCheckRollup": asked.checks,
            "labels": asked.labels or asked.no_labels,
            "commits": asked.signed_off,
            "trailers": asked.signed_off,
        }
        return [path for path in is_read if is_read[path]]


def judge(pr: PullRequest, conditions: Conditions) -> Iterator[GateRow]:
    """Yield a row with the result of each condition."""
    asked = conditions.completed()
    if asked.state:
        yield GateRow("state", *_judge_state(pr, asked.state))
    if asked.approvals is not None:
        yield GateRow("approvals", *_judge_approvals(pr, asked.approvals, at_head=asked.at_head))
    if asked.resolved:
        yield GateRow("resolved", *_judge_resolved(pr))
    if asked.checks:
        yield GateRow("checks", *_judge_checks(pr, required=asked.required, no_statuses=asked.no_statuses))
    for name in asked.labels:
        yield GateRow("label", *_judge_label(pr, name, is_wanted=True))
    for name in asked.no_labels:
        yield GateRow("no-label", *_judge_label(pr, name, is_wanted=False))
    if asked.signed_off:
        yield GateRow("signed-off", *_judge_signed_off(pr))


def _if_unproven(pr: PullRequest, *paths: Path) -> _Judgement | None:
    """Return an "unknown" judgement if one of these paths lacks evidence, or else None."""
    reasons = [reason for path in paths for reason in lacking_evidence(pr, path)]
    return ("unknown", reasons[0]) if reasons else None


def _judge_state(pr: PullRequest, wanted: GateState) -> _Judgement:
    if unknown := _if_unproven(pr, "state"):
        return unknown
    if pr.state == "OPEN" and wanted in ("open", "draft") and (unknown := _if_unproven(pr, "isDraft")):
        return unknown
    state = "draft" if pr.state == "OPEN" and pr.is_draft else (pr.state or "").lower()
    return ("pass", state) if state == wanted else ("fail", f"{state}, not {wanted}")


def _judge_approvals(pr: PullRequest, needed: int, *, at_head: bool) -> _Judgement:
    if unknown := _if_unproven(pr, "latestOpinionatedReviews"):
        return unknown
    if at_head and (unknown := _if_unproven(pr, "headRefOid")):
        return unknown
    objections = [review for review in pr.latest_opinionated_reviews if review.state == "CHANGES_REQUESTED"]
    if standing := [review for review in objections if review.author_can_push_to_repository]:
        return "fail", f"changes requested by {_reviewers(standing)}"

    approvals = [review for review in pr.latest_opinionated_reviews if review.state == "APPROVED"]
    head = pr.head_ref_oid if at_head else None
    counted = [review for review in approvals if _approval_counts(review, head)]
    unsure = [review for review in approvals if _approval_counts(review, head) is None]
    discounted = [review for review in approvals if _approval_counts(review, head) is False]
    tally = f"{len(counted)} of {needed} needed"
    if counted:
        tally += f", by {_reviewers(counted)}"
    terms = "write access and the head commit" if at_head else "write access"
    if len(counted) + len(unsure) < needed:
        explanation = f"; it takes {terms}, so not {_reviewers(discounted)}" if discounted else ""
        return "fail", tally + explanation
    if len(counted) < needed:
        return "unknown", f"{tally}; the page does not show {terms} for {_reviewers(unsure)}"
    if may_stand := [review for review in objections if review.author_can_push_to_repository is None]:
        return "unknown", f"changes requested by {_reviewers(may_stand)}, who may have write access"
    return "pass", tally


def _approval_counts(approval: Review, head: str | None) -> bool | None:
    """Decide whether an approval counts, or return None if the page does not show enough.

    It counts if its author has write access and, when `head` is given, it approves that commit.
    """
    if head is None or approval.author_can_push_to_repository is False:
        return approval.author_can_push_to_repository
    if approval.commit is None:
        return None
    return same_commit(approval.commit.oid, head) and approval.author_can_push_to_repository


def _judge_resolved(pr: PullRequest) -> _Judgement:
    found = feedback(pr, ThreadFilters())
    if reasons := reasons_not_to_pass(pr, found):
        return "unknown", reasons[0]
    if found:
        paths = _short_list([thread.path or "(file not shown)" for thread in found])
        return "fail", f"{len(found)} open, on {paths}"
    return "pass", "no open thread"


def _judge_checks(pr: PullRequest, *, required: bool, no_statuses: bool) -> _Judgement:
    rows = judge_checks(pr, required=required, no_statuses=no_statuses)
    if rows.doubts:
        return "unknown", rows.doubts[0]
    if rows.result == "pass":
        buckets = Counter(row.bucket for row in rows)
        return "pass", f"{buckets['pass']} passed, {buckets['skipping']} skipped"
    names = [row.name or "?" for row in rows if RESULTS[row.bucket] == rows.result]
    outcome = "failed" if rows.result == "fail" else "not done"
    return rows.result, f"{outcome}: {_short_list(names)}"


def _judge_label(pr: PullRequest, name: str, *, is_wanted: bool) -> _Judgement:
    if unknown := _if_unproven(pr, "labels"):
        return "unknown", f"{name}: {unknown[1]}"
    is_set = any(label.name.casefold() == name.casefold() for label in pr.labels)
    result: Result = "pass" if is_set == is_wanted else "fail"
    detail = f"{name} is set" if is_set else f"{name} is not set"
    return result, detail


def _judge_signed_off(pr: PullRequest) -> _Judgement:
    if unknown := _if_unproven(pr, "commits", "trailers"):
        return unknown
    if not pr.commits:
        return "unknown", "the page shows no commit"
    unsigned = [
        (commit.oid or "?")[:7]
        for commit in pr.commits
        if not any(trailer.key.lower() == "signed-off-by" for trailer in commit.trailers)
    ]
    if unsigned:
        return "fail", f"no Signed-off-by in {_short_list(unsigned)}"
    return "pass", "every commit"


def _reviewers(reviews: list[Review]) -> str:
    """Return the logins of the reviews' authors as a short list for a message."""
    return _short_list([review.author.login for review in reviews if review.author])


def _short_list(names: list[str]) -> str:
    """Join the first few distinct names, and count the rest: "a, b, c, d, e and 2 more"."""
    names = list(dict.fromkeys(names))
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more
