"""Checks on the first and last lines of a text dump.

Text has no opening or closing tag, so it may stop inside a value, or start with the end of another dump.
"""

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import RowByline
from prscrape.classify.regions.top import read_page_title
from prscrape.classify.rules import Kind, Rule
from prscrape.extract import Extraction
from prscrape.extract.notes import Notes
from prscrape.model import PullRequest
from prscrape.parts import ALL_PATHS, Path

_IDENTITY: tuple[Path, ...] = ("number", "title", "url", "repository")
# The fields that a cut last line can make wrong, by its kind. Other checks cover the remaining fields.
_FIELDS_BY_KIND: dict[Kind, tuple[Path, ...]] = {
    "header": ("headRefName",),
    "commit": ("commits",),
    "check": ("statusCheckRollup",),
    "file": ("files",),
    "code": ("files",),
    "sidebar": ("participants",),
}
_ENDS_OF_THE_MENUS = (
    "Public\n", "Private\n", "Internal\n", " archive\n", "Wiki\n", "Insights\n", "Settings\n", "New issue\n",
)  # fmt: skip
_BELOW_THE_ROWS = ("ProTip!", "GitHub, Inc")


def doubt_cut_end(page: ClassifiedPage, found: Extraction) -> Notes:
    """Mark as partial the fields that were read from a last line or item that may be cut short."""
    if page.tab == "list":
        return Notes(partial=list(ALL_PATHS) if _is_last_row_of_cut_list(page, found.record.number) else [])
    notes, last = Notes(), page.blocks[-1]
    if page.dump.ends_inside_a_line and not last.lines[-1].href:  # a line with a link cannot be cut
        is_all_top = last.rule is Rule.ABOVE_THE_HEADER
        notes.doubt(*(_IDENTITY if is_all_top else _FIELDS_BY_KIND.get(last.rule.kind, ())))
    if _ends_with_a_commit(page) and not found.reaches_the_end:
        notes.doubt("commits", "headRefOid")
    return notes


def doubt_joined_start(page: ClassifiedPage, record: PullRequest) -> Notes:
    """Mark the title or repository as partial if the page's top may come from a dump joined above it."""
    notes, first = Notes(), page.text.lines[0]
    tab = read_page_title(page.dump.title) or read_page_title(first.text)
    if tab and record.number not in (None, tab.number) and page.tab != "list":
        notes.warn("skipped-part", f"a part of this input is the top of another pull request, #{tab.number}")
        notes.doubt("repository", "url")
    if not tab and _has_unfinished_menus(page, record.title):
        notes.warn("unclear-value", "the menus break off at the title, so they may be another dump's")
        notes.doubt("title", "repository", "url")
    if not page.dump.follows_an_open_end or first.role == "preamble":
        return notes
    titles = page.all(Rule.TITLE, Rule.TITLE_AND_NUMBER)
    starts_with_title = any(block.lines[0].number == first.number for block in titles)
    title = tab.title if tab else record.title
    if (tab or starts_with_title) and title and page.text.text.count(title) < 2:
        notes.warn("unclear-value", "the first line may start with the last words of the dump above it")
        notes.doubt("title")
    return notes


def _has_unfinished_menus(page: ClassifiedPage, title: str | None) -> bool:
    """Decide whether the menus break off directly above the title, and so may be another dump's.

    GitHub's menus end in the repository's tabs, or in its name and badge if a crawler pruned the tabs.
    """
    heading = page.first(Rule.TITLE) or page.first(Rule.TITLE_AND_NUMBER)
    if heading is None or not title or heading.first_line.role or page.has(Rule.REPOSITORY_TABS):
        return False
    top = page.text.text[: page.text.offset(heading.start)]
    breaks_off = "Skip to content" in top and not top.endswith(_ENDS_OF_THE_MENUS)
    return breaks_off and page.text.text.count(title) < 2


def _ends_with_a_commit(page: ClassifiedPage) -> bool:
    """Decide whether the timeline's last item is a commit.

    Its message may then be cut short, or include the start of the next item.
    """
    items = (block for block in reversed(page.blocks) if block.rule.kind in ("byline", "event", "commit"))
    last = next(items, None)
    return last is not None and last.rule in (Rule.COMMIT_ID, Rule.LINKED_COMMIT) and page.tab != "commits"


def _is_last_row_of_cut_list(page: ClassifiedPage, number: int | None) -> bool:
    """Decide whether row `number` is the last row of a list that was cut off.

    A list with the menus above it should have the footer too. Rows that someone selected have neither.
    """
    last = page.all(Rule.ROW_BYLINE)[-1]
    if last.fact_as(RowByline).number != number or not page.has(Rule.REPOSITORY_TABS, Rule.REPOSITORY_NAME):
        return False
    below = page.text.text[page.text.offset(last.stop) :]
    return not any(words in below for words in _BELOW_THE_ROWS)
