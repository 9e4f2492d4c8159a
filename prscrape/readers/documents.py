"""Where one document ends and the next begins, in an input that `cat` made of several."""

import re
from collections.abc import Iterator
from itertools import pairwise

from prscrape.readers.sniff import OPENING, starts_as_html

_SHORTEST_PAGE = 200
_DOCTYPE = b"<!DOCTYPE html>"
_PAGE_TITLE = rb"<title>[^<]{1,600} Pull Request #\d"
_PAGE_ENDINGS = (b"</html>", b"perform that action at this time.", b"Do not share my personal information")

# Dumps seldom end in a line break, so `cat` glues the next one's first line to these.
_LAST_WORDS = (
    "perform that action at this time.",
    "Do not share my personal information",
    "Please check back later.",
    "No description provided.",
)
_FIRST_WORDS = ("Skip to content", "URL Source: ", "# Source: http")
_FRONT_MATTER = r"---\n[\w-]++:"
_FIRST_SCREEN = 600
_LONGEST_FRONT_MATTER = 20_000
_ON_THE_FIRST_SCREEN = (
    "Pull Request #", "/pull/", "/pulls", "Pull requests", "Navigation Menu", "Toggle navigation",
    "Why GitHub", "{{ message }}", "You signed in with", "Search or jump to",
)  # fmt: skip
_IN_ANY_PAGE = ("Conversation", "commented", "opened", "Pull requests", "Skip to content")
_FIRST_LINES = (
    r"^(?:[^\n]{1,400}·\x20GitHub\s{1,200})?[\[\x20-]{0,8}Skip to content"
    r"|^Title:\x20[^\n]*+\s++URL Source:|^#\x20Source:\x20http"
    r"|Skip to content\nNavigation Menu"  # this and the next also where a dump was cut inside a line
    r"|---\n(?:[\w-]++:.*+\n){0,8}?(?:title|url|source):[^\n]{0,400}?(?:/pull|Pull [Rr]equests?\s++[#·])"
)


def documents(data: bytes) -> Iterator[bytes]:
    """The input, cut between an HTML document and whatever was joined to it."""
    start: int | None = 0
    while start is not None:
        if starts_as_html(data[start : start + OPENING]):
            from prscrape.readers.html.seams import end_of_html, other_seams

            end = end_of_html(data, start)
            html = data[start:end]
            yield from (html[first:stop] for first, stop in pairwise((0, *other_seams(html), len(html))))
        else:
            end = _end_of_text(data, start)
            yield data[start:end]
        start = end


def _end_of_text(data: bytes, start: int) -> int | None:
    """A diff may hold an HTML document too, so the text must end like a page or the HTML be GitHub's."""
    at = data.find(_DOCTYPE, start + 1)
    while at > 0:
        following = data.find(_DOCTYPE, at + 1)
        has_title = re.compile(_PAGE_TITLE).search(data, at, following if following > 0 else len(data))
        if has_title or data[max(start, at - 100) : at].rstrip().endswith(_PAGE_ENDINGS):
            return at
        at = following
    return None


def text_documents(text: str) -> Iterator[str]:
    """Text cut where a dump opens in a way of its own. The classifier finds the other seams."""
    text = _unglued(text)
    start = searched = 0
    has_seam = any(text.find(words, _SHORTEST_PAGE) > 0 for words in _FIRST_WORDS)
    has_seam = has_seam or re.compile(_FRONT_MATTER).search(text, _SHORTEST_PAGE) is not None
    for opening in re.finditer(_FIRST_LINES, text, re.MULTILINE) if has_seam else ():
        seam = opening.start()
        # A comment or a diff may hold front matter too, but not one that goes on like a page of GitHub's.
        is_opening = any(
            words in text[seam : opening.end() + _FIRST_SCREEN] for words in _ON_THE_FIRST_SCREEN
        )
        if is_opening and any(words in text[searched:seam] for words in _IN_ANY_PAGE):
            yield text[start:seam]
            start = seam
        # Front matter may hold somebody's notes, which are not yet the page.
        notes_end = (
            text.find("\n---", opening.end(), seam + _LONGEST_FRONT_MATTER) if text[seam] == "-" else 0
        )
        searched = max(seam, notes_end) if is_opening else searched
    yield text[start:]


def _unglued(text: str) -> str:
    for words in _LAST_WORDS:
        first, *tails = text.split(words)
        text = words.join([first, *("\n" + tail if _starts_a_dump(tail) else tail for tail in tails)])
    return text


def _starts_a_dump(rest: str) -> bool:
    """Whether what follows a page's last words on their line is a new start, not the rest of a quotation."""
    return rest[:1].isalnum() or rest.startswith(("[", "#", "---", "- ", "!["))
