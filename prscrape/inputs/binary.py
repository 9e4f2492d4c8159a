"""Recognise files that are not text, so that the refusal can say what they are."""

from prscrape.errors import NotAPullRequest

SIGNATURES = (
    # offset, bytes, name
    (0, b"\x89PNG\r\n", "a PNG image"),
    (0, b"\xff\xd8\xff", "a JPEG image"),
    (0, b"GIF87a", "a GIF image"),
    (0, b"GIF89a", "a GIF image"),
    (8, b"WEBPVP8", "a WebP image"),
    (0, b"%PDF-", "a PDF document"),
    (0, b"bplist00", "a Safari web archive or other property list"),
    (0, b"PK\x03\x04", "a ZIP archive"),
    (257, b"ustar\x00", "a tar archive"),
    (257, b"ustar  \x00", "a tar archive"),
    (0, b"\x1f\x8b", "a gzip archive inside another"),
    (4, b"1AY&SY", "a bzip2 archive"),
    (0, b"\xfd7zXZ\x00", "an xz archive"),
    (0, b"\x28\xb5\x2f\xfd", "a Zstandard archive inside another"),
    (0, b"7z\xbc\xaf\x27\x1c", "a 7-Zip archive"),
    (0, b"PAR1\x15", "a Parquet file"),
    (0, b"SQLite format 3\x00", "an SQLite database"),
    (0, b"\x7fELF", "a program"),
)

# Pasted terminal output brings bells, backspaces and escapes into real pages, so those do not count.
NEVER_IN_TEXT = bytes([*range(0x07), *range(0x0E, 0x1B), *range(0x1C, 0x20)])
SAMPLE_BYTES = 4096
MAX_ODD_SHARE = 0.04  # Compressed or random data has 9%; a page with a stray NUL has next to none.
ODD_BYTES_ALLOWED = 3


def refuse_known_binary(data: bytes) -> None:
    """Raise `NotAPullRequest` if the data has the signature of a known binary format."""
    for offset, signature, name in SIGNATURES:
        if data.startswith(signature, offset):
            raise NotAPullRequest(f"a binary file ({name})")


def refuse_other_binary(utf8: bytes) -> None:
    """Raise `NotAPullRequest` if the start of the data has too many control characters to be text.

    Call this after decoding, because half the bytes of UTF-16 text are zero.
    """
    sample = utf8[:SAMPLE_BYTES]
    odd = len(sample) - len(sample.translate(None, NEVER_IN_TEXT))
    if odd > max(ODD_BYTES_ALLOWED, MAX_ODD_SHARE * len(sample)):
        raise NotAPullRequest("a binary file")
