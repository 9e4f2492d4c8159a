"""The records behind an address."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from prscrape.audit.diff_view import doubt_the_address
from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.fetching.downloads import Downloads, Progress
from prscrape.fetching.needs import Needs
from prscrape.fetching.pull_request import whole_record
from prscrape.fetching.tab import FetchedTab, prepare_for
from prscrape.inputs.addresses import is_url, pull_address, url_of
from prscrape.inputs.client import Client, with_advice
from prscrape.inputs.dumps import InMemory
from prscrape.inputs.page import open_page
from prscrape.model import PullRequest, Source
from prscrape.parts import ALL_PATHS
from prscrape.pipeline import parse_all
from prscrape.query.paths import is_known, nearest_path


def fetch_one(name: str, fields: Iterable[str] | None, *, one_page: bool) -> PullRequest:
    """The record of one pull request, over connections of its own."""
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
    """One record for a pull request, and one for each row of a list, whose pages are fetched lazily.

    Raises `PrscrapeError` if the first page, or a further page of a list, cannot be fetched or read.
    """
    address = None if needs.one_page else pull_address(url)
    with Downloads(client, progress) as downloads:
        first = address.of_tab(needs.tabs(address.tab)[0]) if address else url
        try:
            reply = downloads.get(first, meanwhile=partial(prepare_for, needs))
        except PrscrapeError as error:
            raise PrscrapeError(with_advice(error)) from error
        records = list(parse_all(reply.load()))
        is_list = any(record.page.tab == "list" for record in records)
        if is_list and needs.next_pages and not needs.one_page:
            yield from _rows_of_all_pages(url, reply, records, downloads)
            return
        is_one_tab = len(records) == 1 and records[0].page.format == "html" and not is_list
        if is_one_tab and not needs.one_page:
            records = [_completed(url, reply, records[0], needs, downloads)]
    for record in records:
        doubt_the_address(record, first)
        doubt_the_address(record, reply.source.url)
        yield _from(url, record)


def _completed(
    url: str, reply: InMemory, served: PullRequest, needs: Needs, downloads: Downloads
) -> PullRequest:
    address = pull_address(url)
    # A renamed repository redirects, and so does `/issues/N` if N is a pull request.
    if address or "/pull/" not in url:
        address = pull_address(reply.source.url or url) or address
    if address:
        return whole_record(address, reply, served, needs, downloads)
    return FetchedTab(reply, served, needs, downloads).record()


def _rows_of_all_pages(
    url: str, reply: InMemory, rows: list[PullRequest], downloads: Downloads
) -> Iterator[PullRequest]:
    """A row that has moved to the next page comes only once. A page with no new row ends the list."""
    from prscrape.fetching.lists import next_page

    seen: set[tuple[str | None, int | None]] = set()
    while new := [row for row in rows if (row.url, row.number) not in seen]:
        seen.update((row.url, row.number) for row in new)
        yield from (_from(url, row) for row in new)
        try:
            following = next_page(reply.source.url or url, open_page(reply.load()).utf8)
            if following is None:
                return
            url, reply = following, downloads.get(following)
            rows = list(parse_all(reply.load()))
            if any(row.page.tab != "list" for row in rows):
                raise PrscrapeError("it is no list")
        except PrscrapeError as error:
            raise PrscrapeError(f"could not load the list's next page: {error}") from error


def _from(url: str, record: PullRequest) -> PullRequest:
    return replace(record, page=replace(record.page, source=Source(url=url)))
