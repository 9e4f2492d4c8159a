"""Obey a server's requests to wait. A wait applies to the whole host, whichever URL was refused."""

import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from threading import Lock
from typing import NamedTuple

from prscrape.errors import PrscrapeError

USUAL_WAIT = 60.0  # what GitHub's API documentation asks for when a reply names no time
LONGEST_WAIT = 60.0
MOST_WAITING = 150.0  # the total of all waits since the last good response
_MAY_ASK_TO_WAIT = (403, 429, 500, 502, 503, 504)


class Wait(NamedTuple):
    """A delay that a server asked for, with a description for messages."""

    seconds: float
    reason: str


def requested_wait(status: int, headers: Mapping[str, str]) -> Wait | None:
    """Return the wait that a response asks for, or None if it asks for none."""
    retry_after = headers.get("Retry-After", "").strip()
    if status in _MAY_ASK_TO_WAIT and (wait := _read_retry_after(retry_after)):
        return wait
    if status in (403, 429) and headers.get("x-ratelimit-remaining", "").strip() == "0":
        reset = headers.get("x-ratelimit-reset", "").strip()
        seconds = max(float(reset) - time.time(), 0) if reset.isdecimal() else USUAL_WAIT
        return Wait(seconds, f"the rate limit is used up for {seconds:.0f} s")
    if status == 429:
        return Wait(USUAL_WAIT, "the rate limit is reached")
    return None


def _read_retry_after(value: str) -> Wait | None:
    """Parse a `Retry-After` header, which has seconds or a date. urllib3's parser stops at six hours."""
    if value.isdecimal():
        return Wait(float(value), f"the server asks to wait {value} s")
    try:
        date = parsedate_tz(value)
        if date is None:
            return None
        return Wait(max(mktime_tz(date) - time.time(), 0), f"the server asks to wait until {value}")
    except (ValueError, OverflowError):
        return None


class _Limit(NamedTuple):
    """The current rate limit of one host."""

    until: float  # on the monotonic clock
    reason: str
    waited: float  # how long the host has been closed since its last good reply


class RateLimits:
    """A table of the time until which each host must not be asked. Threads may share it."""

    def __init__(self) -> None:
        self._limits: dict[str, _Limit] = {}
        self._lock = Lock()

    def impose(self, host: str, seconds: float, reason: str) -> None:
        """Block requests to a host for some seconds, unless it is already blocked for longer."""
        with self._lock:
            now = time.monotonic()
            earlier = self._limits.get(host, _Limit(now, reason, 0))
            if (added := now + seconds - max(earlier.until, now)) >= 0:
                self._limits[host] = _Limit(now + seconds, reason, earlier.waited + added)

    def note_success(self, host: str) -> None:
        """Forget a host's limit after a good response, but only if the limit has run out.

        The response may belong to a request that was sent before the limit began.
        """
        with self._lock:
            if host in self._limits and self._limits[host].until <= time.monotonic():
                del self._limits[host]

    def wait_for(self, host: str) -> float:
        """Sleep until the host may be asked, and return the seconds slept.

        Raise an error if that is too long.
        """
        slept, waited_out = 0.0, None
        while (limit := self._limits.get(host)) and limit is not waited_out:  # another thread may extend it
            seconds = limit.until - time.monotonic()
            if seconds <= 0:
                break
            if seconds > LONGEST_WAIT or limit.waited > MOST_WAITING:
                raise PrscrapeError(limit.reason)
            time.sleep(seconds)
            slept, waited_out = slept + seconds, limit
        return slept

    def seconds_left(self) -> float:
        """Return the seconds that remain of the longest wait in progress, or 0."""
        with self._lock:
            waits = [limit.until - time.monotonic() for limit in self._limits.values()]
        return max((seconds for seconds in waits if 0 < seconds <= LONGEST_WAIT), default=0)
