"""Several dumps of one pull request become one record."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import reduce

from prscrape.errors import PrscrapeError
from prscrape.model import PullRequest
from prscrape.query.merge.pair import CONFLICT, join
from prscrape.query.names import host_of

__all__ = ["CONFLICT", "merge", "merge_one"]

_LONGEST_CHAIN = 8


def merge(records: Iterable[PullRequest], *, as_one: bool = False) -> list[PullRequest]:
    """One record for each pull request, in the order of their first dumps.

    `as_one` takes the caller's word that they are of one pull request, so a dump need not show its
    repository. All must still show the same number, and no two a different repository.
    """
    records = list(records)
    numbers, identities = {pr.number for pr in records}, set(map(_identity, records)) - {None}
    if as_one and len(numbers) == 1 and None not in numbers and len(identities) <= 1:
        return [_join_all(records)]
    groups: defaultdict[Hashable, list[PullRequest]] = defaultdict(list)
    for position, pr in enumerate(records):
        groups[_identity(pr) or position].append(pr)
    return [_join_all(dumps) for dumps in groups.values()]


def merge_one(records: Iterable[PullRequest]) -> PullRequest:
    """Raises `PrscrapeError` unless the records are of one pull request."""
    found = merge(records, as_one=True)
    if not found:
        raise PrscrapeError("there is no record to merge")
    if len(found) > 1:
        numbers = " and ".join(f"#{record.number or '?'}" for record in found[:2])
        raise PrscrapeError(f"the inputs are not known to be of one pull request: {numbers}")
    return found[0]


def _join_all(dumps: list[PullRequest]) -> PullRequest:
    """Many dumps are joined by halves. One after another, each would go through all that came before it."""
    if len(dumps) <= _LONGEST_CHAIN:
        return reduce(join, dumps)
    half = len(dumps) // 2
    return join(_join_all(dumps[:half]), _join_all(dumps[half:]))


def _identity(pr: PullRequest) -> tuple[str | None, str, int] | None:
    if pr.number is None or pr.repository is None or pr.repository.name_with_owner is None:
        return None
    return host_of(pr.url), pr.repository.name_with_owner.lower(), pr.number
