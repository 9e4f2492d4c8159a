"""Stage 3: groups every line into a block, which has the rule that classified it and the values read.

Position comes before wording. The header is found first. The lines above it are the site's menus, and the
lines below it are read by the rules of the tab that was saved.
"""

from prscrape.classify import other_pages, page_kind
from prscrape.classify.dialect import dialect_of
from prscrape.classify.layout import classify_content, find_tab
from prscrape.classify.page import ClassifiedPage
from prscrape.classify.page_text import PageText
from prscrape.classify.regions.header import find_own_header
from prscrape.classify.regions.overview_text import classify_overview_text, is_overview_text
from prscrape.classify.regions.top import classify_top, end_of_top, find_page_title
from prscrape.classify.rules import Rule
from prscrape.errors import NotAPullRequest
from prscrape.readers.lines import Dump

__all__ = ["ClassifiedPage", "classify"]


def classify(dump: Dump) -> ClassifiedPage | NotAPullRequest:
    """Classify every line of a dump. If it is no pull request or list, return an error that says why."""
    page = PageText(dump.lines, has_regions=dump.format == "html")
    if other_pages.is_gitea(page):
        return NotAPullRequest(other_pages.GITEA)
    dialect = dialect_of(page, dump.format)
    header = find_own_header(page, dialect)
    title_line = find_page_title(page)
    title = dump.title if title_line is None or "·" in dump.title else page.words[title_line]
    if not page_kind.is_current(title, header):
        title = ""
    if header is None or not header.has(Rule.MERGE_SENTENCE):
        from prscrape.classify.regions.list_page import classify_list, is_list

        if dump.embedded.rows or is_list(page, title):
            return ClassifiedPage(dump, page, dialect, title, "list", classify_list(page, dialect))
        if seems := other_pages.look_alike(page, title, dump.url):
            return NotAPullRequest(seems)
    if header:
        start = header.stop
        blocks = classify_top(page, header.start) + header.blocks
    else:
        start = end_of_top(page, title_line)
        blocks = classify_top(page, start)
    tab = find_tab(dump, page, header, start)
    stop = title_line if title_line is not None and title_line >= start else len(page)
    if tab in (None, "conversation") and is_overview_text(page, header):
        blocks += classify_overview_text(page, range(start, stop), dialect)
    else:
        blocks += classify_content(page, range(start, stop), tab, dialect)
    if stop < len(page):
        blocks.append(page.block(Rule.PAGE_TITLE, stop))
        blocks += classify_content(page, range(stop + 1, len(page)), None, dialect)
    classified = ClassifiedPage(dump, page, dialect, title, tab, blocks)
    if not page_kind.is_pull_request(classified):
        return NotAPullRequest(other_pages.describe(dump, page))
    return classified
