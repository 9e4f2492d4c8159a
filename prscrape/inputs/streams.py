"""Streams that can be looked into before they are read, and that unpack gzip and zstd as they go."""

import io
import sys
from collections.abc import Callable
from typing import Any, BinaryIO

from prscrape.errors import PrscrapeError

GZIP_MAGIC = b"\x1f\x8b"
ZSTD_MAGICS = (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")  # The second opens what `pzstd` writes.
PACKED_MAGICS = (GZIP_MAGIC, *ZSTD_MAGICS)
ZSTD_WINDOW_BITS = 31  # Corpora are often packed with `--long=31`, which the library refuses by default.
FIRST_BYTES = 512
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


def pulled(pull: Callable[[int], bytes]) -> io.BufferedReader:
    return io.BufferedReader(_Pulled(pull), BUFFER_BYTES)


def look_into(stream: io.BufferedIOBase) -> tuple[bytes, io.BufferedReader]:
    """The first bytes, and a stream that still has them. `peek` may see a single byte of a pipe."""
    first_bytes = stream.read(FIRST_BYTES)
    return first_bytes, put_back(first_bytes, stream)


def put_back(data: bytes, stream: io.BufferedIOBase) -> io.BufferedReader:
    unread = io.BytesIO(data)
    return pulled(lambda size: unread.read(size) or stream.read1(size))


def unpack(first_bytes: bytes, stream: BinaryIO) -> io.BufferedReader:
    """The content of a stream whose `first_bytes` starts with one of `PACKED_MAGICS`."""
    return _gunzip(stream) if first_bytes.startswith(GZIP_MAGIC) else _unzstd(stream)


def _gunzip(stream: BinaryIO) -> io.BufferedReader:
    import gzip
    import zlib

    return _unpacked("gzip", gzip.GzipFile(fileobj=stream, mode="rb"), (gzip.BadGzipFile, zlib.error))


def _unzstd(stream: BinaryIO) -> io.BufferedReader:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    options: dict[int, int] = {zstd.DecompressionParameter.window_log_max: ZSTD_WINDOW_BITS}
    return _unpacked("zstd", zstd.ZstdFile(stream, options=options), (zstd.ZstdError,))


def _unpacked(
    name: str, archive: io.BufferedIOBase, damage: tuple[type[Exception], ...]
) -> io.BufferedReader:
    def pull(size: int) -> bytes:
        try:
            return archive.read1(size)
        except EOFError as error:
            raise PrscrapeError(f"the {name} data is cut short") from error
        except damage as error:
            raise PrscrapeError(f"the {name} data is damaged: {error}") from error

    return pulled(pull)


def recode(stream: io.BufferedReader, encoding: str) -> io.BufferedReader:
    """The stream's text as UTF-8."""
    text = io.TextIOWrapper(stream, encoding, errors="replace", newline="")
    # The buffer asks for far more than four bytes, the most that one character can take.
    return pulled(lambda size: text.read(size // 4).encode())
