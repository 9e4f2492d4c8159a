"""JSON Lines with a page in each row."""

import io
import json
from collections.abc import Iterator
from typing import Any

import msgspec

from prscrape.errors import PrscrapeError
from prscrape.inputs import limit
from prscrape.inputs.dumps import Failed, Found, InMemory, Skipped
from prscrape.inputs.encoding import from_str, to_utf8, wide_encoding
from prscrape.inputs.streams import look_into, recode
from prscrape.model import Source

TEXT_FIELDS = ("html", "markdown", "text", "content")  # The richest form first.
URL_FIELDS = ("url", "metadata.url", "meta.url")
GIVE_UP_AFTER = 4  # Times the size limit: a row that goes on for longer may never end.
KEYS_SHOWN = 12

Row = dict[str, Any]


def read_rows(stream: io.BufferedReader, file: Source, text_field: str | None) -> Iterator[Found]:
    fields = _text_fields(text_field)
    wanted = " or ".join(f"`{field}`" for field in fields)
    has_pages = False
    keys: list[str] = []
    for number, line in enumerate(_lines(stream), 1):
        if line.isspace():
            continue
        try:
            row = _decode(line)
        except PrscrapeError as error:
            yield Failed(Source(file.path, number), str(error))
            continue
        url = _first_text(row, URL_FIELDS)
        source = Source(file.path, number, url and from_str(url).decode())
        if text := _first_text(row, fields):
            has_pages = True
            yield InMemory(source, text)
        else:
            keys = keys or list(row)[:KEYS_SHOWN]
            yield Skipped(source, f"no text under {wanted}")
    if keys and not has_pages:
        raise PrscrapeError(
            f"no row has text under {wanted}; name the key with `list --text-field`"
            f" (there are: {', '.join(keys)})"
        )


def holds_page(line: bytes, text_field: str | None) -> bool:
    try:
        return _first_text(_decode(line), _text_fields(text_field)) is not None
    except PrscrapeError:
        return False


def _text_fields(named: str | None) -> tuple[str, ...]:
    return (named,) if named else TEXT_FIELDS


def _lines(stream: io.BufferedReader) -> Iterator[bytes]:
    """Each line; of one that is over the size limit, only enough to refuse it."""
    head, stream = look_into(stream)
    if encoding := wide_encoding(head):
        stream = recode(stream, encoding)
    while line := stream.readline(limit.MAX_BYTES + 1):
        yield line
        if len(line) > limit.MAX_BYTES and not line.endswith(b"\n"):
            _pass_rest_of_line(stream)


def _pass_rest_of_line(stream: io.BufferedReader) -> None:
    for _ in range(GIVE_UP_AFTER - 1):
        rest = stream.readline(limit.MAX_BYTES)
        if not rest or rest.endswith(b"\n"):
            return
    raise PrscrapeError("a row does not seem to end, so the rest of the file was not read")


def _decode(line: bytes) -> Row:
    limit.check_size(len(line))
    try:
        try:
            row = msgspec.json.decode(line)
        except ValueError:
            # Crawls do hold what strict JSON forbids: BOMs, stray bytes, lone surrogates, NaN.
            row = json.loads(to_utf8(line, None), strict=False)
    except (ValueError, RecursionError) as error:
        raise PrscrapeError(f"not valid JSON: {error}") from error
    if not isinstance(row, dict):
        raise PrscrapeError("not a JSON object")
    return row


def _first_text(row: Row, fields: tuple[str, ...]) -> str | None:
    for field in fields:
        value = row[field] if field in row else _nested(row, field)
        if value and isinstance(value, str):
            return value
    return None


def _nested(value: object, dotted_path: str) -> object:
    for key in dotted_path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value
