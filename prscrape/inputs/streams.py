"""Binary streams that can be inspected before they are read, and that decompress gzip and zstd on the fly."""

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
    """The raw stream behind `pulled`."""

    def __init__(self, pull: Callable[[int], bytes]) -> None:
        self._pull = pull

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._pull(min(len(buffer), BUFFER_BYTES))
        buffer[: len(data)] = data
        return len(data)


def pulled(pull: Callable[[int], bytes]) -> io.BufferedReader:
    """Return a stream fed by `pull(size)`, which gives up to `size` bytes, and none at the end."""
    return io.BufferedReader(_Pulled(pull), BUFFER_BYTES)


def look_into(stream: io.BufferedIOBase) -> tuple[bytes, io.BufferedReader]:
    """Return a stream's first bytes, and a new stream that still begins with them.

    `peek` would not do, since it may see only one byte of a pipe.
    """
    pieces: list[bytes | BrokenFrame] = []
    first_bytes = b""
    while len(first_bytes) < FIRST_BYTES and (piece := attempt(stream.read1, FIRST_BYTES - len(first_bytes))):
        pieces.append(piece)
        if isinstance(piece, bytes):
            first_bytes += piece
    return first_bytes, put_back(pieces, stream)


def attempt(read: Callable[[int], bytes], size: int) -> bytes | BrokenFrame:
    """Call `read(size)`, and return a `BrokenFrame` instead of raising it. Reading can go on after one."""
    try:
        return read(size)
    except BrokenFrame as error:
        return error


def put_back(pieces: Iterable[bytes | BrokenFrame], stream: io.BufferedIOBase) -> io.BufferedReader:
    """Return a stream that replays these pieces, raising the errors among them, and then reads `stream`."""
    replay = _piece_reader(pieces)
    return pulled(lambda size: replay(size) or stream.read1(size))


def unpack(first_bytes: bytes, stream: BinaryIO) -> io.BufferedReader:
    """Return the decompressed stream. `first_bytes` must start with one of `PACKED_MAGICS`."""
    from prscrape.inputs.frames import Gzip, Zstd, unpacked

    packing = Gzip() if first_bytes.startswith(GZIP_MAGIC) else Zstd()
    return pulled(_piece_reader(unpacked(stream, packing)))


def _piece_reader(pieces: Iterable[bytes | BrokenFrame]) -> Callable[[int], bytes]:
    """Return a `read(size)` function that reads the pieces in turn, and raises each error that it reaches."""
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
    """Return a stream with the same text in UTF-8."""
    text = io.TextIOWrapper(stream, encoding, errors="replace", newline="")
    # The buffer asks for far more than four bytes, the most that one character can take.
    return pulled(lambda size: text.read(size // 4).encode())
