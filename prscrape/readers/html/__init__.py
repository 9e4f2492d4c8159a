"""HTML: the page's text nodes as lines, each with what the markup knows about it."""

from prscrape.lines import Dump
from prscrape.model import PageWarning
from prscrape.readers.html.sheet import Sheet
from prscrape.readers.html.tree import build_tree
from prscrape.readers.html.trim import trim
from prscrape.readers.html.walk import walk


def read_html(data: bytes) -> Dump:
    sheet = Sheet(Dump("html", []))
    warnings = sheet.dump.warnings
    root = build_tree(trim(data), warnings)
    if root is not None:
        walk(root, sheet)
        # Some savers leave the closing tags out, so a page that reaches its footer counts as whole.
        if not sheet.has_footer and b"</html>" not in data[-4096:].lower():
            warnings.append(PageWarning("truncated", "the HTML breaks off before the end of the page"))
    return sheet.dump
