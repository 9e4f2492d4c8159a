"""Classifies the Overview tab as text or Markdown, of which only the header and the sidebar are read.

Its items run newest first, and only their markup tells a comment from a review or a reply. So their words are
kept as unattributed text.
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
    """Decide whether a dump without markup is an Overview tab, by its header or else by its buttons."""
    if page.has_marked_times:  # as HTML has
        return False
    blocks = header.blocks if header else []
    sentence = next((block.fact for block in blocks if isinstance(block.fact, MergeSentence)), None)
    if sentence:
        return sentence.created.when is not None
    has_its_tab = any(block.rule is Rule.TAB_BAR and block.text.startswith("Overview") for block in blocks)
    return has_its_tab or ("Mine" in page.text and _VIEWS.regex.search(page.text) is not None)


def classify_overview_text(page: PageText, lines: range, dialect: Dialect) -> list[Block]:
    """Return blocks for the sidebar and what follows it, and one unattributed block for all above it."""
    sidebar = find_sidebar(page, lines) or range(lines.stop, lines.stop)
    # Linked issues are not read, because here a title runs into its number or is separated from it.
    blocks = [
        block.as_rule(Rule.UNATTRIBUTED) if _is_linked_issue(block) else block
        for block in classify_sidebar(page, sidebar)
    ]
    if lines.start < sidebar.start:
        blocks.insert(0, page.block(Rule.UNATTRIBUTED, lines.start, sidebar.start))
    return blocks + classify_timeline(page, range(sidebar.stop, lines.stop), dialect)


def _is_linked_issue(block: Block) -> bool:
    return block.rule is Rule.SIDEBAR_VALUE and block.fact == InSection("development")
