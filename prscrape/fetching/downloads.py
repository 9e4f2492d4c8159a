"""The download queue of one pull request: four requests at a time, by priority, and at most 200."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from queue import Empty, PriorityQueue, SimpleQueue
from threading import Lock, Thread
from typing import Self

from prscrape.errors import PrscrapeError
from prscrape.inputs.client import MOST_CONNECTIONS, PAGE_HEADERS, Client
from prscrape.inputs.dumps import InMemory
from prscrape.inputs.limit import MAX_BYTES

MOST_REQUESTS = 200
MOST_BYTES = 4 * MAX_BYTES  # a page's limit for each tab, since replies can come faster than they are read
SECONDS_BETWEEN_REPORTS = 0.2

Result = InMemory | PrscrapeError
Progress = Callable[[str], None]


@dataclass
class Download:
    """A request to make, with the callback that receives its result."""

    url: str
    then: Callable[[Result], None]  # called in the thread that runs `Downloads.finish`
    headers: dict[str, str] = field(default_factory=PAGE_HEADERS.copy)
    rank: int = 0  # the lowest goes first
    check_still_wanted: Callable[[], None] = lambda: None  # raises `PrscrapeError` to spare the request


class Downloads:
    """A pool of threads that download in the background. Callbacks run in the caller's thread.

    The threads are daemons, unlike an executor's, so that Ctrl-C does not wait for them.
    """

    def __init__(self, client: Client, progress: Progress) -> None:
        self._client, self._progress = client, progress
        self._waiting: PriorityQueue[tuple[int, int, Download | None]] = PriorityQueue()
        self._done: SimpleQueue[tuple[Download, InMemory | Exception]] = SimpleQueue()
        self._order = count()
        self._workers: list[Thread] = []
        self._lock = Lock()
        self._started = self._finished = self._requests = self._bytes = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for _worker in self._workers:
            self._waiting.put((-1, next(self._order), None))
        if self._finished == self._started:
            for worker in self._workers:
                worker.join()

    def get(self, url: str, meanwhile: Callable[[], object] = lambda: None) -> InMemory:
        """Download one page and wait for it, calling `meanwhile` first. Raise `PrscrapeError` on failure."""
        results: list[Result] = []
        self.start(Download(url, results.append))
        meanwhile()
        self.finish()
        if isinstance(results[0], PrscrapeError):
            raise results[0]
        return results[0]

    def start(self, download: Download) -> None:
        """Queue a download, and start another worker thread if one is needed and allowed."""
        self._started += 1
        self._waiting.put((download.rank, next(self._order), download))
        if len(self._workers) < min(MOST_CONNECTIONS, self._started - self._finished):
            self._workers.append(Thread(target=self._work, daemon=True))
            self._workers[-1].start()

    def finish(self) -> None:
        """Wait for all downloads and pass each result to its callback, which may start more downloads."""
        while self._finished < self._started:
            self._progress(self._status())
            try:
                download, result = self._done.get(timeout=SECONDS_BETWEEN_REPORTS)
            except Empty:
                continue
            self._finished += 1
            if not isinstance(result, Result):
                raise result
            download.then(result)

    def _status(self) -> str:
        if seconds := self._client.rate_limits.seconds_left():
            return f"waiting {seconds:.0f} s, as the server asks"
        return f"fetched {self._finished} of {self._started} parts"

    def _work(self) -> None:
        """Run queued downloads in a worker thread until the queue gives None."""
        while download := self._waiting.get()[2]:
            try:
                self._done.put((download, self._download(download)))
            except Exception as error:
                self._done.put((download, error))

    def _download(self, download: Download) -> InMemory:
        download.check_still_wanted()
        reply = self._client.get(download.url, download.headers, self._count_request)
        with self._lock:
            self._bytes += reply.size
        return reply

    def _count_request(self) -> None:
        """Count a request. Raise `PrscrapeError` if the limit on requests or on bytes is reached."""
        with self._lock:
            if self._requests >= MOST_REQUESTS:
                raise PrscrapeError(f"the limit of {MOST_REQUESTS} requests is reached")
            if self._bytes > MOST_BYTES:
                raise PrscrapeError(f"the limit of {MOST_BYTES >> 20} MiB of replies is reached")
            self._requests += 1
