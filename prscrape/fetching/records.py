"""The entry points of fetching, which turn the URL of a pull request or a list into records."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from prscrape.audit.diff_view import doubt_the_address
from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.fetching.downloads import Downloads, Progress
from prscrape.fetching.needs import Needs
from prscrape.fetching.pull_request import whole_record
from prscrape.fetching.tab import FetchedTab, prepare_for
from prscrape.inputs.addresses import is_url, pull_address, url_of
from prscrape.inputs.client import Client, NotPublic, with_advice
from prscrape.inputs.dumps import InMemory
from prscrape.inputs.page import open_page
from prscrape.model import PullRequest, Source
from prscrape.parts import ALL_PATHS
from prscrape.pipeline import ReadPage, read_pages, refuse_unread_rows
from prscrape.query.paths import is_known, nearest_path


def fetch_one(name: str, fields: Iterable[str] | None, *, one_page: bool) -> PullRequest:
    """Fetch the record of one pull request, using a new HTTP client."""
    url = url_of(name)
    if not is_url(url):
        raise PrscrapeError(f"{name!r} is neither a URL nor OWNER/REPO#N")
    paths = ALL_PATHS if fields is None else tuple(fields)
    for path in paths:
        if not is_known(path, PullRequest):
            raise ValueError(f"there is no field {path!r}. Did you mean {nearest_path(path)!r}?")
    with Client() as client:
        records = list(fetch_records(url, Needs(paths, one_page=one_page), client))
    if len(records) != 1 or records[0].page.tab == "list":
        raise NotAPullRequest("a list of pull requests")
    return records[0]


def fetch_records(
    url: str, needs: Needs, client: Client, progress: Progress = lambda status: None
) -> Iterator[PullRequest]:
    """Yield the record of a pull request, or one for each row of a list, whose pages are fetched lazily.

    Raises `PrscrapeError` if the first page, or a further page of a list, cannot be fetched or read.
    """
    with Downloads(client, progress) as downloads:
        first, reply, pages = _first_page(url, needs, downloads)
        records = _records_of(pages)
        is_list = any(record.page.tab == "list" for record in records)
        if is_list and needs.next_pages and not needs.one_page:
            yield from _rows_of_all_pages(url, reply, pages, downloads)
            return
        is_one_tab = len(records) == 1 and records[0].page.format == "html" and not is_list
        if is_one_tab and not needs.one_page:
            records = [_completed(url, reply, records[0], needs, downloads)]
    for record in records:
        doubt_the_address(record, first)
        doubt_the_address(record, reply.source.url)
        yield _with_source(url, record)
    refuse_unread_rows(pages)


def _first_page(url: str, needs: Needs, downloads: Downloads) -> tuple[str, InMemory, list[ReadPage]]:
    """Fetch the first needed tab, or else the named page. Return its URL, the reply and the pages in it."""

    def read(url: str) -> tuple[str, InMemory, list[ReadPage]]:
        """Download and parse one URL."""
        reply = downloads.get(url, meanwhile=partial(prepare_for, needs))
        return url, reply, read_pages(reply.load())

    if not needs.one_page and (address := pull_address(url)):
        needed, url = address.of_tab(needs.tabs(address.tab)[0]), address.of_tab(address.tab)
        if needed != url:
            with suppress(PrscrapeError):  # it is asked for again, and its failure told, with the other tabs
                return read(needed)
    try:
        return read(url)
    except NotPublic as error:
        raise PrscrapeError(with_advice(error)) from error


def _records_of(pages: list[ReadPage]) -> list[PullRequest]:
    return [record for page in pages for record in page.records]


def _completed(
    url: str, reply: InMemory, served: PullRequest, needs: Needs, downloads: Downloads
) -> PullRequest:
    """Extend the first page's record with its deferred content and, if their URLs are known, other tabs."""
    address = pull_address(url)
    # A renamed repository redirects, and so does `/issues/N` if N is a pull request.
    if address or "/pull/" not in url:
        address = pull_address(reply.source.url or url) or address
    if address:
        return whole_record(address, reply, served, needs, downloads)
    return FetchedTab(reply, served, needs, downloads).record()


def _rows_of_all_pages(
    url: str, reply: InMemory, pages: list[ReadPage], downloads: Downloads
) -> Iterator[PullRequest]:
    """Yield the rows of a list, following its "Next" links until a page has no new row.

    A row that moves to the next page between two requests is yielded only once.
    """
    from prscrape.fetching.lists import next_page

    seen: set[tuple[str | None, int | None]] = set()
    while new := [row for row in _records_of(pages) if (row.url, row.number) not in seen]:
        seen.update((row.url, row.number) for row in new)
        yield from (_with_source(url, row) for row in new)
        refuse_unread_rows(pages)
        try:
            following = next_page(reply.source.url or url, open_page(reply.load()).utf8)
            if following is None:
                return
            url, reply = following, downloads.get(following)
            pages = read_pages(reply.load())
            if any(page.classified.tab != "list" for page in pages):
                raise PrscrapeError("it is no list")
        except PrscrapeError as error:
            raise PrscrapeError(f"could not load the list's next page: {error}") from error
    refuse_unread_rows(pages)


def _with_source(url: str, record: PullRequest) -> PullRequest:
    """Return a copy of the record with this URL as its source."""
    return replace(record, page=replace(record.page, source=Source(url=url)))
