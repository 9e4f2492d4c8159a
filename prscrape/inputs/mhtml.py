"""Read MHTML, a browser's single-file save. It is a MIME message, and one of its parts is the page."""

import re
from codecs import BOM_UTF8
from typing import TYPE_CHECKING

from prscrape.errors import PrscrapeError

if TYPE_CHECKING:
    from email.message import Message

MHTML_TYPE = "multipart/related"
PAGE_TYPES = ("text/html", "application/xhtml+xml")
MAX_HEADER_BYTES = 8192
# `email` keeps an object for each line. A browser's lines have 76 bytes, so the largest page has 900,000.
MAX_LINES = 2_000_000
MAX_MULTIPARTS = 10  # It tries each line against the boundary of every part around it. A browser makes one.
NESTED = "an MHTML file whose parts are nested too deeply"


def is_mhtml(data: bytes) -> bool:
    """Decide whether the data starts with the headers of an MHTML file."""
    opening = data[:MAX_HEADER_BYTES].removeprefix(BOM_UTF8)
    if MHTML_TYPE.encode() not in opening.lower():
        return False
    from email.parser import BytesHeaderParser

    return BytesHeaderParser().parsebytes(opening).get_content_type() == MHTML_TYPE


def main_document(data: bytes) -> tuple[bytes, str | None]:
    """Return the page's HTML, and the charset that its MIME part declares."""
    from email import message_from_bytes
    from email.errors import InvalidBase64LengthDefect
    from email.policy import Compat32

    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise PrscrapeError(f"an MHTML file of more than {MAX_LINES:,} lines")
    if len(re.findall(rb"(?i)[\r\n]content-type:\s*+multipart/", data)) > MAX_MULTIPARTS:
        raise PrscrapeError(NESTED)

    class ShortHeaders(Compat32):
        """A policy that cuts long headers, since `email` splits their parameters in quadratic time."""

        def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
            name, value = super().header_source_parse(sourcelines)
            return name, value[:MAX_HEADER_BYTES]

    try:
        message = message_from_bytes(data.removeprefix(BOM_UTF8), policy=ShortHeaders())
        page = _page_part(message)
    except RecursionError:
        raise PrscrapeError(NESTED) from None
    if is_mhtml((message.epilogue or "").lstrip().encode(errors="surrogateescape")):
        raise PrscrapeError("several MHTML files joined into one; name each of them instead")
    content = page.get_payload(decode=True)
    if not isinstance(content, bytes) or any(isinstance(x, InvalidBase64LengthDefect) for x in page.defects):
        raise PrscrapeError("an MHTML file whose page is damaged or cut short")
    return _with_saved_from_comment(
        content, str(page.get("Content-Location", ""))
    ), page.get_content_charset()


def _with_saved_from_comment(html: bytes, location: str) -> bytes:
    """Add the `<!-- saved from url=… -->` that browsers write. The URL tells which diff the page shows."""
    address = "".join(location.split()).replace(">", "%3E").encode("ascii", errors="replace")
    if b"/pull/" not in address or not html.lstrip().lower().startswith((b"<!", b"<html")):
        return html
    return b"<!-- saved from url=(%04d)%s -->\n%s" % (len(address), address, html)


def _page_part(message: "Message") -> "Message":
    """Return the MIME part that `start=` names, or else the first HTML part. The others are frames."""
    start = str(message.get_param("start") or "").strip("<>")
    named = (part for part in message.walk() if start and str(part["Content-ID"]).strip("<> \t") == start)
    for part in next(named, message).walk():
        if part.get_content_type() in PAGE_TYPES:
            return part
    raise PrscrapeError("an MHTML file with no HTML page in it")
