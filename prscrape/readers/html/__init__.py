"""Reads HTML: each text node of the page becomes a line, with the facts that its markup gives.

`selectors.py` maps elements to the functions that read them, and `walk.py` goes through the tree and calls
those. Each such function adds lines to a `Writer`, and returns True if the walk should also read the
element's content. The functions are in the modules named for the parts of a page, and in `elements.py`.
"""

import re

from prscrape.model import PageWarning
from prscrape.readers.html.damage import drop_unfinished, has_lost_items, is_closed
from prscrape.readers.html.overview import put_oldest_first
from prscrape.readers.html.tags import check_limits, flattened
from prscrape.readers.html.tree import parse, plain_memory_errors
from prscrape.readers.html.trim import trim
from prscrape.readers.html.walk import walk
from prscrape.readers.html.writer import Writer
from prscrape.readers.lines import Dump

_ARCHIVE_PREFIX = rb'="(?:(?:https?:)?//web\.archive\.org)?/web/\d{14}\w{0,3}/(?=https?://)'
_ARCHIVE_SEARCH_BYTES = 8192
_SAVED_FROM = rb"(?:saved from url=\(\d++\)|\n url: )(https?://\S++)"  # by a browser, and by SingleFile
_SAVED_FROM_BYTES = 1024


@plain_memory_errors()
def read_html(data: bytes) -> Dump:
    """Read one HTML document. If broken markup hid part of it, read a flattened copy and keep the better."""
    markup = trim(data)
    if _is_archived(data):
        markup = re.sub(_ARCHIVE_PREFIX, b'="', markup)
    if b"\r" in markup and b"\n" in markup:  # a parser would turn the end of a CRLF file's line into LF
        markup = markup.replace(b"\r<", b"&#13;<")
    check_limits(markup)
    dump, is_whole = _read(markup, data)
    if not is_whole:
        second, _ = _read(flattened(markup), data)
        dump = max(dump, second, key=_completeness)
        dump.warnings.append(PageWarning("malformed", "the HTML is broken or nested too deeply"))
    dump.addresses += (
        url.decode(errors="replace") for url in re.findall(_SAVED_FROM, data[:_SAVED_FROM_BYTES])
    )
    if dump.is_cut:
        dump.warnings.append(PageWarning("truncated", "the HTML breaks off before the end of the page"))
    return dump


def _completeness(dump: Dump) -> tuple[bool, int]:
    return not dump.has_lost_items, sum(len(line.text) for line in dump.lines)


def _is_archived(page: bytes) -> bool:
    """Decide whether the Wayback Machine saved the page. It prefixes every URL, even those in `<head>`."""
    top = page[:_ARCHIVE_SEARCH_BYTES].partition(b"<body")[0].partition(b"<div")[0]
    return b"/web/" in top and re.search(_ARCHIVE_PREFIX, top) is not None


def _read(markup: bytes, original: bytes) -> tuple[Dump, bool]:
    """Parse and walk the markup. Return the dump, and whether all of the markup was read."""
    out = Writer(markup)
    dump, (root, gave_up) = out.dump, parse(markup)
    if root is not None:
        walk(root, out)
        dump.has_lost_items = has_lost_items(markup, original, root, out)
    # Some savers leave the closing tags out, so a page that reaches its footer counts as whole.
    dump.is_cut = not out.has_footer and not is_closed(original)
    if dump.is_cut:
        drop_unfinished(out, original)
    put_oldest_first(out)
    if not out.has_colours:
        dump.can_push.clear()
    return dump, not gave_up and not dump.has_lost_items
