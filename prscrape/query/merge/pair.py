"""Two dumps of one pull request. Pages carry no time of saving, so the later input counts as the newer."""

from msgspec.structs import replace

from prscrape.extract.verdicts import latest_opinionated_reviews, latest_reviews
from prscrape.model import Page, PageWarning, PullRequest, json_keys
from prscrape.query.gaps import is_whole
from prscrape.query.merge.fields import FieldJoiner

CONFLICT = "merge-conflict"

_OF_THE_STATE = ("state", "isDraft", "mergedAt", "mergedBy", "mergeCommit", "closedAt", "mergeable")
_OF_THE_HEAD = (
    *("headRefOid", "commits", "commitCount", "trailers"),
    *("files", "changedFiles", "additions", "deletions"),
    *("statusCheckRollup", "checkCount", "checksState", "mergeable"),
    *("reviews", "latestReviews", "latestOpinionatedReviews", "reviewDecision"),  # a push can dismiss them
)
_VERDICTS = ("latestReviews", "latestOpinionatedReviews")


def join(old: PullRequest, new: PullRequest) -> PullRequest:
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

    joiner = FieldJoiner(old.page, new.page)
    pr = joiner.record("", old, new)
    conflicts += [f"{conflict}: the later input is kept" for conflict in joiner.conflicts]
    pr = replace(pr, page=_page(old.page, new.page, joiner, conflicts))
    return _with_verdicts(pr) if old.reviews and new.reviews else pr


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


def _with_verdicts(pr: PullRequest) -> PullRequest:
    pr = replace(
        pr,
        latest_reviews=latest_reviews(pr.reviews, pr.author),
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
