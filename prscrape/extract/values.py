"""Counts and times, as GitHub prints them."""

import re
from datetime import UTC, date, datetime
from typing import NamedTuple

from prscrape.classify.tape import Block
from prscrape.classify.wording import MONTHS

_DAY = r"(?:([A-Z][a-z]{2})[a-z]* (\d\d?)|(\d\d?) ([A-Z][a-z]{2})[a-z]*),? (\d{4})"
_MAGNITUDES = {"k": 1_000, "m": 1_000_000}


class Count(NamedTuple):
    value: int
    is_rounded: bool


def count(text: str) -> Count:
    """`1,565` and `1.565` are exact. `1.2k` and `5,000+` are not."""
    digits = text.rstrip("+km")
    if magnitude := _MAGNITUDES.get(text.rstrip("+")[-1]):
        whole, _, fraction = digits.replace(",", ".").partition(".")
        thousandths = int(fraction.replace(".", "")[:3].ljust(3, "0"))
        return Count(int(whole) * magnitude + thousandths * magnitude // 1000, True)
    return Count(int(digits.replace(",", "").replace(".", "")), digits != text)


def number(text: str | None) -> int | None:
    return count(text[:20]).value if text else None


class Moment(NamedTuple):
    at: str | None = None  # a UTC time, or only the day
    when: str | None = None  # the page's words
    anchor: str = ""  # the id of the item that it dates


def moment(block: Block, group: str = "time") -> Moment:
    words = block.get(group)
    if words is None:
        return Moment()
    line = block.lines_of(group)[0]
    exact = utc(line.timestamp) if line.role == "time" else None
    return Moment(exact or day(words), words, line.anchor)


def utc(timestamp: str | None) -> str | None:
    """An ISO time in UTC. Without a zone only its day is certain."""
    try:
        time = datetime.fromisoformat(timestamp or "")
        if time.tzinfo is None:
            return time.date().isoformat()
        return time.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"
    except (ValueError, OverflowError):
        return None


def day(words: str) -> str | None:
    match = re.search(_DAY, words[:100]) if words else None
    if match is None:
        return None
    try:
        return date(
            int(match[5]), MONTHS.index(match[1] or match[4]) + 1, int(match[2] or match[3])
        ).isoformat()
    except ValueError:
        return None


def most_exact(*times: str | None) -> str | None:
    return max(filter(None, times), key=len, default=None)
