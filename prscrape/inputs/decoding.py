"""Bytes become text. chardet says which encoding they are in."""

import codecs
import re
from typing import NamedTuple

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = "cp1252"
# What web pages are saved in. Near twins of Windows-1252, such as ISO 8859-3 and -15, are left out: on an
# English page with three accents chardet cannot tell them apart. So is UTF-7, which a diff can pass for.
LEGACY = (
    WESTERN, "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258", "cp866", "cp874",
    "iso8859-2", "iso8859-5", "iso8859-7", "koi8-r", "koi8-u",
    "big5", "cp932", "cp949", "euc-jp", "euc-kr", "gb18030", "iso-2022-jp", "shift_jis",
)  # fmt: skip
CONFIDENCE_OF_A_META_TAG = 0.95
REPLACEMENT = "\N{REPLACEMENT CHARACTER}"

# chardet reads this far past the first byte that is not ASCII; its statistics would use no more. That spares
# it most of a long page, and keeps a broken character further down from changing its answer.
EVIDENCE_BYTES = 16_384
_LEADING_ASCII = re.compile(rb"[\0-\x7f]*+")


class Decoded(NamedTuple):
    text: str
    doubt: str | None  # Why some of its characters may be wrong.
    encoding: str


def decode(data: bytes, charset: str | None = None) -> Decoded:
    """`charset` is what an HTTP or MIME header said. Bytes that are plainly UTF-8 or UTF-16 overrule it."""
    import chardet

    declared = _declared_encoding(charset) if charset else None
    leading_ascii = _LEADING_ASCII.match(data)
    evidence_start = leading_ascii.end() if leading_ascii else 0
    found = chardet.detect(
        data,
        max_bytes=evidence_start + EVIDENCE_BYTES,
        include_encodings=(*UNICODE, *([declared] if declared else LEGACY)),
        no_match_encoding=declared or WESTERN,
    )
    encoding = codecs.lookup(found["encoding"] or "utf-8").name
    text = data.decode(encoding, "replace")
    is_guess = not declared and found["confidence"] < CONFIDENCE_OF_A_META_TAG
    return Decoded(text, _doubt(data, text, encoding, is_guess), encoding)


def _declared_encoding(charset: str) -> str | None:
    """None for a label that is unknown, or that servers send by default whatever the page is in."""
    from chardet.registry import lookup_encoding

    name = lookup_encoding(charset)
    return None if name in (*UNICODE, "iso8859-1") else name


def _doubt(data: bytes, text: str, encoding: str, is_guess: bool) -> str | None:
    if encoding == WESTERN and not data.decode("utf-8", "ignore").isascii():
        return f"the text seems to be cut or mixed UTF-8, and reading it as {encoding} garbled characters"
    if is_guess and encoding not in (*UNICODE, WESTERN):
        return f"the text's encoding was guessed to be {encoding}; if that is wrong, save it as UTF-8"
    if REPLACEMENT in text and len(data.decode(encoding, "ignore")) < len(text):
        return f"the text is cut inside a character, or is not all {encoding}; {REPLACEMENT} marks the place"
    return None


def to_utf8(text: str) -> bytes:
    """A `str` can hold halves of surrogate pairs, which UTF-8 cannot."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        # The round trip joins the surrogates that make a pair, and replaces the lone ones.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()


def charset_of(content_type: str) -> str | None:
    """The charset in a `Content-Type` header."""
    from email.message import Message

    headers = Message()
    headers["Content-Type"] = content_type[:1000]
    return headers.get_content_charset()
