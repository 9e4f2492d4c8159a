"""The merging of two records. Pages carry no time of saving, so the later input counts as the newer."""

from collections import Counter

from msgspec.structs import replace

from prscrape.extract.verdicts import latest_opinionated_reviews, latest_reviews, unanswered_requests
from prscrape.model import Format, Page, PageWarning, PullRequest, Reviewer
from prscrape.parts import PARTS, REVIEWS, paths_of
from prscrape.query.gaps import is_whole, with_partial, without
from prscrape.query.merge.check_lists import with_checks_of_one_commit, with_evidence_of_checks
from prscrape.query.merge.fields import FieldJoiner
from prscrape.query.merge.staleness import (
    tabs_of,
    with_comment_count_checked,
    with_stale_parts_partial,
    without_a_narrower_diff,
)
from prscrape.warning_codes import WarningCode

CONFLICT: WarningCode = "merge-conflict"

# These fields are dropped with an outdated state, or a reopened pull request would keep its `closedAt`.
_STATE_PATHS = paths_of(*(part for part in PARTS if part.follows_the_state))
_LEAST_TRUSTED_FIRST: tuple[Format, ...] = ("text", "markdown", "html")


def join(old: PullRequest, new: PullRequest) -> PullRequest:
    """Merge an earlier and a later record of one pull request. Conflicts become warnings."""
    conflicts = []
    if old.state and new.state and old.state != new.state:
        if old.state == "MERGED":
            conflicts.append(f"state is MERGED, then {new.state}: MERGED is final")
            new = without(new, _STATE_PATHS)
        else:
            conflicts.append(f"state is {old.state}, then {new.state}: the later input is kept")
            old = without(old, _STATE_PATHS)
    old, new = without_a_narrower_diff(old, new), without_a_narrower_diff(new, old)
    old, new = with_checks_of_one_commit(with_stale_parts_partial(old, new), new)

    joiner = FieldJoiner(old.page, new.page)
    pr = joiner.record("", old, new)
    conflicts += [f"{conflict}: the later input is kept" for conflict in joiner.conflicts]
    pr = replace(pr, page=_page(old.page, new.page, joiner, conflicts))
    pr = with_comment_count_checked(with_evidence_of_checks(pr, old, new), new)
    requests = _open_requests(pr, old, new)
    if old.reviews and new.reviews:
        pr = _with_verdicts(pr, requests)
    elif requests:
        pr = replace(pr, latest_reviews=latest_reviews(pr.latest_reviews, pr.author, requests))
    return pr


def _open_requests(pr: PullRequest, old: PullRequest, new: PullRequest) -> list[Reviewer]:
    """Return the review requests that are still open after the merge.

    A request that only the earlier dump shows is answered by a review that only the later dump shows.
    """
    before, after = (Counter(r.author.login for r in dump.reviews if r.author) for dump in (old, pr))
    answered = (after - before).keys() - {person.login for person in new.review_requests}
    unlisted = [] if is_whole(pr.page, "reviewRequests") else unanswered_requests(pr.timeline)
    return [person for person in pr.review_requests if person.login not in answered] + unlisted


def _with_verdicts(pr: PullRequest, requests: list[Reviewer]) -> PullRequest:
    """Recompute each reviewer's latest review from the merged list of reviews."""
    pr = replace(
        pr,
        latest_reviews=latest_reviews(pr.reviews, pr.author, requests),
        latest_opinionated_reviews=latest_opinionated_reviews(pr.reviews),
    )
    return pr if is_whole(pr.page, "reviews") else with_partial(pr, REVIEWS.paths)


def _page(old: Page, new: Page, joiner: FieldJoiner, conflicts: list[str]) -> Page:
    """Build the `page` field of the merged record."""
    warnings = old.warnings + new.warnings + [PageWarning(CONFLICT, conflict) for conflict in conflicts]
    tabs = tabs_of(old) | tabs_of(new)
    page = replace(
        old,
        format=min(old.format, new.format, key=_LEAST_TRUSTED_FIRST.index),
        tab=old.tab if old.tab == new.tab else None,
        merged_tabs=sorted(tabs) if len(tabs) > 1 else [],
        missing=joiner.missing,
        partial=joiner.partial,
        warnings=list({warning.message: warning for warning in warnings}.values()),
    )
    if is_whole(page, "timeline"):
        return replace(page, hidden_items=0)
    return replace(page, hidden_items=new.hidden_items or old.hidden_items)
