"""Parse one row of JSON, and find the page or the stored record in it."""

import json
from typing import Any, NamedTuple

import msgspec

from prscrape import stored
from prscrape.errors import PrscrapeError
from prscrape.inputs import limit
from prscrape.inputs.decoding import WESTERN, decode
from prscrape.inputs.dumps import Failed, Found, InMemory, Skipped, Stored
from prscrape.inputs.page import to_utf8
from prscrape.inputs.rows import URL_FIELDS, JsonRow, json_safe
from prscrape.model import PullRequest, Source

Path = tuple[str, ...]


class OpenRow(NamedTuple):
    """A parsed row: what was found in it, its values, and the keys that lead to its page."""

    found: Found
    values: dict[str, Any] | None = None  # None if the line is no JSON object.
    is_strict: bool = True  # Whether the line is strictly valid JSON.
    page_at: Path = ()


def open_row(row: JsonRow) -> OpenRow:
    """Parse a row and return what it holds. A bad row gives `Failed` instead of raising an error."""
    try:
        values, is_strict, doubt = _parse(row.line)
    except PrscrapeError as error:
        return OpenRow(Failed(row.source, str(error)))
    try:
        source = _source(row, values, is_strict)
        if path := _first_text_path(values, row.wanted.text_fields):
            return OpenRow(InMemory(source, _value_at(values, path), doubt=doubt), values, is_strict, path)
        if stored.is_record(values):
            return OpenRow(Stored(row.source, PullRequest.from_dict(values)), values, is_strict)
    except (PrscrapeError, RecursionError) as error:
        return OpenRow(Failed(row.source, str(error)), values, is_strict)
    return OpenRow(Skipped(source, row.wanted.no_text), values, is_strict)


def _parse(line: bytes) -> tuple[dict[str, Any], bool, str | None]:
    """Return a line's JSON object, whether it is strictly valid JSON, and any warning about its encoding."""
    limit.check_size(len(line))
    doubt = None
    try:
        try:
            values, is_strict = msgspec.json.decode(line), True
        except ValueError:
            # Crawls do hold what strict JSON forbids: BOMs, other encodings, lone surrogates, NaN.
            text, doubt, _ = decode(line, WESTERN)  # A row is too short to tell more encodings apart.
            values, is_strict = json.loads(text, strict=False), False
    except (ValueError, RecursionError) as error:
        raise PrscrapeError(f"not valid JSON: {error}") from error
    except MemoryError:
        raise PrscrapeError("a row of more values than fit in memory") from None
    if not isinstance(values, dict):
        raise PrscrapeError("not a JSON object")
    return values, is_strict, doubt


def _source(row: JsonRow, values: dict[str, Any], is_strict: bool) -> Source:
    """Return the row's `Source`, with its URL and the fields that the user asked to keep."""
    url_at = _first_text_path(values, URL_FIELDS)
    fields = {name: _value_at(values, _path(values, name)) for name in row.wanted.keep}
    if fields and not is_strict:
        fields = json_safe(without_surrogates(fields))
    url = to_utf8(_value_at(values, url_at)).decode() if url_at else None
    return Source(row.source.path, row.source.row, url, fields or None)


def without_surrogates(value: object) -> Any:
    """Return a copy of a JSON value in which each lone surrogate is replaced by U+FFFD."""
    return json.loads(to_utf8(json.dumps(value, ensure_ascii=False)))


def _first_text_path(values: dict[str, Any], names: tuple[str, ...]) -> Path:
    """Return the path of the first named key that holds a non-empty string, or `()` if none does."""
    for name in names:
        path = _path(values, name)
        if (value := _value_at(values, path)) and isinstance(value, str):
            return path
    return ()


def _path(values: dict[str, Any], name: str) -> Path:
    """Split a dotted name into keys, unless the row has a key with that very name."""
    return (name,) if name in values else tuple(name.split("."))


def _value_at(value: Any, path: Path) -> Any:
    """Return the value at a path of keys, or None if there is none."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value
