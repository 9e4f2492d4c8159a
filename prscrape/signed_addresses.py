"""The removal of access tokens from the addresses that GitHub signs for whoever views a page.

With such a token, anybody who reads the output could fetch a private attachment until the token expires.
"""

import re
from typing import Any, TypeVar

import msgspec

_Record = TypeVar("_Record", bound=msgspec.Struct)

_TOKEN = r"(?:jwt|token|Signature|sig)\\{0,2}(?:=|%3D)"  # also X-Amz-Signature
# A quick test for a token, whose `=` may also be escaped or written `%3D`.
_END_OF_A_TOKEN = r"=(?:(?<=jwt=)|(?<=token=)|(?<=Signature=)|(?<=sig=)|(?<=\\=))"
_PLACES = (
    r"\.githubusercontent\.com/",
    r"//github-[\w-]{1,80}+\.s3[\w.-]{0,40}?\.amazonaws\.com/",
    r"//private-user-images",  # where the host is wrapped
    r"/user-attachments/",
    r"/github-production-",  # a bucket's name, on whichever host serves it
    r"/user/\d++/files/",  # on GitHub Enterprise Server
)
# A quick test: each of the places has one of these.
_IN_EACH_PLACE = (
    ".githubusercontent.",
    ".amazonaws.",
    "/private-user",
    "/github-production-",
    "/user-attachments/",
    "/user/",
)
# A converter may wrap an address anywhere. Only a token of a known length is followed over a line break, as
# the next line may be somebody's words.
_WRAP = r"\n[\x20>]*+"
_PATH = rf"""(?:[^\s?%"'<>()\[\]]|%(?!3F)|{_WRAP}){{0,600}}+"""
_IN_A_QUERY = r"(?:[\w%=&+/~*-]|\\[_&=*-]|[.;](?=[\w\\%-]))"  # a full stop at its end is the sentence's
_BASE64 = rf"(?:(?:{_WRAP})?\\?[\w-])"
_JWT = rf"{_BASE64}++(?:{_WRAP})?\.{_BASE64}++(?:{_WRAP})?\.{_BASE64}{{43}}"
_SHA256 = rf"(?:(?:{_WRAP})?[0-9a-f]){{64}}"
_QUERY = rf"(?:{_IN_A_QUERY}|{_WRAP}){{0,3000}}?{_TOKEN}(?:{_JWT}|{_SHA256})?{_IN_A_QUERY}*+"
_ADDRESS = rf"((?:{'|'.join(_PLACES)}){_PATH})(?:\\?\?|%3F){_QUERY}"

# A patch is what was committed and has to stay exact. `page.source` holds the user's own values.
_KEPT_AS_THEY_ARE = ("patch", "source")


def unsigned(text: str) -> str:
    """Return the text with the query removed from every signed address."""
    return re.sub(_ADDRESS, r"\1", text) if _may_be_signed(text) else text


def unsigned_lines(lines: list[str]) -> list[str]:
    """Apply `unsigned` to lines over which an address may be wrapped. The number of lines is kept."""
    text = "\n".join(lines)
    if not _may_be_signed(text):
        return lines
    pieces = iter(re.sub(_ADDRESS, _address_with_its_breaks, text).split("\n"))
    return ["\n".join(next(pieces) for _ in line.split("\n")) for line in lines]


def unsigned_record(record: _Record) -> _Record:
    """Apply `unsigned` to every string in a record, except its patches and its source."""
    if not _may_be_signed(msgspec.json.encode(record).decode()):
        return record
    return msgspec.convert(_unsigned_values(msgspec.to_builtins(record)), type(record))


def _may_be_signed(text: str) -> bool:
    """Test cheaply whether a text can contain a signed address."""
    if not ("%" in text and "%3D" in text) and not ("=" in text and re.search(_END_OF_A_TOKEN, text)):
        return False
    return any(words in text for words in _IN_EACH_PLACE) and re.search(_TOKEN, text) is not None


def _address_with_its_breaks(address: re.Match[str]) -> str:
    """Return the address without its query, followed by the line breaks that the query had."""
    return address[1] + "\n" * address.string.count("\n", address.end(1), address.end())


def _unsigned_values(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: it if key in _KEPT_AS_THEY_ARE else _unsigned_values(it) for key, it in value.items()}
    if isinstance(value, list):
        return [_unsigned_values(item) for item in value]
    return unsigned(value) if isinstance(value, str) else value
