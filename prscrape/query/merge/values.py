"""The comparison of two values that may be different renderings of the same fact."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

# What Markdown adds to the words that a text dump shows: images, link targets, tags, fences, punctuation.
_MARKUP = re.compile(
    r"!\[[^\[\]]*\]\([^()]*\)|(?<=\])\([^()]*\)|</?\w+>|^```\w*$|[\s*_`#>|\[\]~\\-]", re.MULTILINE
)
_SHORTENED = ("...", "…")


def agreed(path: str, old: Any, new: Any) -> Any:
    """Return the fuller of two values that state the same fact, or None if they disagree."""
    key = path.rpartition(".")[2]
    if old == new:
        return new
    if old is None or new is None:
        return None
    if key == "is_bot":
        return True  # false only says that the page had no badge
    if key in ("when", "url", "detailsUrl", "diffHunk", "description"):
        return new  # each tab words these in its own way
    if not isinstance(new, str):
        return None
    short, long = sorted((old, new), key=len)
    if key in ("body", "messageBody"):
        return long if bare_words(short) == bare_words(long) else None
    if short == long.replace("`", ""):  # a text dump has no code spans
        return long
    if key.endswith(("At", "Date")) and "T" in long and "T" not in short:
        day, utc_day = day_number(short), day_number(long)  # a page gives the day in its reader's zone
        return long if day and utc_day and abs(day - utc_day) <= 1 else None
    if key.endswith(("oid", "Oid")):
        return long if long.startswith(short) else None
    return _unshortened(old, new) or _unshortened(new, old)


def rounds_to(exact: object, rounded: object) -> bool:
    """Decide whether GitHub could have shown the count `exact` as `rounded`, as in `1.2k` or `182k`."""
    if not (isinstance(exact, int) and isinstance(rounded, int)):
        return False
    tolerance = 500 if rounded >= 100_000 else 50
    return rounded >= 1000 and abs(exact - rounded) <= tolerance


def day_number(time: str | None) -> int | None:
    """Return the ordinal of the day in an ISO date or time, or None if there is no valid one."""
    with suppress(ValueError):
        return date.fromisoformat((time or "")[:10]).toordinal()
    return None


def bare_words(body: str) -> str:
    """Return a body without white space and Markdown syntax, so that formats can be compared."""
    return _MARKUP.sub("", body)


def _unshortened(cut: str, whole: str) -> str | None:
    """Return `whole` if `cut` is the same text shortened with an ellipsis, or else None."""
    if cut.startswith(_SHORTENED) and whole.endswith(cut.lstrip(".…")):
        return whole
    if cut.endswith(_SHORTENED) and whole.startswith(cut.rstrip(".… ")):
        return whole
    return None
