"""The pull request's number, title, repository and address.

The visible header is trusted first. The browser tab's title, the address and the embedded data may be left
over from an earlier page, so each is used only if it has the header's number.
"""

import msgspec

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import Heading, MergeSentence, RepositoryName, Sentence
from prscrape.classify.regions.top import read_page_title
from prscrape.classify.rules import EventType, Rule
from prscrape.classify.wording import LOGIN, REPOSITORY_NAME, Wording
from prscrape.extract.bodies import with_its_spaces
from prscrape.extract.links import Links, links_of
from prscrape.extract.notes import Notes
from prscrape.readers.lines import Embedded

_ADDRESS = Wording(
    rf"(?:https?://[^/]++)?/(?P<repository>{LOGIN}/{REPOSITORY_NAME})/pull/(?P<number>\d{{1,9}})(?!\d)"
)
_NODE_ID_STARTS = ("PR_", "MDExOlB1bGxSZXF1ZXN0")  # until 2021: `011:PullRequest` in Base64


class Identity(msgspec.Struct, frozen=True):
    """The values that say which pull request a page is about."""

    number: int | None
    title: str | None
    repository: str | None
    author: str | None  # as the browser tab's title has it
    links: Links
    embedded: Embedded  # empty unless it is about this pull request
    notes: Notes
    node_id: str | None = None
    database_id: str | None = None


class _Address(msgspec.Struct, frozen=True):
    repository: str
    number: int


def read_identity(page: ClassifiedPage) -> Identity:
    """Read the number, title and repository, each from the most reliable source that has it."""
    heading = page.fact(Rule.TITLE_AND_NUMBER, Heading) or page.fact(Rule.NUMBER, Heading)
    tab, address = read_page_title(page.title), _address(page.dump.url) or _linked_address(page)
    number = next((source.number for source in (heading, tab, address) if source and source.number), None)
    tab = tab if tab and tab.number == number else None
    address = address if address and address.number == number else None

    sentence = page.fact(Rule.MERGE_SENTENCE, MergeSentence)
    name = page.fact(Rule.REPOSITORY_NAME, RepositoryName)
    names = (
        sentence.base.repository if sentence and sentence.base else None,
        name.name_with_owner if name else None,
        tab.repository if tab else None,
        address.repository if address else None,
    )
    repository = next(filter(None, names), None)
    if tab and tab.repository and tab.repository.lower() != (repository or "").lower():
        tab = None
    embedded = page.dump.embedded
    if not number or embedded.number != number or embedded.repository not in (repository, None):
        embedded = Embedded()

    title, is_exact = _shown_title(page, heading)
    if tab and (title is None or _letters(title) == _letters(tab.title)):
        title, is_exact = tab.title, True
    if title and (shown := page.first(Rule.TITLE) or page.first(Rule.TITLE_AND_NUMBER)):
        title = with_its_spaces(title, shown.lines)
    database_id = page.dump.database_id if address and page.dump.database_id.isdecimal() else None
    return Identity(
        number,
        title or embedded.title,
        repository,
        tab.author if tab else None,
        links_of(page.dump, repository, number),
        embedded,
        Notes() if is_exact else Notes(partial=["title"]),
        page.dump.node_id if page.dump.node_id.startswith(_NODE_ID_STARTS) else embedded.node_id,
        embedded.database_id or database_id,
    )


def _shown_title(page: ClassifiedPage, heading: Heading | None) -> tuple[str | None, bool]:
    """Return the title in the header, and whether it is exact.

    It is inexact if it was wrapped or split at its inline code, which loses spaces. It is also inexact with
    no number beside it, as the selection may have begun inside it.
    """
    end, start = heading.title if heading else None, page.first(Rule.TITLE)
    if start is None:
        return end, True
    title = f"{start.text} {end}" if end else start.text
    return title, heading is not None and title == start.first_line.text


def _address(url: str) -> _Address | None:
    match = _ADDRESS.regex.match(url) if url else None
    return match and _Address(match["repository"], int(match["number"]))


def _linked_address(page: ClassifiedPage) -> _Address | None:
    """Return the pull request's address from a Markdown dump's links.

    Only links that cannot lead elsewhere count: those of a tab, a commit's id or an item's time.
    """
    if page.dump.format != "markdown":
        return None
    hrefs = [block.lines[-1].href for block in page.all(Rule.TAB_BAR, Rule.COMMIT_ID)]
    dated = page.all(Rule.COMMENT_BYLINE) + page.events(EventType.MERGED)
    hrefs += [block.fact_as(Sentence).time.href for block in dated]
    return next(filter(None, map(_address, hrefs)), None)


def _letters(title: str) -> str:
    """Remove spaces and backticks, so that two copies of a title can be compared."""
    return "".join(title.replace("`", "").split())
