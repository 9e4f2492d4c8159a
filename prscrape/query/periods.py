"""Comparing a pull request's date with `--since` and `--until`. Either may be a whole day or one moment."""

from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import NamedTuple

from prscrape.model import PullRequest
from prscrape.parts import Path

_END_OF_TIME = datetime.max.replace(tzinfo=UTC)


class Period(NamedTuple):
    first: datetime
    last: datetime


def period(text: str | None) -> Period | None:
    """Reads an ISO day or time, in UTC unless it names a zone. None if it is neither."""
    with suppress(ValueError):
        day = date.fromisoformat(text or "")
        return Period(datetime.combine(day, time.min, UTC), datetime.combine(day, time.max, UTC))
    with suppress(ValueError):
        moment = datetime.fromisoformat(text or "")
        moment = moment.replace(tzinfo=moment.tzinfo or UTC)
        return Period(moment, moment)
    return None


def is_in_range(pr: PullRequest, since: Period | None, until: Period | None) -> tuple[Path, bool | None]:
    """Whether it was merged, else closed, else opened in the range, with the path of the date that says so.

    Without the date of its end, the day on which it was opened may still decide: it ended no earlier.
    """
    opened = period(pr.created_at)
    if pr.state == "OPEN":
        return "createdAt", _lies_in(opened, since, until)
    if pr.merged_at:
        return "mergedAt", _lies_in(period(pr.merged_at), since, until)
    if pr.closed_at:
        return "closedAt", _lies_in(period(pr.closed_at), since, until)
    answer = _lies_in(opened and Period(opened.first, _END_OF_TIME), since, until)
    if answer is not None:
        return "createdAt", answer
    return ("mergedAt" if pr.state == "MERGED" else "closedAt"), None


def _lies_in(when: Period | None, since: Period | None, until: Period | None) -> bool | None:
    if when is None:
        return None
    if (since and when.last < since.first) or (until and when.first > until.last):
        return False
    may_lie_outside = (since and when.first < since.first) or (until and when.last > until.last)
    return None if may_lie_outside else True
