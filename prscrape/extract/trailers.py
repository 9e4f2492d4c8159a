"""Lines such as `Signed-off-by: Ada Lindqvist <ada@example.org>` in commit messages."""

from collections import Counter

from prscrape.classify.wording import Wording
from prscrape.model import CommitTrailer, Trailer

_KEY = r"[A-Z][A-Za-z]*+(?:-[A-Za-z]++){0,4}?-[Bb]y"
_NAME = rf"(?:(?!\x20{_KEY}:)[^<\n]){{1,200}}?"
# A converter may put several on one line, and some have no address: `Reviewed-by: bo Acked-by: Cy <c@d.org>`
_LINE_OF_TRAILERS = Wording(rf"^[\x20\t]*+{_KEY}:\x20(?:[^\n]|\n(?=[<>])|(?<=<)\n)*+")
_TRAILER = Wording(rf"(?<![\w-])({_KEY}):\x20({_NAME}) <\n?([^<>\n]*+)\n?>")


def trailers_in(message: str | None) -> list[CommitTrailer]:
    """Return the trailers of one commit message."""
    lines = _LINE_OF_TRAILERS.regex.findall(message) if message and "y: " in message else ()
    found = (trailer for line in lines for trailer in _TRAILER.regex.findall(line))
    return [CommitTrailer(key, name, email if _is_readable(email) else None) for key, name, email in found]


def count_trailers(messages: list[str | None]) -> list[Trailer]:
    """Count each distinct trailer in the messages. Keys that differ only in case count as one."""
    counts: Counter[tuple[str, str, str | None]] = Counter()
    spellings: dict[str, str] = {}
    for message in messages:
        for line in trailers_in(message):
            counts[spellings.setdefault(line.key.lower(), line.key), line.name, line.email] += 1
    return [Trailer(*trailer, count) for trailer, count in counts.items()]


def _is_readable(email: str) -> bool:
    """Decide whether an address is real, and not masked like `[email protected]` or `a***@example.org`."""
    return "@" in email and not any(mark in email for mark in " *…")
