"""A time limit for a whole download.

urllib3's time-outs apply to each read, so a server that sends a byte now and then never exceeds them.
"""

import http.client
import io
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import urllib3

from prscrape.inputs.streams import pulled

INTERIM = range(102, 200)


class Deadline:
    """The time by which a download must end, and the longest silence allowed from the server."""

    def __init__(self, seconds: float, silence: float) -> None:
        self._end = time.monotonic() + seconds
        self._silence = silence

    @property
    def has_passed(self) -> bool:
        """Tell whether the time is up."""
        return time.monotonic() >= self._end

    def postpone(self, seconds: float) -> None:
        """Move the deadline later, so that a deliberate pause does not count against it."""
        self._end += seconds

    def longest_wait(self) -> float:
        """Return how many seconds the next read may block. Raise `TimeoutError` if the time is up."""
        if (left := self._end - time.monotonic()) <= 0:
            raise TimeoutError
        return min(left, self._silence)

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Apply the deadline to the requests that this thread makes inside the `with` block.

        A connection is reused for later downloads, so the deadline cannot be stored on it.
        """
        token = _IN_FORCE.set(self)
        try:
            yield
        finally:
            _IN_FORCE.reset(token)


_IN_FORCE: ContextVar[Deadline] = ContextVar("deadline")


def heed_deadlines(manager: urllib3.PoolManager) -> urllib3.PoolManager:
    """Make all of a pool manager's connections obey the current deadline when they read a response."""
    manager.pool_classes_by_scheme = {
        scheme: _with_deadlines(pool) for scheme, pool in manager.pool_classes_by_scheme.items()
    }
    return manager


def _with_deadlines(pool: type[urllib3.HTTPConnectionPool]) -> Any:
    """Return a subclass of the connection pool whose connections use `_Response`."""
    connection = type("Connection", (pool.ConnectionCls,), {"response_class": _Response})
    return type(pool.__name__, (pool,), {"ConnectionCls": connection})


class _Response(http.client.HTTPResponse):
    """An HTTP response that checks the deadline before each read, including reads of its headers."""

    def __init__(self, sock: socket.socket, *arguments: Any, **options: Any) -> None:
        super().__init__(sock, *arguments, **options)
        self._socket_file = file = self.fp
        deadline = _IN_FORCE.get()

        def pull(size: int) -> bytes:
            sock.settimeout(deadline.longest_wait())
            return file.read1(size)

        self.fp: io.BufferedReader = pulled(pull)

    def begin(self) -> None:
        """Read the headers, skipping interim responses such as 103. The standard library skips only 100."""
        super().begin()
        while self.status in INTERIM:
            self.headers = None  # type: ignore[assignment]
            super().begin()

    def close(self) -> None:
        super().close()
        self._socket_file.close()
