"""One page's bytes, however they were saved, as UTF-8."""

from io import BytesIO

from prscrape.inputs import mhtml
from prscrape.inputs.binary import refuse_binary
from prscrape.inputs.encoding import from_str, from_wide, to_utf8
from prscrape.inputs.limit import check_size, read_within_limit
from prscrape.inputs.streams import GZIP_MAGIC, gunzip


def page_bytes(data: bytes | str, charset: str | None = None) -> bytes:
    """The page as valid UTF-8 without a BOM. `charset` is what an HTTP header said of it, if anything."""
    check_size(len(data))
    if isinstance(data, str):
        data = from_str(data)
        check_size(len(data))
    if data.startswith(GZIP_MAGIC):
        data = read_within_limit(gunzip(BytesIO(data)))
    if mhtml.is_mhtml(data):
        data, charset = mhtml.main_document(data)
    data = from_wide(data)
    refuse_binary(data)
    return to_utf8(data, charset)
