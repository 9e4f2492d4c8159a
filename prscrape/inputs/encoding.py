"""Text in any encoding that pages are saved in, as UTF-8.

No statistical detector is asked: its answer would depend on which packages are installed.
"""

import codecs
import re

BOM = "\ufeff"
WIDE_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # It starts like UTF-16's mark, so it is tried first.
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
SAMPLE_BYTES = 512
SLICE_BYTES = 16 * 1024
ENOUGH_UTF8_CHARACTERS = 4
# How accents, punctuation and emoji start in UTF-8. In Windows-1252 they are letters that seldom end a text.
COMMON_LEAD_BYTES = (b"\xc2", b"\xc3", b"\xe2", b"\xf0")

READ_AS_WINDOWS_1252 = ("ascii", "iso8859-1", "cp1252")  # As browsers do.
# Python has these codecs, but they are no character sets, and some take quadratic time.
NOT_CHARSETS = ("idna", "punycode", "raw-unicode-escape", "unicode-escape")


def from_str(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        # The round trip joins the surrogates that make a pair, and replaces the lone ones.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32 by the BOM; without one, UTF-16 by the zero halves of its ASCII characters."""
    for bom, encoding in WIDE_BOMS:
        if data.startswith(bom):
            return encoding
    even, odd = data[0:SAMPLE_BYTES:2], data[1:SAMPLE_BYTES:2]
    for low, high, encoding in ((even, odd, "utf-16-le"), (odd, even, "utf-16-be")):
        if high.count(0) > len(high) / 2 and low.count(0) < len(low) / 20:
            return encoding
    return None


def from_wide(data: bytes) -> bytes:
    """UTF-16 and UTF-32 as UTF-8; anything else as it is."""
    encoding = wide_encoding(data)
    return data.decode(encoding, "replace").encode() if encoding else data


def to_utf8(data: bytes, charset: str | None) -> bytes:
    """Valid UTF-8 with no BOM anywhere: `cat` leaves one at the start of each file that it joins."""
    if _is_plain_utf8(data):
        return data
    return from_str(_decode(data, charset).replace(BOM, ""))


def _is_plain_utf8(data: bytes) -> bool:
    # One emoji makes Python hold a whole string at four bytes a character. In slices, most of a page
    # stays on the decoder's path for ASCII, which is several times faster.
    view = memoryview(data)
    while view:
        try:
            text, used = codecs.utf_8_decode(view[:SLICE_BYTES], "strict", len(view) <= SLICE_BYTES)
        except UnicodeDecodeError:
            return False
        if BOM in text:
            return False
        view = view[used:]
    return True


def _decode(data: bytes, charset: str | None) -> str:
    text, used = codecs.utf_8_decode(data, "surrogateescape", False)
    cut_character = data[used:]
    stray_bytes = used - len(text.encode(errors="ignore"))
    utf8_characters = len(text) - stray_bytes - len(text.encode("ascii", "ignore"))
    is_only_cut = not stray_bytes and (utf8_characters > 0 or cut_character.startswith(COMMON_LEAD_BYTES))

    if is_only_cut or data.startswith(codecs.BOM_UTF8):
        is_utf8 = True
    elif (declared := _decode_as_declared(data, charset)) is not None:
        return declared
    else:
        # Windows-1252 hardly ever forms a UTF-8 character by chance. So these are the signs of UTF-8 that
        # was damaged, or joined to a file in the other encoding.
        is_utf8 = utf8_characters >= min(max(stray_bytes, 1), ENOUGH_UTF8_CHARACTERS)

    if not is_utf8:
        return data.decode("latin-1").translate(_windows_1252(0))
    if stray_bytes:
        text = text.translate(_windows_1252(0xDC00))
    return text + ("\ufffd" if cut_character else "")


def _windows_1252(offset: int) -> dict[int, str]:
    """A table for `str.translate`, for upper-half bytes that were decoded to `offset + byte`."""
    return {offset + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def _decode_as_declared(data: bytes, charset: str | None) -> str | None:
    """None if no label helps. A `utf-8` does not: editors re-encode a page and leave its meta tag alone."""
    for label in (charset, _charset_in_markup(data)):
        try:
            name = codecs.lookup(label or "").name
            if not name.startswith("utf") and name not in READ_AS_WINDOWS_1252 + NOT_CHARSETS:
                return data.decode(name, "replace")
        except (LookupError, ValueError):
            continue  # An unknown or absurd label is the same as none.
    return None


def _charset_in_markup(data: bytes) -> str | None:
    found = re.search(rb"""(?i)<meta\s[^<>]{0,200}?charset\s?=\s?["']?([\w.:-]+)""", data[:8192])
    return found[1].decode() if found else None


def charset_of(content_type: str) -> str | None:
    """The charset in a `Content-Type` header."""
    found = re.search(r"""(?i)charset=["']?([\w.:-]+)""", content_type)
    return found[1] if found else None
