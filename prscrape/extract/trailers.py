"""Lines such as `Signed-off-by: Ada Lindqvist <ada@example.org>` in commit messages."""

from collections import Counter

from prscrape.classify.phrases.wording import Wording
from prscrape.model import Trailer

_TRAILER = Wording(
    r"^[\x20\t]*+([A-Z][A-Za-z]*+(?:-[A-Za-z]++){0,4}?-[Bb]y):\x20([^<\n]{1,200}?) <\n?([^<>\n]*+)\n?>"
)


def count_trailers(messages: list[str]) -> list[Trailer]:
    counts: Counter[tuple[str, str, str | None]] = Counter()
    spellings: dict[str, str] = {}
    for message in messages:
        for key, name, email in _TRAILER.regex.findall(message) if "y: " in message else ():
            is_readable = "@" in email and not any(mark in email for mark in " *…")
            counts[spellings.setdefault(key.lower(), key), name, email if is_readable else None] += 1
    return [Trailer(*trailer, count) for trailer, count in counts.items()]
