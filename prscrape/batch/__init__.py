"""Any number of inputs become a stream of records. One that is bad never costs the others."""

from collections.abc import Generator, Iterator, Sequence

from msgspec.structs import replace

from prscrape.batch.schedule import Task, described, work_through
from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.inputs.dumps import Failed, InMemory, Loadable, Skipped, Stored, advised, cause
from prscrape.inputs.rows import Wanted
from prscrape.inputs.sources import find_items, one_by_one, opened
from prscrape.model import PageWarning, PullRequest, Source
from prscrape.pipeline import parse_all

__all__ = ["Failed", "Outcome", "Skipped", "read_records"]

Outcome = PullRequest | Skipped | Failed


def read_records(
    names: Sequence[str], *, jobs: int | None = None, text_field: str | None = None, keep: Sequence[str] = ()
) -> Generator[Outcome, None, None]:
    """What became of each page in these files, folders and URLs, lazily and in input order.

    `-` is standard input. `jobs` is the most worker processes to use; by default, one a core.
    `keep` names the keys of a crawl's row that go into `page.source.fields`.
    """
    tasks = one_by_one(find_items(names, Wanted(text_field, tuple(keep))))
    yield from work_through(tasks, _outcomes, jobs, on_death=lambda _, failure: failure)


def _outcomes(task: Task) -> Iterator[Outcome]:
    found = opened(task)
    if not isinstance(found, Loadable):
        yield found.record if isinstance(found, Stored) else found
        return
    source = found.source
    try:
        for record in parse_all(found.load()):
            page = replace(
                record.page, source=source, warnings=_with_the_inputs_own(record.page.warnings, found)
            )
            yield replace(record, page=page)
    except NotAPullRequest as refusal:
        yield _refused(source, refusal)
    except (PrscrapeError, OSError) as error:
        yield Failed(source, cause(error))
    except Exception as bug:
        yield Failed(source, described(bug))


def _with_the_inputs_own(warnings: list[PageWarning], found: Loadable) -> list[PageWarning]:
    """Add what only the row around a page can tell. Its cause for a cut replaces the parser's."""
    if isinstance(found, InMemory) and found.truncation:
        others = [warning for warning in warnings if warning.code != "truncated"]
        warnings = [PageWarning("truncated", found.truncation), *others]
    if isinstance(found, InMemory) and found.doubt:
        warnings = [*warnings, PageWarning("encoding", found.doubt)]
    return warnings


def _refused(source: Source, refusal: NotAPullRequest) -> Skipped | Failed:
    if source.row is not None:
        return Skipped(source, str(refusal))
    return Failed(source, advised(refusal, was_fetched=bool(source.url)))
