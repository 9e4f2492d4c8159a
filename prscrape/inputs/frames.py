"""Decompress gzip and zstd frame by frame, so that a broken frame loses only its own content.

A *frame* is a piece that is compressed on its own; gzip calls it a member. A WARC file has one per record.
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
# The end of a frame is held back until its checksum is verified, so a damaged record never looks complete.
HELD_BYTES = 4096
# A damaged frame can make the decompressor read into later frames. We search this far back to find them.
LOOK_BACK_BYTES = 2**20
MOST_BROKEN_FRAMES = 100  # Each one costs such a search.

ZSTD_WINDOW_BITS = 31  # Corpora are often packed with `--long=31`, which the library refuses by default.
_ZSTD_FRAME = b"\x28\xb5\x2f\xfd"
_ZSTD_DICTIONARY = b"\x37\xa4\x30\xec"
# The skippable frame in which a `.warc.zst` carries its dictionary, by the IIPC's specification.
_DICTIONARY_FRAME = b"\x5d\x2a\x4d\x18"
_MAGIC_BYTES = 4


class _FrameReader:
    """A reader of compressed bytes that can go back to the start of the current frame."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream: Any = stream
        self._unread = b""
        self._frame = bytearray()

    def take(self, size: int = CHUNK_BYTES) -> bytes:
        """Read at most `size` bytes. The result is empty only at the end of the stream."""
        unread = self._unread or self._stream.read1(CHUNK_BYTES)
        data, self._unread = unread[:size], unread[size:]
        self._frame += data
        del self._frame[:-LOOK_BACK_BYTES]
        return data

    def start_frame(self, unused: bytes = b"") -> None:
        """Mark the start of a new frame, and put back the bytes that the last frame did not use."""
        self._unread = unused + self._unread
        self._frame.clear()

    def peek(self, size: int) -> bytes:
        """Return the next `size` bytes without consuming them."""
        while len(self._unread) < size and (more := self._stream.read1(CHUNK_BYTES)):
            self._unread += more
        return self._unread[:size]

    def skip_to(self, opening: re.Pattern[bytes]) -> None:
        """Move to the first frame that begins after the start of the current one, or else to the end."""
        data = bytes(self._frame[1:])
        while not (found := opening.search(data)) and (more := self.take()):
            data = data[-_MAGIC_BYTES:] + more
        self.start_frame(data[found.start() :] if found else b"")


class Gzip:
    """The gzip format: how to find and decompress its frames."""

    name = "gzip"
    opening = re.compile(rb"\x1f\x8b\x08[\x00-\x1f]")

    def decompressor(self, packed: _FrameReader) -> Any:
        """Return a decompressor for the next frame, or None at the end. Skip zeros that pad the file."""
        while packed.peek(1) == b"\0":
            packed.start_frame(packed.take().lstrip(b"\0"))
        return zlib.decompressobj(wbits=16 + zlib.MAX_WBITS) if packed.peek(1) else None


class Zstd:
    """The zstd format: how to find and decompress its frames, with the file's dictionary if it has one."""

    name = "zstd"
    opening = re.compile(re.escape(_ZSTD_FRAME) + b"|" + re.escape(_DICTIONARY_FRAME))

    def __init__(self) -> None:
        self._dictionary: zstd.ZstdDict | None = None

    def decompressor(self, packed: _FrameReader) -> Any:
        """Return a decompressor for the next frame, or None at the end.

        It ignores skippable frames itself.
        """
        while packed.peek(_MAGIC_BYTES) == _DICTIONARY_FRAME:
            self._load_dictionary(packed)
        options: dict[int, int] = {zstd.DecompressionParameter.window_log_max: ZSTD_WINDOW_BITS}
        return zstd.ZstdDecompressor(self._dictionary, options) if packed.peek(1) else None

    def _load_dictionary(self, packed: _FrameReader) -> None:
        """Read the dictionary in the next frame, for use with the frames that follow.

        Other formats may use the same kind of skippable frame, so one that holds no dictionary is ignored.
        """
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
    """Yield the decompressed content in pieces, and a `BrokenFrame` in place of what a broken frame lost."""
    packed, broken_frames = _FrameReader(stream), 0
    while decompressor := packing.decompressor(packed):
        try:
            yield from _frame_content(packed, decompressor)
            continue
        except EOFError:
            yield CutFrame(f"the {packing.name} data is cut short")
        except (zlib.error, zstd.ZstdError) as error:
            yield BrokenFrame(f"the {packing.name} data is damaged: {error}")
        broken_frames += 1
        if broken_frames == MOST_BROKEN_FRAMES:
            raise PrscrapeError(f"{broken_frames} {packing.name} frames are broken, so the rest was not read")
        packed.skip_to(packing.opening)


def _frame_content(packed: _FrameReader, decompressor: Any) -> Iterator[bytes]:
    """Yield the content of one frame. If the frame is cut short, yield what it has and raise `EOFError`."""
    held, has_more = b"", False
    while not decompressor.eof:
        # When the output is full, zlib hands the unused input back, while zstd keeps it.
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
