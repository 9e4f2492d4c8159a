"""Turn any number of inputs into a stream of records. A bad input is reported, and the others go on."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from prscrape.audit.diff_view import doubt_the_address
from prscrape.batch.schedule import Task, described, work_through
from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.inputs.addresses import is_url, url_of
from prscrape.inputs.dumps import Failed, InMemory, Loadable, Skipped, Stored, advised, cause
from prscrape.inputs.rows import Wanted
from prscrape.inputs.sources import find_items, one_by_one, opened
from prscrape.model import PageWarning, PullRequest, Source
from prscrape.pipeline import parse_all

__all__ = ["Failed", "Fetch", "Outcome", "Skipped", "read_records"]

Outcome = PullRequest | Skipped | Failed
Fetch = Callable[[str], Iterable[PullRequest]]


def read_records(
    names: Sequence[str],
    *,
    jobs: int | None = None,
    text_field: str | None = None,
    keep: Sequence[str] = (),
    fetch: Fetch | None = None,
) -> Generator[Outcome, None, None]:
    """Yield a record, `Skipped` or `Failed` for each page in the inputs, lazily and in input order.

    `-` is standard input. `jobs` is the most worker processes to use; by default, one a core.
    `keep` names the keys of a crawl's row that go into `page.source.fields`.
    `fetch` gives the records behind a URL. Without it, a URL is one page.
    """
    for are_urls, group in groupby(names, is_url):
        if are_urls and fetch:
            for name in group:
                yield from _fetched(url_of(name), fetch)
        else:
            tasks = one_by_one(find_items(list(group), Wanted(text_field, tuple(keep))))
            yield from work_through(tasks, _outcomes, jobs, on_death=lambda _, failure: failure)


def _fetched(url: str, fetch: Fetch) -> Iterator[Outcome]:
    """Yield the records behind a URL, and a failure if fetching raises an error."""
    try:
        yield from fetch(url)
    except Exception as error:
        yield _failure(Source(url=url), error)


def _outcomes(task: Task) -> Iterator[Outcome]:
    """Parse one task's page and yield its records, or the reason why it has none. Workers run this."""
    found = opened(task)
    if not isinstance(found, Loadable):
        yield found.record if isinstance(found, Stored) else found
        return
    source = found.source
    try:
        for record in parse_all(found.load()):
            warnings = _with_input_warnings(record.page.warnings, found)
            record.page = replace(record.page, source=source, warnings=warnings)
            doubt_the_address(record, source.url)
            yield record
    except Exception as error:
        yield _failure(source, error)


def _with_input_warnings(warnings: list[PageWarning], found: Loadable) -> list[PageWarning]:
    """Add the warnings about truncation and encoding that came from the crawl row around a page.

    The crawl's reason for a truncation replaces the parser's.
    """
    if isinstance(found, InMemory) and found.truncation:
        others = [warning for warning in warnings if warning.code != "truncated"]
        warnings = [PageWarning("truncated", found.truncation), *others]
    if isinstance(found, InMemory) and found.doubt:
        warnings = [*warnings, PageWarning("encoding", found.doubt)]
    return warnings


def _failure(source: Source, error: Exception) -> Skipped | Failed:
    """Convert an error to an outcome. A crawl's row that is not a pull request is skipped, not failed."""
    match error:
        case NotAPullRequest() if source.row is not None:
            return Skipped(source, str(error))
        case NotAPullRequest():
            return Failed(source, advised(error, was_fetched=bool(source.url)))
        case PrscrapeError() | OSError():
            return Failed(source, cause(error))
    return Failed(source, described(error))
