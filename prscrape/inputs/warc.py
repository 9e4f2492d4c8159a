"""WARC, the web archives that wget and crawlers write. warcio, an optional extra, does the reading."""

import io
import logging
import math
from collections.abc import Iterator
from typing import Any

from prscrape.errors import PrscrapeError
from prscrape.inputs import limit
from prscrape.inputs.decoding import charset_of
from prscrape.inputs.dumps import Failed, Found, InMemory, Skipped, Unread
from prscrape.inputs.extras import how_to_install
from prscrape.inputs.rows import Wanted
from prscrape.model import Source

CAPTURES = ("response", "resource", "conversion", "revisit")  # The other types describe the crawl itself.
PAGE_TYPES = ("text/html", "application/xhtml", "text/plain", "text/markdown", "multipart/related")
WHOLE_PAGE = ("200", "203")
# Any page is unpacked if its first bytes say so. That also suits crawlers that unpack but keep the header.
TOLD_BY_CONTENT = ("identity", "gzip", "x-gzip", "zstd")
CHUNK_BYTES = 64 * 1024
MAX_HEADER_BYTES = 2**20
CUT_SHORT = "the WARC file is cut short"
DAMAGED = "the WARC file is damaged, so the rest of it was not read"
OVERLONG = "the record is longer than its Content-Length says, and its end was not read"

Warcio = Any  # It has no type annotations.

# Without a handler, Python prints what warcio logs, with the file's control characters in it.
logging.getLogger("warcio").addHandler(logging.NullHandler())


def read_rows(stream: io.BufferedReader, file: Source, wanted: Wanted) -> Iterator[Found]:
    try:
        yield from _captures(_Metered(stream), file, wanted)
    except (PrscrapeError, OSError):
        raise
    except EOFError as error:
        raise PrscrapeError(CUT_SHORT) from error
    except Exception as error:  # On a damaged header, warcio raises whatever it happens to run into.
        raise PrscrapeError(DAMAGED) from error


class _Metered:
    """A stream that gives only so much. warcio would read a header that never ends, in quadratic time."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self.stream = stream
        self.allowance: float = MAX_HEADER_BYTES
        self.position = 0

    def read(self, size: int) -> bytes:
        data = self.stream.read1(size)
        self.position += len(data)
        self.allowance -= len(data)
        if self.allowance < 0:
            raise PrscrapeError(DAMAGED)
        return data

    def tell(self) -> int:
        return self.position


def _captures(stream: _Metered, file: Source, wanted: Wanted) -> Iterator[Found]:
    archive = _archive(stream)
    for number, record in enumerate(archive, 1):
        url = record.rec_headers.get_header("WARC-Target-URI")
        fields = {name: record.rec_headers.get_header(name) for name in wanted.keep}
        source = Source(file.path, number, url, fields or None)
        http = _http_headers(archive, record, url or "")
        stream.allowance = math.inf
        # wget files its own log as a resource, under a `metadata:` address.
        is_capture = record.rec_type in CAPTURES and not (url or "").startswith("metadata:")
        found = _capture(record, http, source) if is_capture else None
        if not _is_whole(record):
            yield Failed(source, CUT_SHORT)
            return
        if found:
            yield found
        stream.allowance = MAX_HEADER_BYTES
        faults = archive.err_count
        archive.read_to_end()
        if found and archive.err_count > faults:
            yield Unread(source, OVERLONG)


def _archive(stream: _Metered) -> Warcio:
    try:
        from warcio.archiveiterator import WARCIterator
    except ImportError:
        raise PrscrapeError(f"a WARC file; reading it needs {how_to_install('warc', 'warcio')}") from None
    # If warcio parses the HTTP headers by itself, it takes a file that ends before them for a whole one.
    archive = WARCIterator(stream, no_record_parse=True)
    archive.INC_RECORD = ""  # What it would print of an overlong record.
    return archive


def _http_headers(archive: Warcio, record: Warcio, url: str) -> Warcio:
    """Those of the final response, which can follow others such as `103 Early Hints`."""
    while True:
        http = archive.loader.load_http_headers(record.rec_type, url, record.raw_stream, record.length)
        is_interim = http and record.rec_type == "response" and http.get_statuscode().startswith("1")
        if not is_interim or not record.length or record.raw_stream.tell() == record.length:
            return http


def _capture(record: Warcio, http: Warcio, source: Source) -> Found:
    content_type = (http.get_header("Content-Type") if http else record.content_type) or ""
    if record.rec_type == "revisit":
        return Skipped(source, "a repeat of an earlier capture")
    if http and http.get_statuscode() not in WHOLE_PAGE:
        return Skipped(source, f"HTTP {http.statusline}")
    if content_type and not content_type.lower().startswith(PAGE_TYPES):
        return Skipped(source, f"not a page: {content_type}")
    body = record.raw_stream.read(limit.MAX_BYTES + 1)
    try:
        limit.check_size(len(body))
        return InMemory(source, _unwrapped(body, http) if http else body, charset_of(content_type))
    except PrscrapeError as error:
        return Failed(source, str(error))


def _unwrapped(body: bytes, http: Warcio) -> bytes:
    """warcio is not let to unpack it: it would inflate a whole chunk at once, however large that gets."""
    if (http.get_header("Transfer-Encoding") or "").lower() == "chunked":
        from warcio.bufferedreaders import ChunkedDataReader

        chunks, joined = ChunkedDataReader(io.BytesIO(body)), io.BytesIO()
        while piece := chunks.read(CHUNK_BYTES):
            joined.write(piece)
        body = joined.getvalue()
    packing = (http.get_header("Content-Encoding") or "identity").lower()
    if packing in TOLD_BY_CONTENT:
        return body

    from urllib3 import HTTPResponse, exceptions

    if packing not in HTTPResponse.CONTENT_DECODERS:
        raise PrscrapeError(f"its Content-Encoding, {packing}, cannot be unpacked")
    response = HTTPResponse(io.BytesIO(body), {"Content-Encoding": packing}, preload_content=False)
    try:
        body = response.read(limit.MAX_BYTES + 1, decode_content=True)
    except exceptions.DecodeError as error:
        raise PrscrapeError(f"the {packing} data is damaged") from error
    limit.check_size(len(body))
    return body


def _is_whole(record: Warcio) -> bool:
    """Reads the record to its end, which warcio would do too, but without saying if the file ends first."""
    if not record.rec_headers.get_header("Content-Length"):
        return False
    while record.raw_stream.read(CHUNK_BYTES):
        pass
    return bool(record.raw_stream.tell() == record.length)
