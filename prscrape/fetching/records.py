"""The records behind an address."""

from collections.abc import Iterator

from msgspec.structs import replace

from prscrape.errors import PrscrapeError
from prscrape.fetching.downloads import Downloads, Progress
from prscrape.fetching.needs import Needs
from prscrape.fetching.pull_request import whole_record
from prscrape.fetching.tab import FetchedTab
from prscrape.inputs.addresses import pull_address
from prscrape.inputs.client import Client, with_advice
from prscrape.inputs.dumps import InMemory
from prscrape.inputs.page import open_page
from prscrape.model import PullRequest, Source
from prscrape.pipeline import parse_all


def fetch_records(
    url: str, needs: Needs, client: Client, progress: Progress = lambda status: None
) -> Iterator[PullRequest]:
    """One record for a pull request, and one for each row of a list, whose pages are fetched lazily.

    Raises `PrscrapeError` if the first page, or a further page of a list, cannot be fetched or read.
    """
    address = None if needs.one_page else pull_address(url)
    with Downloads(client, progress) as downloads:
        try:
            reply = downloads.get(address.of_tab(needs.tabs(address.tab)[0]) if address else url)
        except PrscrapeError as error:
            raise PrscrapeError(with_advice(error)) from error
        records = list(parse_all(reply.load()))
        is_list = any(record.page.tab == "list" for record in records)
        if is_list and needs.next_pages and not needs.one_page:
            yield from _rows_of_all_pages(url, reply, records, downloads)
            return
        if len(records) == 1 and records[0].page.format == "html" and not (is_list or needs.one_page):
            # A renamed repository redirects, and so does an issue's address with a pull request's number.
            address = pull_address(reply.source.url or url) or address
            if address:
                records = [whole_record(address, reply, records[0], needs, downloads)]
            else:
                records = [FetchedTab(reply, records[0], needs, downloads).record()]
    yield from (_from(url, record) for record in records)


def _rows_of_all_pages(
    url: str, reply: InMemory, rows: list[PullRequest], downloads: Downloads
) -> Iterator[PullRequest]:
    """A row that has moved on to the next page comes only once. A page with no new row ends the list."""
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
