"""Detects which tab was saved, and passes each region below the header to its own classifier."""

from itertools import groupby

from prscrape.classify.blocks import Block
from prscrape.classify.dialect import Dialect
from prscrape.classify.facts import TabBar
from prscrape.classify.page_text import PageText
from prscrape.classify.phrases.sentences import first_sentence
from prscrape.classify.regions.diff_toolbar import classify_toolbar, end_of_toolbar
from prscrape.classify.regions.header import Header
from prscrape.classify.regions.merge_box import classify_merge_box, find_merge_box
from prscrape.classify.regions.sidebar import classify_sidebar, find_sidebar
from prscrape.classify.rules import Rule
from prscrape.classify.timeline.file_headers import file_at
from prscrape.classify.timeline.walk import classify_timeline
from prscrape.classify.wording import COMMITS_DAY, Wording
from prscrape.model import Tab
from prscrape.readers.lines import WRITTEN, Dump

_TAB_WORDS: tuple[tuple[Tab, Wording], ...] = (
    ("commits", COMMITS_DAY),
    (
        "files",
        Wording(
            r"^(?:File filter|Changes from\sall commits|Filter (?:changed )?files"
            r"|\d+ / \d+ (?:files )?viewed)"
        ),
    ),
    (
        "checks",
        Wording(
            r"^(?:Set up job|(?:\w[^\n]{0,100}\x20)?on: (?:pull_request|push)\w*"
            r"|Workflow runs completed with no jobs)\n"
        ),
    ),
)
_LINES_NEAR_THE_HEADER = 20


def find_tab(dump: Dump, page: PageText, header: Header | None, start: int) -> Tab | None:
    """Return the tab that was saved, judged by its content or else by the tab bar.

    Meta tags and embedded data are not used, because they may be stale.
    """
    if header and header.has(Rule.CONVERSATION_HEADING):
        return "conversation"
    if not header and page.words_at(start - 1) == "Conversation":
        return "conversation"
    if header and header.has(Rule.SELECTED_COMMIT):
        return "checks"
    if dump.tree_paths:
        return "files"
    header_blocks = header.blocks if header else []
    bars = (block.fact for block in header_blocks if isinstance(block.fact, TabBar))
    return _tab_of_content(page, start) or next((bar.current for bar in bars), None)


def _tab_of_content(page: PageText, start: int) -> Tab | None:
    """Return the tab that the words below the header belong to, or None if they do not say."""
    timeline = first_sentence(page, len(page))
    stop = len(page) if timeline is None else timeline
    for tab, words in _TAB_WORDS:
        if page.search(words, start, min(stop, start + _LINES_NEAR_THE_HEADER)):
            return tab
    if _first_file_header_line(page, range(start, stop)) is not None:
        return "files"
    if timeline is not None or page.find("Jump to bottom", 0, start) is not None:
        return "conversation"
    return None


def classify_content(page: PageText, lines: range, tab: Tab | None, dialect: Dialect) -> list[Block]:
    """Return blocks that cover the lines below the header, by the rules of their tab."""
    if tab == "commits":
        from prscrape.classify.regions.commits_tab import classify_commits

        return classify_commits(page, lines)
    if tab == "checks":
        from prscrape.classify.regions.checks_tab import classify_checks

        return classify_checks(page, lines)
    if tab == "files":
        blocks = _classify_files(page, lines, dialect)
    else:
        blocks = _classify_conversation(page, lines, dialect)
    is_marked = dialect.format == "html" and any(
        line.role in ("body", "code") or line.region == "overview" for line in page.lines
    )
    return _unmarked_text_as_chrome(page, blocks) if is_marked else blocks


def _first_file_header_line(page: PageText, lines: range) -> int | None:
    return next((line for line in lines if file_at(page, line)), None)


def _classify_files(page: PageText, lines: range, dialect: Dialect) -> list[Block]:
    """Classify a Files tab: the toolbar, and then the diffs."""
    first = _first_file_header_line(page, lines) or end_of_toolbar(page, lines)
    diffs = classify_timeline(page, range(first, lines.stop), dialect, is_diff=True)
    return classify_toolbar(page, range(lines.start, first)) + diffs


def _classify_conversation(page: PageText, lines: range, dialect: Dialect) -> list[Block]:
    """Classify a Conversation tab: the sidebar, the merge box, and the timeline around them."""
    sidebar = find_sidebar(page, lines) or range(lines.stop, lines.stop)
    # Until 2019 the sidebar came before the timeline.
    is_sidebar_first = sidebar.start <= lines.start + 2
    if is_sidebar_first:
        box = find_merge_box(page, range(sidebar.stop, lines.stop))
        regions = [(sidebar, classify_sidebar), (box, classify_merge_box)]
    else:
        box = find_merge_box(page, range(lines.start, sidebar.start))
        regions = [(box, classify_merge_box), (sidebar, classify_sidebar)]
    blocks: list[Block] = []
    start = lines.start
    for region, classify_region in regions:
        if region and region.start >= start:
            blocks += classify_timeline(page, range(start, region.start), dialect)
            blocks += classify_region(page, region)
            start = blocks[-1].stop
    return blocks + classify_timeline(page, range(start, lines.stop), dialect)


def _unmarked_text_as_chrome(page: PageText, blocks: list[Block]) -> list[Block]:
    """Reclassify unmarked text as chrome, on a page whose markup marks what people wrote.

    The exception is text below a comment's byline that no marked body follows: there a selector has failed.
    """
    kept: list[Block] = []
    for at, block in enumerate(blocks):
        is_lost_body = block.rule == Rule.COMMENT_BODY and not _has_marked_body(blocks, at)
        if block.rule.kind not in ("written", "code") or block.rule == Rule.MARKED_BODY or is_lost_body:
            kept.append(block)
            continue
        runs = groupby(range(block.start, block.stop), lambda line: page.words[line] == WRITTEN)
        for is_marked, run in runs:
            lines = list(run)
            rule = block.rule if is_marked else Rule.OUTSIDE_WRITTEN_TEXT
            kept.append(page.block(rule, lines[0], lines[-1] + 1))
    return kept


def _has_marked_body(blocks: list[Block], at: int) -> bool:
    """Decide whether a marked body follows the block at this index, within the same item."""
    below = (
        block for block in blocks[at + 1 : at + 20] if block.rule.kind != "chrome" or block.rule is Rule.ITEM
    )
    return next((block.rule for block in below if block.rule != Rule.COMMENT_BODY), None) == Rule.MARKED_BODY
