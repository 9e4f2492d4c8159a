"""Several dumps of one pull request become one record."""

from collections.abc import Hashable, Iterable

from prscrape.model import PullRequest
from prscrape.query.merge.pair import CONFLICT, join

__all__ = ["CONFLICT", "merge"]


def merge(records: Iterable[PullRequest]) -> list[PullRequest]:
    """One record for each pull request, in the order of their first dumps."""
    merged: dict[Hashable, PullRequest] = {}
    for position, pr in enumerate(records):
        key = _identity(pr) or position
        merged[key] = join(merged[key], pr) if key in merged else pr
    return list(merged.values())


def _identity(pr: PullRequest) -> tuple[str, str, int] | None:
    if pr.number is None or pr.repository is None or pr.repository.name_with_owner is None:
        return None
    host = (pr.url or "").partition("://")[2].partition("/")[0].lower().removeprefix("www.")
    return host, pr.repository.name_with_owner.lower(), pr.number
