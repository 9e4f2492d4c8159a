"""HTML: the page's text nodes as lines, each with what the markup knows about it.

`selectors.py` is the table of what each element is. `walk.py` goes down the tree with it.
"""

from prscrape.model import PageWarning
from prscrape.readers.html.damage import has_lost_items, is_closed
from prscrape.readers.html.tags import check_limits, flattened
from prscrape.readers.html.tree import parse
from prscrape.readers.html.trim import trim
from prscrape.readers.html.walk import walk
from prscrape.readers.html.writer import Writer
from prscrape.readers.lines import Dump


def read_html(data: bytes) -> Dump:
    trimmed = trim(data)
    check_limits(trimmed)
    out, is_whole = _read(trimmed, data)
    if not is_whole:
        second, _ = _read(flattened(trimmed), data)
        out = max(
            out,
            second,
            key=lambda out: (not out.dump.has_lost_items, sum(len(line.text) for line in out.lines)),
        )
        out.dump.warnings.append(PageWarning("malformed", "the HTML is broken or nested too deeply"))
    dump = out.dump
    # Some savers leave the closing tags out, so a page that reaches its footer counts as whole.
    if not out.has_footer and not is_closed(data):
        dump.warnings.append(PageWarning("truncated", "the HTML breaks off before the end of the page"))
        if dump.lines and dump.lines[-1].role not in ("body", "message") and not data.rstrip().endswith(b">"):
            dump.lines.pop()  # half a name is a wrong one
    return dump


def _read(markup: bytes, original: bytes) -> tuple[Writer, bool]:
    """The page's lines, and whether all of it was read."""
    out = Writer()
    root, gave_up = parse(markup)
    if root is not None:
        walk(root, out)
        out.dump.has_lost_items = has_lost_items(markup, original, root, out)
    return out, not gave_up and not out.dump.has_lost_items
