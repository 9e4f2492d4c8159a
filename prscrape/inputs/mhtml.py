"""MHTML, a browser's single-file save: a MIME message whose first HTML part is the page."""

import re
from codecs import BOM_UTF8

from prscrape.errors import PrscrapeError
from prscrape.inputs.encoding import charset_of

MAX_HEADER_BYTES = 8192


def is_mhtml(data: bytes) -> bool:
    # Nearly every other page is told by its first word, with no pattern to compile.
    first_header, _, _ = data[:64].removeprefix(BOM_UTF8).partition(b":")
    if not first_header.replace(b"-", b"").isalnum():
        return False
    headers, _ = _split_headers(data)
    return _header(headers, "Content-Type").lower().startswith("multipart/related")


def main_document(data: bytes) -> tuple[bytes, str | None]:
    """The page's HTML and the charset that its part declares.

    `email` would build and decode every image and style sheet first, and recurses on nested parts.
    """
    headers, body = _split_headers(data)
    boundary = re.search(r'(?i)boundary=(?:"([^"]+)"|([^\s;]+))', _header(headers, "Content-Type"))
    if boundary:
        delimiter = b"\n--" + (boundary[1] or boundary[2]).encode("latin-1")
        if is_mhtml(body.partition(delimiter + b"--")[2].lstrip()):
            raise PrscrapeError("several MHTML files joined into one; name each of them instead")
        for part in (b"\n" + body).split(delimiter)[1:]:
            headers, content = _split_headers(part.partition(b"\n")[2])
            content_type = _header(headers, "Content-Type")
            if content_type.lower().startswith(("text/html", "application/xhtml")):
                encoding = _header(headers, "Content-Transfer-Encoding").lower()
                return _undo_transfer_encoding(content.removesuffix(b"\r"), encoding), charset_of(
                    content_type
                )
    raise PrscrapeError("an MHTML file with no HTML page in it")


def _split_headers(message: bytes) -> tuple[str, bytes]:
    """The block of headers that a message starts with, and its body. No headers if it starts otherwise."""
    block = re.match(rb"(?:\xef\xbb\xbf)?((?:(?:[\w-]+:|[ \t]).*\n)++)\r?\n", message[:MAX_HEADER_BYTES])
    return (block[1].decode("latin-1"), message[block.end() :]) if block else ("", message)


def _header(headers: str, name: str) -> str:
    found = re.search(rf"(?im)^{name}:(.*(?:\n[ \t].*)*)", headers)
    return found[1].strip() if found else ""


def _undo_transfer_encoding(content: bytes, encoding: str) -> bytes:
    import binascii

    if encoding == "quoted-printable":
        return binascii.a2b_qp(content)
    if encoding == "base64":
        try:
            return binascii.a2b_base64(content)
        except binascii.Error as error:
            raise PrscrapeError("an MHTML file whose page is damaged or cut short") from error
    return content
