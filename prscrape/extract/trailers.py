"""Lines such as `Signed-off-by: Ada Lindqvist <ada@example.org>` in commit messages."""

from collections import Counter

from prscrape.classify.wording import Wording
from prscrape.model import CommitTrailer, Trailer

_TRAILER = Wording(
    r"^[\x20\t]*+([A-Z][A-Za-z]*+(?:-[A-Za-z]++){0,4}?-[Bb]y):\x20([^<\n]{1,200}?) <\n?([^<>\n]*+)\n?>"
)


def trailers_in(message: str | None) -> list[CommitTrailer]:
    found = _TRAILER.regex.findall(message) if message and "y: " in message else ()
    return [CommitTrailer(key, name, email if _is_readable(email) else None) for key, name, email in found]


def count_trailers(messages: list[str | None]) -> list[Trailer]:
    counts: Counter[tuple[str, str, str | None]] = Counter()
    spellings: dict[str, str] = {}
    for message in messages:
        for line in trailers_in(message):
            counts[spellings.setdefault(line.key.lower(), line.key), line.name, line.email] += 1
    return [Trailer(*trailer, count) for trailer, count in counts.items()]


def _is_readable(email: str) -> bool:
    """Not `[email protected]` or `a***@example.org`."""
    return "@" in email and not any(mark in email for mark in " *…")
