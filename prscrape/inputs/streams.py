"""Streams that can be looked into before they are read, and that unpack gzip and zstd as they go."""

import io
from collections.abc import Callable, Iterable
from typing import Any, BinaryIO

from prscrape.errors import BrokenFrame

GZIP_MAGIC = b"\x1f\x8b"
# A zstd file opens with a frame of data, or with any of the sixteen kinds that a reader may skip.
ZSTD_MAGICS = (b"\x28\xb5\x2f\xfd", *(bytes([kind]) + b"\x2a\x4d\x18" for kind in range(0x50, 0x60)))
PACKED_MAGICS = (GZIP_MAGIC, *ZSTD_MAGICS)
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
    pieces: list[bytes | BrokenFrame] = []
    first_bytes = b""
    while len(first_bytes) < FIRST_BYTES and (piece := attempt(stream.read1, FIRST_BYTES - len(first_bytes))):
        pieces.append(piece)
        first_bytes += piece if isinstance(piece, bytes) else b""
    return first_bytes, put_back(pieces, stream)


def attempt(read: Callable[[int], bytes], size: int) -> bytes | BrokenFrame:
    """What `read` gives, or the broken frame that it met. Reading can go on after one."""
    try:
        return read(size)
    except BrokenFrame as error:
        return error


def put_back(pieces: Iterable[bytes | BrokenFrame], stream: io.BufferedIOBase) -> io.BufferedReader:
    """A stream that gives these pieces again, and raises these errors again, before it goes on."""
    replay = _one_by_one(pieces)
    return pulled(lambda size: replay(size) or stream.read1(size))


def unpack(first_bytes: bytes, stream: BinaryIO) -> io.BufferedReader:
    """The content of a stream whose `first_bytes` starts with one of `PACKED_MAGICS`."""
    from prscrape.inputs.frames import Gzip, Zstd, unpacked

    return pulled(_one_by_one(unpacked(stream, Gzip() if first_bytes.startswith(GZIP_MAGIC) else Zstd())))


def _one_by_one(pieces: Iterable[bytes | BrokenFrame]) -> Callable[[int], bytes]:
    """A function that reads from the pieces in turn, and raises each error in its place."""
    remaining, current = iter(pieces), io.BytesIO()

    def pull(size: int) -> bytes:
        nonlocal current
        while not (data := current.read(size)) and (piece := next(remaining, None)) is not None:
            if isinstance(piece, BrokenFrame):
                raise piece
            current = io.BytesIO(piece)
        return data

    return pull


def recode(stream: io.BufferedReader, encoding: str) -> io.BufferedReader:
    """The stream's text as UTF-8."""
    text = io.TextIOWrapper(stream, encoding, errors="replace", newline="")
    # The buffer asks for far more than four bytes, the most that one character can take.
    return pulled(lambda size: text.read(size // 4).encode())
