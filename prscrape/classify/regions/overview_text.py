"""The Overview tab as text or Markdown, of which only the header and the sidebar are read.

Its items run newest first, and only their markup tells a comment from a review or a reply. So their words
are kept, and given to nobody.
"""

from prscrape.classify.blocks import Block
from prscrape.classify.dialect import Dialect
from prscrape.classify.facts import InSection, MergeSentence
from prscrape.classify.page_text import PageText
from prscrape.classify.regions.header import Header
from prscrape.classify.regions.sidebar import classify_sidebar, find_sidebar
from prscrape.classify.rules import Rule
from prscrape.classify.timeline.walk import classify_timeline
from prscrape.classify.wording import Wording

_VIEWS = Wording(r"^(?:Comments )?(?:Skip comments )?All Unresolved Mine\b")


def is_overview_text(page: PageText, header: Header | None) -> bool:
    """Its header says so. Without one, the buttons above its list do."""
    if page.has_marked_times:  # as HTML has
        return False
    blocks = header.blocks if header else []
    sentence = next((block.fact for block in blocks if isinstance(block.fact, MergeSentence)), None)
    if sentence:
        return sentence.created.when is not None
    has_its_tab = any(block.rule is Rule.TAB_BAR and block.text.startswith("Overview") for block in blocks)
    return has_its_tab or ("Mine" in page.text and _VIEWS.regex.search(page.text) is not None)


def classify_overview_text(page: PageText, lines: range, dialect: Dialect) -> list[Block]:
    sidebar = find_sidebar(page, lines) or range(lines.stop, lines.stop)
    # A linked issue's title runs into its number, or is parted from it.
    blocks = [
        block.as_rule(Rule.UNATTRIBUTED) if _is_linked_issue(block) else block
        for block in classify_sidebar(page, sidebar)
    ]
    above = page.block(Rule.UNATTRIBUTED, lines.start, sidebar.start)
    below = classify_timeline(page, range(sidebar.stop, lines.stop), dialect)
    return [above] * (above.start < above.stop) + blocks + below


def _is_linked_issue(block: Block) -> bool:
    return block.rule is Rule.SIDEBAR_VALUE and block.fact == InSection("development")
