"""Streams that can be looked into before they are read, and that unpack gzip as they go."""

import io
from collections.abc import Callable
from typing import Any, BinaryIO

from prscrape.errors import PrscrapeError

GZIP_MAGIC = b"\x1f\x8b"
HEAD_BYTES = 512
BUFFER_BYTES = 64 * 1024


class _Pulled(io.RawIOBase):
    """A stream made of a function that gives at most so many bytes, and none at the end."""

    def __init__(self, pull: Callable[[int], bytes]) -> None:
        self._pull = pull

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._pull(min(len(buffer), BUFFER_BYTES))
        buffer[: len(data)] = data
        return len(data)


def _buffered(pull: Callable[[int], bytes]) -> io.BufferedReader:
    return io.BufferedReader(_Pulled(pull), BUFFER_BYTES)


def look_into(stream: io.BufferedIOBase) -> tuple[bytes, io.BufferedReader]:
    """The first bytes, and a stream that still has them. `peek` may see a single byte of a pipe."""
    head = stream.read(HEAD_BYTES)
    return head, put_back(head, stream)


def put_back(data: bytes, stream: io.BufferedIOBase) -> io.BufferedReader:
    unread = io.BytesIO(data)
    return _buffered(lambda size: unread.read(size) or stream.read1(size))


def gunzip(stream: BinaryIO) -> io.BufferedReader:
    import gzip
    import zlib

    archive = gzip.GzipFile(fileobj=stream, mode="rb")

    def pull(size: int) -> bytes:
        try:
            return archive.read1(size)
        except EOFError as error:
            raise PrscrapeError("the gzip data is cut short") from error
        except (gzip.BadGzipFile, zlib.error) as error:
            raise PrscrapeError(f"the gzip data is damaged: {error}") from error

    return _buffered(pull)


def recode(stream: io.BufferedReader, encoding: str) -> io.BufferedReader:
    """The stream's text as UTF-8."""
    text = io.TextIOWrapper(stream, encoding, errors="replace", newline="")
    # The buffer asks for far more than four bytes, the most that one character can take.
    return _buffered(lambda size: text.read(size // 4).encode())
