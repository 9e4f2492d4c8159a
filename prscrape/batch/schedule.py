"""Run the work on each page in this process or, if there is enough of it, in worker processes."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from prscrape.errors import OUT_OF_MEMORY, is_out_of_memory
from prscrape.inputs.dumps import Failed, Found, Loadable
from prscrape.inputs.rows import Row

Task = Found | Row
Result = TypeVar("Result")
_SIZED = Loadable | Row

# Work is weighed in bytes of HTML. A batch is some 50 ms of it: long enough to dwarf the trip to a worker,
# short enough to keep all of them busy until the end.
PAGE_WEIGHT = 100_000
BATCH_WEIGHT = 4_000_000
BATCHES_WORTH_A_POOL = 3


def work_through(
    tasks: Iterator[Task],
    work: Callable[[Task], Iterable[Result]],
    jobs: int | None,
    on_death: Callable[[Task, Failed], Result],
) -> Iterator[Result]:
    """Yield the results of `work`, lazily and in order. For a task that kills its worker, call `on_death`."""
    jobs = jobs or _cores()
    # Every run starts in this process: the first result comes at once, and forked workers start warm.
    local_tasks = tasks if jobs == 1 else _one_batch(tasks)
    for task in local_tasks:
        yield from work(task)

    batches = iter(lambda: list(_one_batch(tasks)), [])
    ahead = list(islice(batches, BATCHES_WORTH_A_POOL))
    if len(ahead) < BATCHES_WORTH_A_POOL:
        for task in chain.from_iterable(ahead):
            yield from work(task)
        return

    from prscrape.batch.pool import flat_map

    def died(task: Task, how: str) -> Result:
        return on_death(task, Failed(task.source, f"the worker process that was parsing it {how}"))

    yield from flat_map(work, chain(ahead, batches), jobs, on_death=died)


def described(bug: Exception) -> str:
    """Return a message for an unexpected error, so that one page's bug does not end a long run."""
    if is_out_of_memory(bug):
        return OUT_OF_MEMORY
    return f"a bug in prscrape, please report it: {type(bug).__name__}: {bug}"


def _cores() -> int:
    """Return the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _one_batch(tasks: Iterable[Task]) -> Iterator[Task]:
    """Yield tasks until they add up to one batch of work."""
    weight = 0
    for task in tasks:
        yield task
        weight += PAGE_WEIGHT + (task.size if isinstance(task, _SIZED) else 0)
        if weight >= BATCH_WEIGHT:
            return
