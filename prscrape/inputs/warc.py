"""WARC, the web archives that wget and crawlers write. warcio, an optional extra, does the reading."""

import io
import math
from collections.abc import Iterator
from typing import Any

from prscrape.errors import PrscrapeError
from prscrape.inputs import limit
from prscrape.inputs.dumps import Failed, Found, InMemory, Skipped
from prscrape.inputs.encoding import charset_of
from prscrape.model import Source

CAPTURES = ("response", "resource", "conversion", "revisit")  # The other types describe the crawl itself.
PAGE_TYPES = ("text/html", "application/xhtml", "text/plain", "text/markdown", "multipart/related")
CHUNK_BYTES = 64 * 1024
MAX_HEADER_BYTES = 2**20
CUT_SHORT = "the WARC file is cut short"
DAMAGED = "the WARC file is damaged, so the rest of it was not read"

WarcRecord = Any  # warcio has no type annotations.


def read_rows(stream: io.BufferedReader, file: Source) -> Iterator[Found]:
    for number, record in enumerate(_records(stream), 1):
        url = record.rec_headers.get_header("WARC-Target-URI")
        # wget files its own log as a resource, under a `metadata:` address.
        is_capture = record.rec_type in CAPTURES and not (url or "").startswith("metadata:")
        found = _capture(record, Source(file.path, number, url)) if is_capture else None
        if not _is_whole(record):
            yield Failed(Source(file.path, number, url), CUT_SHORT)
            return
        if found:
            yield found


def _records(stream: io.BufferedReader) -> Iterator[WarcRecord]:
    try:
        from warcio.archiveiterator import WARCIterator
    except ImportError:
        raise PrscrapeError("a WARC file; reading it needs the `warc` extra: pip install warcio") from None
    metered = _Metered(stream)
    # If warcio parses the HTTP headers by itself, it takes a file that ends before them for a whole one.
    archive = WARCIterator(metered, no_record_parse=True)
    try:
        for record in archive:
            url = record.rec_headers.get_header("WARC-Target-URI") or ""
            record.http_headers = archive.loader.load_http_headers(
                record.rec_type, url, record.raw_stream, record.length
            )
            metered.allowance = math.inf
            yield record
            metered.allowance = MAX_HEADER_BYTES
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

    def read(self, size: int) -> bytes:
        data = self.stream.read1(size)
        self.allowance -= len(data)
        if self.allowance < 0:
            raise PrscrapeError(DAMAGED)
        return data


def _capture(record: WarcRecord, source: Source) -> Found:
    http = record.http_headers
    content_type = (http.get_header("Content-Type") if http else record.content_type) or ""
    if record.rec_type == "revisit":
        return Skipped(source, "a repeat of an earlier capture")
    if http and http.get_statuscode() != "200":
        return Skipped(source, f"HTTP {http.statusline}")
    if content_type and not content_type.lower().startswith(PAGE_TYPES):
        return Skipped(source, f"not a page: {content_type}")
    if http and (packing := _unknown_packing(http)):
        return Failed(source, f"its Content-Encoding, {packing}, cannot be unpacked")
    data = record.content_stream().read(limit.MAX_BYTES + 1)
    if len(data) > limit.MAX_BYTES:
        return Failed(source, limit.TOO_LARGE)
    return InMemory(source, data, charset_of(content_type))


def _unknown_packing(http: Any) -> str | None:
    """warcio would hand such a page on still packed, and it would be skipped as binary."""
    from warcio.bufferedreaders import BufferedReader

    packing: str = (http.get_header("Content-Encoding") or "identity").lower()
    return None if packing in ("identity", *BufferedReader.get_supported_decompressors()) else packing


def _is_whole(record: WarcRecord) -> bool:
    """Reads the record to its end, which warcio would do too, but without saying if the file ends first."""
    if not record.rec_headers.get_header("Content-Length"):
        return False
    while record.raw_stream.read(CHUNK_BYTES):
        pass
    return bool(record.raw_stream.tell() == record.length)
