"""HTML: the page's text nodes as lines, each with what the markup knows about it."""

from prscrape.model import PageWarning
from prscrape.readers.html.damage import is_closed, lost_items
from prscrape.readers.html.sheet import Sheet
from prscrape.readers.html.tree import parse, repaired
from prscrape.readers.html.trim import trim
from prscrape.readers.html.walk import walk
from prscrape.readers.lines import Dump


def read_html(data: bytes) -> Dump:
    trimmed = trim(data)
    sheet, is_whole = _read(trimmed, data)
    if not is_whole:
        # lxml stops at its depth limit and at a stray </html>. Beautiful Soup is slow, but reads on.
        second, _ = _read(repaired(trimmed), data)
        sheet = max(sheet, second, key=lambda sheet: (not sheet.dump.has_lost_items, len(sheet.dump.lines)))
        sheet.dump.warnings.append(PageWarning("malformed", "the HTML is broken or nested too deeply"))
    dump = sheet.dump
    # Some savers leave the closing tags out, so a page that reaches its footer counts as whole.
    if not sheet.has_footer and not is_closed(data):
        dump.warnings.append(PageWarning("truncated", "the HTML breaks off before the end of the page"))
        if dump.lines and dump.lines[-1].role not in ("body", "message") and not data.rstrip().endswith(b">"):
            dump.lines.pop()  # half a name is a wrong one
    return dump


def _read(markup: bytes, original: bytes) -> tuple[Sheet, bool]:
    """The page's lines, and whether all of it was read."""
    sheet = Sheet(Dump("html", []))
    root, gave_up = parse(markup)
    if root is not None:
        walk(root, sheet)
        sheet.dump.has_lost_items = lost_items(markup, original, root, sheet)
    return sheet, not gave_up and not sheet.dump.has_lost_items
