"""The merging of records from several dumps of a pull request into one record."""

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
    """Return one record for each pull request, in the order of their first dumps.

    With `as_one`, the caller vouches that all records are of one pull request, so a dump need not show its
    repository. All must still show the same number, and no two may show different repositories.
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
    """Merge the records of one pull request. Raise `PrscrapeError` if there is none or they may differ."""
    found = merge(records, as_one=True)
    if not found:
        raise PrscrapeError("there is no record to merge")
    if len(found) > 1:
        numbers = " and ".join(f"#{record.number or '?'}" for record in found[:2])
        raise PrscrapeError(f"the inputs are not known to be of one pull request: {numbers}")
    return found[0]


def _join_all(dumps: list[PullRequest]) -> PullRequest:
    """Merge a list of records, the oldest first.

    A long list is merged by halves. Merging one record at a time would take quadratic time.
    """
    if len(dumps) <= _LONGEST_CHAIN:
        return reduce(join, dumps)
    half = len(dumps) // 2
    return join(_join_all(dumps[:half]), _join_all(dumps[half:]))


def _identity(pr: PullRequest) -> tuple[str | None, str, int] | None:
    """Return the host, repository and number that identify a pull request, or None if they are not shown."""
    if pr.number is None or pr.repository is None or pr.repository.name_with_owner is None:
        return None
    return host_of(pr.url), pr.repository.name_with_owner.lower(), pr.number
