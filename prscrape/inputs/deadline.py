"""One time limit for a whole download. urllib3's are for each read, which a slow drip never exceeds."""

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
    def __init__(self, seconds: float, silence: float) -> None:
        self._end = time.monotonic() + seconds
        self._silence = silence

    @property
    def has_passed(self) -> bool:
        return time.monotonic() >= self._end

    def postpone(self, seconds: float) -> None:
        self._end += seconds

    def longest_wait(self) -> float:
        if (left := self._end - time.monotonic()) <= 0:
            raise TimeoutError
        return min(left, self._silence)

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """For this thread's requests. A connection outlives a download, so it cannot hold the deadline."""
        token = _IN_FORCE.set(self)
        try:
            yield
        finally:
            _IN_FORCE.reset(token)


_IN_FORCE: ContextVar[Deadline] = ContextVar("deadline")


def heed_deadlines(manager: urllib3.PoolManager) -> urllib3.PoolManager:
    """Make all of a manager's connections read their replies under the deadline that is in force."""
    manager.pool_classes_by_scheme = {
        scheme: _with_deadlines(pool) for scheme, pool in manager.pool_classes_by_scheme.items()
    }
    return manager


def _with_deadlines(pool: type[urllib3.HTTPConnectionPool]) -> Any:
    connection = type("Connection", (pool.ConnectionCls,), {"response_class": _Response})
    return type(pool.__name__, (pool,), {"ConnectionCls": connection})


class _Response(http.client.HTTPResponse):
    """A response that looks at the clock before each read, of its headers too."""

    def __init__(self, sock: socket.socket, *arguments: Any, **options: Any) -> None:
        super().__init__(sock, *arguments, **options)
        self._socket_file = file = self.fp
        deadline = _IN_FORCE.get()

        def pull(size: int) -> bytes:
            sock.settimeout(deadline.longest_wait())
            return file.read1(size)

        self.fp: io.BufferedReader = pulled(pull)

    def begin(self) -> None:
        """Passes over responses such as `103 Early Hints`. The standard library does so only for 100."""
        super().begin()
        while self.status in INTERIM:
            self.headers = None  # type: ignore[assignment]
            super().begin()

    def close(self) -> None:
        super().close()
        self._socket_file.close()
