"""Any number of inputs become a stream of records. One that is bad never costs the others."""

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import chain, islice

from msgspec.structs import replace

from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.inputs.dumps import Failed, Found, Loadable, Skipped, advised, cause
from prscrape.inputs.sources import find_pages
from prscrape.model import PullRequest, Source
from prscrape.pipeline import parse_all

__all__ = ["Failed", "Outcome", "Skipped", "read_records"]

Outcome = PullRequest | Skipped | Failed

# Work is weighed in bytes of HTML. A batch is some 50 ms of it: long enough to dwarf the trip to a worker,
# short enough to keep all of them busy until the end.
PAGE_WEIGHT = 100_000
BATCH_WEIGHT = 4_000_000
BATCHES_WORTH_A_POOL = 3


def read_records(
    names: Sequence[str], *, jobs: int | None = None, text_field: str | None = None
) -> Generator[Outcome, None, None]:
    """What became of each page in these files, folders and URLs, lazily and in input order.

    `-` is standard input. `jobs` is the most worker processes to use; by default, one a core.
    """
    pages = find_pages(names, text_field)
    jobs = jobs or _cores()
    # Every run starts in this process: the first record comes at once, and forked workers start warm.
    for found in pages if jobs == 1 else _one_batch(pages):
        yield from _outcomes(found)

    batches = iter(lambda: list(_one_batch(pages)), [])
    ahead = list(islice(batches, BATCHES_WORTH_A_POOL))
    if len(ahead) < BATCHES_WORTH_A_POOL:
        for found in chain.from_iterable(ahead):
            yield from _outcomes(found)
    else:
        from prscrape.batch.pool import flat_map

        yield from flat_map(_outcomes, chain(ahead, batches), jobs, on_death=_worker_died)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _one_batch(pages: Iterable[Found]) -> Iterator[Found]:
    weight = 0
    for found in pages:
        yield found
        weight += PAGE_WEIGHT + (found.size if isinstance(found, Loadable) else 0)
        if weight >= BATCH_WEIGHT:
            return


def _outcomes(found: Found) -> Iterator[Outcome]:
    if not isinstance(found, Loadable):
        yield found
        return
    source = found.source
    try:
        for record in parse_all(found.load()):
            yield replace(record, page=replace(record.page, source=source))
    except NotAPullRequest as refusal:
        yield _refused(source, refusal)
    except (PrscrapeError, OSError) as error:
        yield Failed(source, cause(error))
    except Exception as error:  # A bug that one page brings out must not end a run over a million.
        yield Failed(source, f"a bug in prscrape, please report it: {type(error).__name__}: {error}")


def _refused(source: Source, refusal: NotAPullRequest) -> Skipped | Failed:
    if source.row is not None:
        return Skipped(source, str(refusal))
    return Failed(source, advised(refusal, was_fetched=bool(source.url)))


def _worker_died(found: Found, how: str) -> Outcome:
    return Failed(found.source, f"the worker process that was parsing it {how}")
