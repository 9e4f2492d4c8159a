"""Finds where each HTML document starts and ends in an input that `cat` made of several dumps."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from prscrape.readers.joined_texts import LAST_WORDS_OF_A_FOOTER, PAGE_WORDS
from prscrape.readers.sniff import OPENING, starts_as_html

# Matches the next 1,000 bytes too, so that the doctype, `<html>` and `<head>` of a document are one match.
_HTML_OPENING = rb"(?is)<(?:!--[^<>]*+>\s*+<)?(?:!doctype\s+html|html[\s>]|head[\s>]).{0,1000}+"
_HTML_TITLE = rb"<title>[^<]{0,600}(?: Pull Request #\d|Pull requests \xc2\xb7 )"
_GITHUB_MARKUP = rb"github\.githubassets\.com|assets-cdn\.github\.com|gh-header|js-discussion|GitHub</title>"
_PAGE_ENDINGS = (b"</html>", *(words.encode() for words in LAST_WORDS_OF_A_FOOTER))


def documents(data: bytes) -> Iterator[bytes]:
    """Yield the input in pieces: each HTML document, and each stretch of text between them."""
    start: int | None = 0
    while start is not None:
        opening = data[start : start + OPENING]
        if starts_as_html(opening) and not _has_text_dump_before_html(opening):
            from prscrape.readers.html.seams import end_of_html, other_seams

            end = end_of_html(data, start)
            html = data[start:end]
            yield from (html[first:stop] for first, stop in pairwise((0, *other_seams(html), len(html))))
        else:
            end = _end_of_text(data, start)
            yield data[start:end]
        start = end


def _has_text_dump_before_html(opening: bytes) -> bool:
    """Decide whether the text before the first tag is a dump of its own, and not just a note."""
    above = opening.partition(b"<")[0].strip()
    return bool(above and re.search(PAGE_WORDS.encode(), above))


def _end_of_text(data: bytes, start: int) -> int | None:
    """Return the offset of the HTML document that follows the text at `start`, or None.

    A diff or a comment may contain an HTML document too. So one counts only if it has a pull request's title,
    follows the last words of a page, or has GitHub's markup in an input that ends in a tag.
    """
    if data.find(b"<", start) < 0:
        return None
    ends_in_markup = data[-OPENING:].rstrip().endswith(b">")
    openings = (found.start() for found in re.compile(_HTML_OPENING).finditer(data, start + 1))
    for at, following in pairwise(chain(openings, [len(data)])):
        if (
            re.compile(_HTML_TITLE).search(data, at, following)
            or data[max(start, at - 100) : at].rstrip().endswith(_PAGE_ENDINGS)
            or (ends_in_markup and re.compile(_GITHUB_MARKUP).search(data, at, following))
        ):
            return at
    return None
