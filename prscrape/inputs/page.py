"""Convert one page to UTF-8, whether it was saved compressed, as MHTML or in another encoding."""

import re
from io import BytesIO
from typing import NamedTuple, Self

from prscrape.errors import NotAPullRequest
from prscrape.inputs import mhtml
from prscrape.inputs.binary import refuse_known_binary, refuse_other_binary
from prscrape.inputs.decoding import decode
from prscrape.inputs.limit import check_size, read_within_limit
from prscrape.inputs.streams import PACKED_MAGICS, unpack

BOM = "\ufeff"
# `cat` leaves a byte order mark at the start of each file that it joins. Any other may be in a line of code.
_JOINED_BOM = r"(?i)\ufeff(?:(?<=</html>.)|(?<=\n.)|(?=\s{0,80}+<(?:!doctype|html)))"
_JSON_OPENING = rb'\s*+(?:\[\s*+["{]|\{\s*+["}]|\[\]\s*+$)'


class Served(bytes):
    """A page's bytes, with the charset that its HTTP header declared."""

    charset: str

    def __new__(cls, data: bytes, charset: str) -> Self:
        served = super().__new__(cls, data)
        served.charset = charset
        return served


class Unindented(str):
    """A page's HTML in which Beautiful Soup has removed the indentation from lines of code."""


class OpenPage(NamedTuple):
    """A page as UTF-8, with a warning if decoding may have garbled it."""

    utf8: bytes
    doubt: str | None  # Why some of its characters may be wrong.


def open_page(data: bytes | str) -> OpenPage:
    """Return the page as valid UTF-8 without byte order marks. Refuse binary files, JSON and huge pages."""
    check_size(len(data))
    if isinstance(data, str):
        utf8 = _without_boms(data)
        check_size(len(utf8))
        page = _from_bytes(utf8) if mhtml.is_mhtml(utf8) else OpenPage(utf8, None)
    else:
        page = _from_bytes(data)
    refuse_known_binary(page.utf8)
    refuse_other_binary(page.utf8)
    _refuse_json(page.utf8)
    return page


def page_text(data: bytes | str) -> tuple[str, str | None]:
    """Return the page as text, and a warning if some of its characters may be wrong."""
    if isinstance(data, str):
        return data, None
    utf8, doubt = open_page(data)
    return utf8.decode(), doubt


def to_utf8(text: str) -> bytes:
    """Encode text as UTF-8, even if it holds halves of surrogate pairs, which UTF-8 cannot represent."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        # The round trip joins the surrogates that make a pair, and replaces the lone ones.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()


def _from_bytes(data: bytes) -> OpenPage:
    """Decompress the bytes, take the page out of MHTML, and decode it."""
    charset = data.charset if isinstance(data, Served) else None
    if data.startswith(PACKED_MAGICS):
        data = read_within_limit(unpack(data, BytesIO(data)))
    if mhtml.is_mhtml(data):
        data, charset = mhtml.main_document(data)
    refuse_known_binary(data)
    text, doubt, encoding = decode(data, charset)
    if encoding in ("utf-8", "ascii") and doubt is None and BOM not in text:
        return OpenPage(bytes(data), None)  # encoding the text again would give the same bytes
    return OpenPage(_without_boms(text), doubt)


def _without_boms(text: str) -> bytes:
    """Encode text as UTF-8, without the byte order marks at its start and where files were joined."""
    text = text.lstrip(BOM)
    return to_utf8(re.sub(_JOINED_BOM, "", text) if BOM in text else text)


def _refuse_json(utf8: bytes) -> None:
    """Raise `NotAPullRequest` for JSON, since a page inside a JSON string would be read with its escapes."""
    if utf8[-80:].rstrip().endswith((b"}", b"]")) and re.match(_JSON_OPENING, utf8):
        raise NotAPullRequest("JSON (pages are read from a file of JSON Lines, which `jq -c` can make)")
