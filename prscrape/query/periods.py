"""The comparison of a pull request's date with `--since` and `--until`. Any date may be a day or a moment."""

from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import NamedTuple

from prscrape.model import PullRequest
from prscrape.parts import Path

_END_OF_TIME = datetime.max.replace(tzinfo=UTC)


class Period(NamedTuple):
    """A span of time that includes both ends. For an exact time, the ends are equal."""

    first: datetime
    last: datetime


def period(text: str | None) -> Period | None:
    """Parse an ISO day or time, which is in UTC unless it names a zone. Return None for other text."""
    with suppress(ValueError):
        day = date.fromisoformat(text or "")
        return Period(datetime.combine(day, time.min, UTC), datetime.combine(day, time.max, UTC))
    with suppress(ValueError):
        moment = datetime.fromisoformat(text or "")
        moment = moment.replace(tzinfo=moment.tzinfo or UTC)
        return Period(moment, moment)
    return None


def is_in_range(pr: PullRequest, since: Period | None, until: Period | None) -> tuple[Path, bool | None]:
    """Return the path of the date that was tested, and whether it is in the range (None if unknown).

    The date is that of the merge, else of the closing, else of the opening. If the page does not show when
    the pull request ended, its opening date may still decide, because it cannot have ended earlier.
    """
    opened = period(pr.created_at)
    if pr.state == "OPEN":
        return "createdAt", _lies_in(opened, since, until)
    if pr.merged_at:
        return "mergedAt", _lies_in(period(pr.merged_at), since, until)
    if pr.closed_at:
        return "closedAt", _lies_in(period(pr.closed_at), since, until)
    possible_ends = Period(opened.first, _END_OF_TIME) if opened else None
    answer = _lies_in(possible_ends, since, until)
    if answer is not None:
        return "createdAt", answer
    return ("mergedAt" if pr.state == "MERGED" else "closedAt"), None


def _lies_in(when: Period | None, since: Period | None, until: Period | None) -> bool | None:
    """Decide whether a period lies in the range. Return None if it is unknown or only partly inside."""
    if when is None:
        return None
    if (since and when.last < since.first) or (until and when.first > until.last):
        return False
    may_lie_outside = (since and when.first < since.first) or (until and when.last > until.last)
    return None if may_lie_outside else True
