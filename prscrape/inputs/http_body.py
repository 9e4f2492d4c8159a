"""Extract the page from an HTTP response in a WARC file, where it may be chunked and compressed."""

import io
import re

from prscrape.errors import CutFrame, PrscrapeError
from prscrape.inputs import limit
from prscrape.inputs.dumps import Failed, InMemory
from prscrape.inputs.extras import how_to_install
from prscrape.inputs.rows import Capture
from prscrape.inputs.streams import BUFFER_BYTES, GZIP_MAGIC, PACKED_MAGICS, unpack

# These are detected by the body's first bytes, since some crawlers decompress a body but keep its header.
DETECTED_ENCODINGS = ("identity", "gzip", "x-gzip", "zstd")
_PLAIN_HTML = re.compile(rb"(?:\xef\xbb\xbf)?\s*+<(?:!doctype|html)", re.IGNORECASE)
_CHUNK_SIZE = re.compile(rb"(?:\r\n)?([0-9a-fA-F]{1,15})[ \t]*+(?:;[^\r\n]*+)?\r\n")


def open_capture(capture: Capture) -> InMemory | Failed:
    """Return the page in a captured response. A body that is cut short is read as far as it goes."""
    body, lacks_chunks = _joined_chunks(capture.body) if capture.is_chunked else (capture.body, False)
    try:
        body, lacks_end = _unpacked(body, capture.packing)
    except PrscrapeError as error:
        return Failed(capture.source, str(error))
    truncation = None
    if capture.truncated_for:
        truncation = f"the crawler kept only the start of this page (WARC-Truncated: {capture.truncated_for})"
    elif lacks_chunks or lacks_end:
        truncation = "the captured response breaks off before its end"
    if truncation and not body:
        return Failed(capture.source, f"{truncation}, and none of it can be read")
    return InMemory(capture.source, body, capture.charset, truncation=truncation)


def _joined_chunks(body: bytes) -> tuple[bytes, bool]:
    """Return a chunked body's content, and whether its last chunk is missing.

    Some crawlers have joined the chunks already. Such a body is returned as it is.
    """
    joined, at = bytearray(), 0
    while found := _CHUNK_SIZE.match(body, at):
        size = int(found[1], 16)
        if size == 0:
            return bytes(joined), False
        at = found.end() + size
        joined += body[found.end() : at]
    return (bytes(joined), True) if at else (body, False)


def _unpacked(body: bytes, packing: str) -> tuple[bytes, bool]:
    """Return the decompressed body, and whether the compressed data is known to be cut short."""
    if packing not in DETECTED_ENCODINGS and not _PLAIN_HTML.match(body):
        return _unpacked_by_urllib3(body, packing), False
    if not body.startswith(PACKED_MAGICS):
        return body, False
    if body.startswith(GZIP_MAGIC):
        body = body.rstrip(b"\r\n")  # Some servers add these. Gzip under the size limit never ends in them.
    stream, content = unpack(body, io.BytesIO(body)), bytearray()
    try:
        while piece := stream.read1(BUFFER_BYTES):
            content += piece
            limit.check_size(len(content))
    except CutFrame:
        return bytes(content), True
    return bytes(content), False


def _unpacked_by_urllib3(body: bytes, packing: str) -> bytes:
    """Decompress a body that cannot be recognised by its first bytes, such as deflate or Brotli."""
    from urllib3 import HTTPResponse, exceptions

    if packing not in HTTPResponse.CONTENT_DECODERS:
        if packing == "br":
            raise PrscrapeError(f"a Brotli body; reading it needs {how_to_install('warc', 'brotli')}")
        raise PrscrapeError(f"its Content-Encoding, {packing}, cannot be unpacked")
    response = HTTPResponse(io.BytesIO(body), {"Content-Encoding": packing}, preload_content=False)
    try:
        content = response.read(limit.MAX_BYTES + 1, decode_content=True)
    except exceptions.DecodeError as error:
        raise PrscrapeError(f"the {packing} data is damaged") from error
    limit.check_size(len(content))
    return content
