"""Decode bytes to text, in the encoding that chardet detects."""

import codecs
import re
from typing import NamedTuple

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = "cp1252"
# The other encodings of web pages. Left out are near twins of Windows-1252, such as ISO 8859-15, which
# chardet cannot tell from it by a few accents, and UTF-7, which a diff can look like.
LEGACY = (
    WESTERN, "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258", "cp866", "cp874",
    "iso8859-2", "iso8859-5", "iso8859-7", "koi8-r", "koi8-u",
    "big5", "cp932", "cp949", "euc-jp", "euc-kr", "gb18030", "iso-2022-jp", "shift_jis",
)  # fmt: skip
META_TAG_CONFIDENCE = 0.95  # chardet's confidence in an encoding that the page itself declares
# chardet reads this far past the first non-ASCII byte, so damage further down does not change its answer.
SAMPLE_BYTES = 16_384
WARNING = (
    "the text was read as {}, but it is cut inside a character, mixes encodings or may be in another one;"
    " if characters are garbled, save it again as UTF-8"
)


class Decoded(NamedTuple):
    """Decoded text, a warning if some of its characters may be wrong, and the encoding that was used."""

    text: str
    doubt: str | None
    encoding: str


def decode(data: bytes, charset: str | None = None) -> Decoded:
    """Decode the bytes. `charset` is from an HTTP or MIME header, and valid UTF-8 or UTF-16 overrules it."""
    import chardet

    declared = _declared_encoding(charset) if charset else None
    leading_ascii = re.match(rb"[\0-\x7f]*+", data)
    found = chardet.detect(
        data,
        max_bytes=SAMPLE_BYTES + (leading_ascii.end() if leading_ascii else 0),
        include_encodings=(*UNICODE, declared) if declared else (*UNICODE, *LEGACY),
        no_match_encoding=declared or WESTERN,
    )
    encoding = codecs.lookup(found["encoding"] or "utf-8").name
    text = data.decode(encoding, "replace")

    is_stated = declared or found["confidence"] >= META_TAG_CONFIDENCE
    is_guess = not is_stated and encoding not in (*UNICODE, WESTERN)
    is_mixed = encoding == WESTERN and not data.decode("utf-8", "ignore").isascii()
    is_cut = "\ufffd" in text and len(data.decode(encoding, "ignore")) < len(text)
    doubt = WARNING.format(encoding) if is_guess or is_mixed or is_cut else None
    return Decoded(text, doubt, encoding)


def _declared_encoding(charset: str) -> str | None:
    """Return chardet's name for a charset, or None if it is unknown or is a default that servers send."""
    from chardet.registry import lookup_encoding

    name = lookup_encoding(charset)
    return None if name in (*UNICODE, "iso8859-1") else name
