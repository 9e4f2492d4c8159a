"""One page's bytes, however they were saved, as UTF-8."""

import re
from codecs import BOM_UTF8
from io import BytesIO

from prscrape.errors import NotAPullRequest
from prscrape.inputs import mhtml
from prscrape.inputs.binary import refuse_binary
from prscrape.inputs.encoding import from_str, from_wide, to_utf8
from prscrape.inputs.limit import check_size, read_within_limit
from prscrape.inputs.streams import GZIP_MAGIC, gunzip

_JSON_OPENING = rb'\s*+(?:\[\s*+["{]|\{\s*+["}]|\[\]\s*+$)'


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
    _refuse_json(data)
    return to_utf8(data, charset)


def _refuse_json(data: bytes) -> None:
    """A page inside a JSON string would be read with its escapes still in it."""
    if data[-80:].rstrip().endswith((b"}", b"]")) and re.match(_JSON_OPENING, data.removeprefix(BOM_UTF8)):
        raise NotAPullRequest("JSON (pages are read from a file of JSON Lines, which `jq -c` can make)")
