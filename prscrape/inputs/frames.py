"""Unpack gzip and zstd frame by frame, so that a broken frame costs only its own content.

A *frame* is a part that is compressed on its own; gzip calls it a member. A WARC file has one a record.
"""

import io
import re
import sys
import zlib
from collections.abc import Iterator
from typing import Any, BinaryIO

from prscrape.errors import BrokenFrame, CutFrame, PrscrapeError
from prscrape.inputs import limit

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CHUNK_BYTES = 64 * 1024
# The end of a frame's content waits for its checksum, so that no reader takes a damaged record for whole.
HELD_BYTES = 4096
# A damaged frame can lead its decompressor into the next ones. So far back, they are still found.
LOOK_BACK_BYTES = 2**20
MOST_BROKEN_FRAMES = 100  # Each costs a look back.

ZSTD_WINDOW_BITS = 31  # Corpora are often packed with `--long=31`, which the library refuses by default.
_ZSTD_FRAME = b"\x28\xb5\x2f\xfd"
_ZSTD_DICTIONARY = b"\x37\xa4\x30\xec"
# The skippable frame in which a `.warc.zst` carries its dictionary, by the IIPC's specification.
_DICTIONARY_FRAME = b"\x5d\x2a\x4d\x18"
_MAGIC_BYTES = 4


class _Packed:
    """The compressed bytes, with a way back to the start of the current frame."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream: Any = stream
        self._unread = b""
        self._frame = bytearray()

    def take(self, size: int = CHUNK_BYTES) -> bytes:
        """At most so many bytes, and none only at the end."""
        unread = self._unread or self._stream.read1(CHUNK_BYTES)
        data, self._unread = unread[:size], unread[size:]
        self._frame += data
        del self._frame[:-LOOK_BACK_BYTES]
        return data

    def start_frame(self, unused: bytes = b"") -> None:
        self._unread = unused + self._unread
        self._frame.clear()

    def peek(self, size: int) -> bytes:
        while len(self._unread) < size and (more := self._stream.read1(CHUNK_BYTES)):
            self._unread += more
        return self._unread[:size]

    def skip_to(self, opening: re.Pattern[bytes]) -> None:
        """Move to the first frame that opens after the start of the current one, or to the end."""
        data = bytes(self._frame[1:])
        while not (found := opening.search(data)) and (more := self.take()):
            data = data[-_MAGIC_BYTES:] + more
        self.start_frame(data[found.start() :] if found else b"")


class Gzip:
    name = "gzip"
    opening = re.compile(rb"\x1f\x8b\x08[\x00-\x1f]")

    def decompressor(self, packed: _Packed) -> Any:
        """A decompressor for the next frame, or None at the end. Tape drives pad a file with zeros."""
        while packed.peek(1) == b"\0":
            packed.start_frame(packed.take().lstrip(b"\0"))
        return zlib.decompressobj(wbits=16 + zlib.MAX_WBITS) if packed.peek(1) else None


class Zstd:
    name = "zstd"
    opening = re.compile(re.escape(_ZSTD_FRAME) + b"|" + re.escape(_DICTIONARY_FRAME))

    def __init__(self) -> None:
        self._dictionary: zstd.ZstdDict | None = None

    def decompressor(self, packed: _Packed) -> Any:
        """A decompressor for the next frame, or None at the end. It passes over a skippable frame itself."""
        while packed.peek(_MAGIC_BYTES) == _DICTIONARY_FRAME:
            self._load_dictionary(packed)
        options: dict[int, int] = {zstd.DecompressionParameter.window_log_max: ZSTD_WINDOW_BITS}
        return zstd.ZstdDecompressor(self._dictionary, options) if packed.peek(1) else None

    def _load_dictionary(self, packed: _Packed) -> None:
        """Other formats may use the same skippable frame, so one that holds no dictionary is passed over."""
        header_bytes = _MAGIC_BYTES + 4
        size = header_bytes + int.from_bytes(packed.peek(header_bytes)[_MAGIC_BYTES:], "little")
        if size > limit.MAX_BYTES or len(packed.peek(size)) < size:
            raise PrscrapeError("the zstd dictionary is cut short, or too large")
        content = packed.take(size)[header_bytes:]
        packed.start_frame()
        try:
            if content.startswith(_ZSTD_FRAME):
                content = zstd.ZstdFile(io.BytesIO(content)).read(limit.MAX_BYTES)
            if content.startswith(_ZSTD_DICTIONARY):
                self._dictionary = zstd.ZstdDict(content)
                zstd.ZstdDecompressor(self._dictionary)  # Only its first use checks a dictionary.
        except (zstd.ZstdError, EOFError, ValueError) as error:
            raise PrscrapeError(f"the zstd dictionary is damaged: {error}") from error


def unpacked(stream: BinaryIO, packing: Gzip | Zstd) -> Iterator[bytes | BrokenFrame]:
    """The content in pieces, with an error in the place of what each broken frame lost."""
    packed, broken_frames = _Packed(stream), 0
    while decompressor := packing.decompressor(packed):
        try:
            yield from _content(packed, decompressor)
            continue
        except EOFError:
            yield CutFrame(f"the {packing.name} data is cut short")
        except (zlib.error, zstd.ZstdError) as error:
            yield BrokenFrame(f"the {packing.name} data is damaged: {error}")
        broken_frames += 1
        if broken_frames == MOST_BROKEN_FRAMES:
            raise PrscrapeError(f"{broken_frames} {packing.name} frames are broken, so the rest was not read")
        packed.skip_to(packing.opening)


def _content(packed: _Packed, decompressor: Any) -> Iterator[bytes]:
    """The content of one frame. Raises `EOFError` after the last of it if the frame has no end."""
    held, has_more = b"", False
    while not decompressor.eof:
        # Of input that it had no room to unpack, zlib hands the rest back, while zstd keeps it.
        data = getattr(decompressor, "unconsumed_tail", b"") if has_more else packed.take()
        if not data and not has_more:
            yield held
            raise EOFError
        piece = decompressor.decompress(data, CHUNK_BYTES)
        held, has_more = held + piece, len(piece) == CHUNK_BYTES
        if len(held) > CHUNK_BYTES and not decompressor.eof:
            yield held[:-HELD_BYTES]
            held = held[-HELD_BYTES:]
    packed.start_frame(decompressor.unused_data)
    yield held
