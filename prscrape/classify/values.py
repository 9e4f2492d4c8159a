"""Types and parsers for the counts, times and names that GitHub prints."""

import re
from datetime import UTC, date, datetime
from functools import lru_cache

import msgspec

from prscrape.classify.wording import MONTHS, SHOWN_TIME, Wording

_DAY = r"(?:([A-Z][a-z]{2})[a-z]* (\d\d?)|(\d\d?) ([A-Z][a-z]{2})[a-z]*),? (\d{4})"
_HIDDEN_DATE = r"[ADFJMNOS][a-z]{2,8}\x20\d\d?,\x20\d{4}"
_GLUED_DATE = Wording(rf"[a-z\d]{_HIDDEN_DATE}")
_SHOWN_TIME = Wording(rf"(?:{SHOWN_TIME})(?={_HIDDEN_DATE})")
_MAGNITUDES = {"k": 1_000, "m": 1_000_000}


class Account(msgspec.Struct, frozen=True, gc=False):
    """A person or a bot, as a sentence names them."""

    login: str
    has_bot_badge: bool
    href: str
    is_mannequin: bool = False  # the stand-in for someone whose comments were imported


class Branch(msgspec.Struct, frozen=True, gc=False):
    """A branch's name, with its owner and repository if the page shows them."""

    name: str
    owner: str | None = None  # in `ada:trim`
    repository: str | None = None  # from its tooltip or link


class Passage(msgspec.Struct, frozen=True, gc=False):
    """Free text inside one of GitHub's sentences, such as the names of labels."""

    text: str
    pieces: tuple[str, ...]  # line by line
    labels: tuple[str, ...]  # the pieces that markup or a link says are labels
    logins: tuple[str, ...] = ()  # the pieces that link to a profile


class Count(msgspec.Struct, frozen=True, gc=False):
    """A number from a counter, which GitHub may have rounded."""

    value: int
    is_rounded: bool


class Moment(msgspec.Struct, frozen=True, gc=False):
    """A time as the page shows it, and its parsed value if it has one."""

    at: str | None = None  # a UTC time, or only the day
    when: str | None = None  # the page's words
    href: str = ""  # GitHub links a time to the item that it dates

    @property
    def anchor(self) -> str:
        """The fragment that the time links to, such as `issuecomment-7`, or ""."""
        return self.href.partition("#")[2]

    @property
    def is_linked(self) -> bool:
        """Whether the time links to an item of the page."""
        return "#" in self.href


def count(text: str) -> Count:
    """Parse a counter. `1,565` and `1.565` are exact, while `1.2k` and `5,000+` are rounded."""
    if text.isdecimal():
        return Count(int(text), False)
    digits = text.rstrip("+km")
    if magnitude := _MAGNITUDES.get(text.rstrip("+")[-1]):
        whole, _, fraction = digits.replace(",", ".").partition(".")
        thousandths = int(fraction.replace(".", "")[:3].ljust(3, "0"))
        return Count(int(whole) * magnitude + thousandths * magnitude // 1000, True)
    return Count(int(digits.replace(",", "").replace(".", "")), digits != text)


def utc(timestamp: str | None) -> str | None:
    """Convert an ISO time to UTC, or return None if it is invalid. Without a zone, return only its day."""
    if not timestamp:
        return None
    try:
        time = datetime.fromisoformat(timestamp)
        if time.tzinfo is None:
            return time.date().isoformat()
        return time.astimezone(UTC).isoformat()[: len("2025-03-04T09:00:00")] + "Z"
    except (ValueError, OverflowError):
        return None


@lru_cache(maxsize=16)  # most items have the day of the one above
def day(words: str) -> str | None:
    """Return the first date in some words as `YYYY-MM-DD`, or None if they have no date with a year."""
    match = re.search(_DAY, words[:100]) if words else None
    if match is None:
        return None
    try:
        return date(
            int(match[5]), MONTHS.index(match[1] or match[4]) + 1, int(match[2] or match[3])
        ).isoformat()
    except ValueError:
        return None


def without_shown_time(words: str) -> str:
    """Remove the visible time that a converter glued to the hidden UTC date: `yesterdayApr 7, 2026`."""
    return _SHOWN_TIME.regex.sub("", words) if _GLUED_DATE.regex.search(words) else words


def most_exact(*times: str | None) -> str | None:
    """Return the most exact of some ISO times, so that a full time wins over a day."""
    return max(filter(None, times), key=len, default=None)
