"""Read WARC, the web archives that wget and crawlers write. warcio, an optional extra, parses each record."""

import io
import logging
import math
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from prscrape.errors import BrokenFrame, PrscrapeError
from prscrape.inputs import limit
from prscrape.inputs.content_type import charset_of
from prscrape.inputs.dumps import Failed, Skipped, Unread
from prscrape.inputs.extras import how_to_install
from prscrape.inputs.rows import Capture, Wanted
from prscrape.inputs.streams import BUFFER_BYTES, attempt, put_back
from prscrape.model import Source

CAPTURES = ("response", "resource", "conversion", "revisit")  # The other types describe the crawl itself.
PAGE_TYPES = ("text/html", "application/xhtml", "text/plain", "text/markdown", "multipart/related")
WHOLE_PAGE = ("200", "203")
MAX_HEADER_BYTES = 2**20
CUT_SHORT = "the WARC file is cut short"
DAMAGED = "the WARC record's headers are damaged"
NO_NEXT_RECORD = "the WARC file is damaged, so the rest of it was not read"
OVERLONG = "the record is longer than its Content-Length says, or the next one is damaged"
TOO_SHORT = "the record is shorter than its Content-Length says"
MOST_OVERRUNS = 100  # The most overruns to put back. Each adds a wrapper around the stream.
_VERSION_LINE = re.compile(rb"WARC/[01]\.\d+\r?\n")
_RECORD_START = re.compile(_VERSION_LINE.pattern + rb"(?:WARC|Content)-")
_RECORD_END = b"\r\n\r\n"

Warcio = Any  # warcio has no type annotations.

# Without a handler, Python prints what warcio logs, with the file's control characters in it.
logging.getLogger("warcio").addHandler(logging.NullHandler())


def read_rows(
    stream: io.BufferedReader, file: Source, wanted: Wanted
) -> Iterator[Capture | Skipped | Failed]:
    """Yield each captured page. After a broken record, go on at the next line that starts a record."""
    loader = _loader()
    source, last_was_intact, overruns = file, True, 0
    for number in count(1):
        place = Source(file.path, number)
        try:
            first_line, stray_text = _next_record(stream)
        except BrokenFrame as error:
            yield Failed(place, str(error))
            last_was_intact = False
            continue
        if stray_text and last_was_intact:
            is_cut = not first_line and b"WARC/".startswith(stray_text[:5])
            yield Failed(place, CUT_SHORT) if is_cut else Unread(source, OVERLONG)
        if not first_line:
            return
        limited = _LineLimitedStream(stream)
        source, found = _read_record(loader, limited, first_line, place, wanted)
        if overruns < MOST_OVERRUNS and (overrun := _overrun(limited.last_read, stream)):
            stream, found = put_back(overrun, stream), Failed(source, TOO_SHORT)
            overruns += 1
        last_was_intact = not isinstance(found, Failed)
        if found:
            yield found


def _loader() -> Warcio:
    """Return warcio's record parser. Raise `PrscrapeError` if warcio is not installed."""
    try:
        from warcio.recordloader import ArcWarcRecordLoader
    except ImportError:
        raise PrscrapeError(f"a WARC file; reading it needs {how_to_install('warc', 'warcio')}") from None
    return ArcWarcRecordLoader(verify_http=False)


def _next_record(stream: io.BufferedReader) -> tuple[bytes, bytes]:
    """Return the first line of the next record, and the first stray text before it. Either may be empty."""
    stray_text, passed = b"", 0
    while (line := stream.readline(BUFFER_BYTES)) and not _VERSION_LINE.fullmatch(line):
        stray_text = stray_text or line.strip()
        passed += len(line)
        if passed > limit.MAX_BYTES:
            raise PrscrapeError(NO_NEXT_RECORD)
    return line, stray_text


def _overrun(block: bytes, stream: io.BufferedReader) -> list[bytes | BrokenFrame]:
    """Return the bytes of later records that were read as part of this one, so that they can be put back.

    That happens when a crawler broke off inside a record and then went on writing.
    """
    start = _RECORD_START.search(block)
    if start is None:
        return []
    end = attempt(stream.read, len(_RECORD_END))
    return [] if end == _RECORD_END else [block[start.start() :], end]


class _LineLimitedStream:
    """A stream that limits the total size of the lines read, since warcio would read an endless header."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self.last_read = b""
        self._stream = stream
        self._allowance = MAX_HEADER_BYTES

    def read(self, size: int) -> bytes:
        data = self._stream.read(size)
        self.last_read = data or self.last_read
        return data

    def readline(self, size: float = math.inf) -> bytes:
        line = self._stream.readline(int(min(size, self._allowance + 1)))
        self._allowance -= len(line)
        if self._allowance < 0:
            raise ValueError("the headers do not end")
        if not line:
            raise EOFError
        return line


def _read_record(
    loader: Warcio, stream: _LineLimitedStream, first_line: bytes, source: Source, wanted: Wanted
) -> tuple[Source, Capture | Skipped | Failed | None]:
    """Read one record, and return its source and content. The content is None for crawl metadata."""
    try:
        record = loader.parse_record_stream(stream, first_line, known_format="warc", no_record_parse=True)
        header = record.rec_headers.get_header
        fields = {name: header(name) for name in wanted.keep}
        source = Source(source.path, source.row, header("WARC-Target-URI"), fields or None)
        if not record.rec_type or not header("Content-Length", "").isdecimal():
            return source, Failed(source, DAMAGED)
        # wget files its own log as a resource, under a `metadata:` address.
        is_capture = record.rec_type in CAPTURES and not (source.url or "").startswith("metadata:")
        found = _capture(record, _http_headers(loader, record, source.url), source) if is_capture else None
        while record.raw_stream.read(BUFFER_BYTES):
            pass
        if record.raw_stream.tell() != record.length:
            return source, Failed(source, CUT_SHORT)
        return source, found
    except BrokenFrame as error:
        return source, Failed(source, str(error))
    except EOFError:
        return source, Failed(source, CUT_SHORT)
    except (PrscrapeError, OSError, MemoryError):
        raise
    except Exception:  # On a damaged header, warcio raises whatever it happens to run into.
        return source, Failed(source, DAMAGED)


def _http_headers(loader: Warcio, record: Warcio, url: str | None) -> Warcio:
    """Return the headers of the final HTTP response, skipping interim ones such as `103 Early Hints`."""
    while True:
        http = loader.load_http_headers(record.rec_type, url or "", record.raw_stream, record.length)
        is_interim = http and record.rec_type == "response" and http.get_statuscode().startswith("1")
        if not is_interim or record.raw_stream.tell() == record.length:
            return http


def _capture(record: Warcio, http: Warcio, source: Source) -> Capture | Skipped | Failed:
    """Return a record's body if it may be a page, or else the reason why it is not read."""
    content_type = (http.get_header("Content-Type") if http else record.content_type) or ""
    if record.rec_type == "revisit":
        return Skipped(source, "a repeat of an earlier capture")
    if http and http.get_statuscode() not in WHOLE_PAGE:
        return Skipped(source, f"HTTP {http.statusline}")
    if content_type and not content_type.lower().startswith(PAGE_TYPES):
        return Skipped(source, f"not a page: {content_type}")
    if record.length - record.raw_stream.tell() > limit.MAX_BYTES:
        return Failed(source, limit.TOO_LARGE)
    sent = {name.lower(): value.lower() for name, value in http.headers} if http else {}
    return Capture(
        source,
        record.raw_stream.read(),
        charset_of(content_type),
        packing=sent.get("content-encoding") or "identity",
        is_chunked=sent.get("transfer-encoding") == "chunked",
        truncated_for=record.rec_headers.get_header("WARC-Truncated"),
    )
