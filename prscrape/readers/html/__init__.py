"""HTML: the page's text nodes as lines, each with what the markup knows about it."""

from prscrape.lines import Dump
from prscrape.model import PageWarning
from prscrape.readers.html.tree import build_tree
from prscrape.readers.html.walk import Walk


def read_html(data: bytes) -> Dump:
    dump = Dump("html", [])
    root = build_tree(data, dump.warnings)
    if root is not None:
        walk = Walk(dump)
        walk.run(root)
        # Some savers leave the closing tags out, so a page that reaches its footer counts as whole.
        if not walk.saw_footer and b"</html>" not in data[-4096:].lower():
            dump.warnings.append(PageWarning("truncated", "the HTML breaks off before the end of the page"))
    return dump
