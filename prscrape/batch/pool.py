"""A process pool that keeps results in order, bounds its memory and survives the death of any worker.

The standard pools share one result pipe, so a worker that is killed as it writes can hang the run, and none
can tell which task did it. Here each worker has a pipe of its own and one batch at a time.
"""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar

from prscrape.errors import is_out_of_memory

Task = TypeVar("Task")
Result = TypeVar("Result")

# While one batch is slow the others' results pile up behind it. This bounds the pile, and so the memory.
BATCHES_AHEAD_PER_WORKER = 4
_EXIT_OUT_OF_MEMORY, _SIGKILL = 12, 9  # Windows has no name for the signal


def flat_map(
    work: Callable[[Task], Iterable[Result]],
    batches: Iterator[list[Task]],
    jobs: int,
    on_death: Callable[[Task, str], Result],
) -> Iterator[Result]:
    """Yield the results of `work` on each task, in order.

    For a task that kills its worker, call `on_death`.
    """
    pool = _Pool(work, jobs, on_death)
    try:
        yield from pool.run(batches)
    finally:
        pool.stop()


class _Batch(Generic[Task, Result]):
    """Tasks that go to a worker together, and their results once they are back."""

    def __init__(self, tasks: list[Task], is_retry: bool = False) -> None:
        self.tasks = tasks
        self.is_retry = is_retry
        self.results: list[Result] | None = None


class _Pool(Generic[Task, Result]):
    """The worker processes, and the batches whose results have not been yielded yet."""

    def __init__(
        self, work: Callable[[Task], Iterable[Result]], jobs: int, on_death: Callable[[Task, str], Result]
    ) -> None:
        self.work = work
        self.jobs = jobs
        self.on_death = on_death
        self.workers: dict[Connection, multiprocessing.Process] = {}
        self.busy: dict[Connection, _Batch[Task, Result]] = {}
        self.in_order: list[_Batch[Task, Result]] = []
        self.retries: deque[_Batch[Task, Result]] = deque()

    def run(self, batches: Iterator[list[Task]]) -> Iterator[Result]:
        """Hand the batches to workers, and yield their results in order."""
        while True:
            # Workers get their next batch before the caller gets results, so that both are busy at once.
            while len(self.busy) < self.jobs and (batch := self._next_batch(batches)):
                self._hand_out(batch)
            if not self.in_order:
                return
            results = self.in_order[0].results
            if results is not None:
                del self.in_order[0]
                yield from results
            ready = wait(list(self.busy), timeout=None if results is None else 0)
            for pipe in [pipe for pipe in self.busy if pipe in ready]:
                self._collect(pipe)

    def stop(self) -> None:
        """End all workers."""
        for pipe in list(self.workers):
            self._end_worker(pipe)

    def _next_batch(self, batches: Iterator[list[Task]]) -> _Batch[Task, Result] | None:
        """Return the next batch to run, retries first.

        Return None at the end, or if too many results wait.
        """
        if self.retries:
            return self.retries.popleft()
        if len(self.in_order) < self.jobs * BATCHES_AHEAD_PER_WORKER and (tasks := next(batches, None)):
            self.in_order.append(_Batch(tasks))
            return self.in_order[-1]
        return None

    def _hand_out(self, batch: _Batch[Task, Result]) -> None:
        pipe = self._idle_worker() or self._start_worker()
        self.busy[pipe] = batch
        with suppress(OSError):  # The worker is dead, which `_collect` will find.
            pipe.send(batch.tasks)

    def _collect(self, pipe: Connection) -> None:
        """Receive a worker's results. If it died, retry its tasks, or give up on one that was a retry."""
        batch = self.busy.pop(pipe)
        try:
            batch.results = pipe.recv()
        except (EOFError, OSError):
            how = self._end_worker(pipe)
            if batch.is_retry:
                batch.results = [self.on_death(batch.tasks[0], how)]
            else:
                self._retry_one_by_one(batch)

    def _retry_one_by_one(self, batch: _Batch[Task, Result]) -> None:
        """Queue each task as a batch of its own, so that only a task that kills a worker again is lost."""
        singles: list[_Batch[Task, Result]] = [_Batch([task], is_retry=True) for task in batch.tasks]
        place = self.in_order.index(batch)
        self.in_order[place : place + 1] = singles
        self.retries += singles

    def _idle_worker(self) -> Connection | None:
        idle = (pipe for pipe, worker in self.workers.items() if pipe not in self.busy and worker.is_alive())
        return next(idle, None)

    def _start_worker(self) -> Connection:
        ours, theirs = multiprocessing.Pipe()
        worker = multiprocessing.Process(target=_serve, args=(theirs, self.work), daemon=True)
        with theirs, _interrupts_held():
            worker.start()
            self.workers[ours] = worker
        return ours

    def _end_worker(self, pipe: Connection) -> str:
        """Kill a worker if it is still alive, and return how it ended, such as `ran out of memory`."""
        worker = self.workers.pop(pipe)
        worker.kill()
        worker.join()
        pipe.close()
        code = worker.exitcode or 0
        if code == _EXIT_OUT_OF_MEMORY:
            return "ran out of memory"
        if code == -_SIGKILL:
            return f"was killed by signal {_SIGKILL}, as happens when the system runs out of memory"
        return f"was killed by signal {-code}" if code < 0 else f"ended with exit code {code}"


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Block Ctrl-C for a while. A new worker inherits the block, so it has time to ignore the signal."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, work: Callable[[Task], Iterable[Result]]) -> None:
    """Run a worker's loop: receive a batch of tasks, do them, and send the results back."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C goes to the whole group; the parent ends us.
    try:
        threading.Thread(target=_exit_with_parent, daemon=True).start()
        with suppress(EOFError, ConnectionError):
            while True:
                pipe.send([result for task in pipe.recv() for result in work(task)])
    except Exception as error:
        if is_out_of_memory(error):
            os._exit(_EXIT_OUT_OF_MEMORY)
        raise


def _exit_with_parent() -> None:
    """Wait for the parent process to end, and then end this worker."""
    # A forked worker holds both ends of its pipe, so it would never see the end of a parent that was killed.
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
