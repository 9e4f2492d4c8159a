"""Two dumps of one pull request. Pages carry no time of saving, so the later input counts as the newer."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from prscrape.extract.verdicts import latest_opinionated_reviews, latest_reviews, unanswered_requests
from prscrape.model import File, Format, Page, PageWarning, PullRequest, Reviewer, Tab, json_keys
from prscrape.query.gaps import is_whole
from prscrape.query.merge.fields import FieldJoiner

CONFLICT = "merge-conflict"

_OF_THE_STATE = (
    *("state", "closed", "isDraft", "mergeable", "isInMergeQueue"),
    *("mergedAt", "mergedBy", "mergeCommit", "closedAt"),
)
_OF_THE_HEAD = (
    *("headRefOid", "baseRefOid", "commits", "commitCount", "trailers"),
    *("files", "changedFiles", "additions", "deletions"),
    *("statusCheckRollup", "checkCount", "checksState", "mergeable"),
    *("reviews", "latestReviews", "latestOpinionatedReviews", "reviewDecision"),  # a push can dismiss them
)
_VERDICTS = ("latestReviews", "latestOpinionatedReviews")


class Joined(NamedTuple):
    """A record, and what its dumps were."""

    pr: PullRequest
    tabs: frozenset[Tab | None]
    formats: frozenset[Format]

    @staticmethod
    def of(pr: PullRequest) -> "Joined":
        return Joined(pr, frozenset([pr.page.tab]), frozenset([pr.page.format]))


def join(earlier: Joined, later: Joined) -> Joined:
    old, new, formats = earlier.pr, later.pr, earlier.formats | later.formats
    conflicts = []
    if old.state and new.state and old.state != new.state:
        if old.state == "MERGED":
            conflicts.append(f"state is MERGED, then {new.state}: MERGED is final")
            new = _without_state(new)
        else:
            conflicts.append(f"state is {old.state}, then {new.state}: the later input is kept")
            old = _without_state(old)
    if _was_pushed_to(old, new):
        old = _with_partial(old, _OF_THE_HEAD)
        if new.files:  # a diff of the earlier head must not fill in for one that the later page did not load
            old = replace(old, files=[File(file.path) for file in old.files])

    joiner = FieldJoiner(
        old.page, new.page, shares_a_tab=bool(earlier.tabs & later.tabs), mixes_formats=len(formats) > 1
    )
    pr = joiner.record("", old, new)
    conflicts += [f"{conflict}: the later input is kept" for conflict in joiner.conflicts]
    pr = replace(pr, page=_page(old.page, new.page, joiner, conflicts))
    requests = _open_requests(pr, old, new)
    if old.reviews and new.reviews:
        pr = _with_verdicts(pr, requests)
    elif requests:
        pr = replace(pr, latest_reviews=latest_reviews(pr.latest_reviews, pr.author, requests))
    return Joined(pr, earlier.tabs | later.tabs, formats)


def _without_state(pr: PullRequest) -> PullRequest:
    """The losing state takes its facts with it, or a reopened pull request would keep its `closedAt`."""
    blanks = {name: None for name, key in json_keys(pr) if key in _OF_THE_STATE}
    return replace(pr, **blanks, page=replace(pr.page, missing=[*pr.page.missing, *_OF_THE_STATE]))


def _was_pushed_to(old: PullRequest, new: PullRequest) -> bool:
    if old.head_ref_oid and new.head_ref_oid:
        return old.head_ref_oid[:7] != new.head_ref_oid[:7]
    return None not in (old.commit_count, new.commit_count) and old.commit_count != new.commit_count


def _with_partial(pr: PullRequest, paths: tuple[str, ...]) -> PullRequest:
    added = [path for path in paths if path not in pr.page.missing + pr.page.partial]
    return replace(pr, page=replace(pr.page, partial=pr.page.partial + added))


def _open_requests(pr: PullRequest, old: PullRequest, new: PullRequest) -> list[Reviewer]:
    """A request that only the earlier dump shows is answered by a review that only the later one shows."""
    before, after = (Counter(r.author.login for r in dump.reviews if r.author) for dump in (old, pr))
    answered = (after - before).keys() - {person.login for person in new.review_requests}
    unlisted = [] if is_whole(pr.page, "reviewRequests") else unanswered_requests(pr.timeline)
    return [person for person in pr.review_requests if person.login not in answered] + unlisted


def _with_verdicts(pr: PullRequest, requests: list[Reviewer]) -> PullRequest:
    pr = replace(
        pr,
        latest_reviews=latest_reviews(pr.reviews, pr.author, requests),
        latest_opinionated_reviews=latest_opinionated_reviews(pr.reviews),
    )
    return pr if is_whole(pr.page, "reviews") else _with_partial(pr, _VERDICTS)


def _page(old: Page, new: Page, joiner: FieldJoiner, conflicts: list[str]) -> Page:
    warnings = old.warnings + new.warnings + [PageWarning(CONFLICT, conflict) for conflict in conflicts]
    page = replace(
        old,
        tab=old.tab if old.tab == new.tab else None,
        missing=joiner.missing,
        partial=joiner.partial,
        warnings=list({warning.message: warning for warning in warnings}.values()),
    )
    hidden_items = 0 if is_whole(page, "timeline") else new.hidden_items or old.hidden_items
    return replace(page, hidden_items=hidden_items)
