"""Split a JSON file into rows: its lines, the items of its array, or its indented objects."""

import io
import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator

from prscrape import stored
from prscrape.errors import BrokenFrame, PrscrapeError
from prscrape.inputs import limit
from prscrape.inputs.dumps import InMemory, Skipped, Stored, Unread
from prscrape.inputs.json_row import open_row
from prscrape.inputs.rows import JsonRow, Wanted
from prscrape.inputs.streams import BUFFER_BYTES, attempt, look_into, recode
from prscrape.model import PullRequest, Source

GIVE_UP_AFTER = 4  # Times the size limit: a row that goes on for longer may never end.
_SPACE = re.compile(r"[\s\ufeff]*")


def read_rows(stream: io.BufferedReader, file: Source, wanted: Wanted) -> Iterator[JsonRow | Unread]:
    """Yield the file's rows, unparsed.

    Raise `PrscrapeError` if they have keys but none has a page or a record.
    """
    rows = _numbered_rows(_split(stream), file, wanted)
    # Parse rows here only until one has a page or a record. Workers parse the rest.
    keys: list[str] = []
    for row in rows:
        yield row
        if isinstance(row, Unread):
            continue
        found, values, *_ = open_row(row)
        if isinstance(found, InMemory | Stored):
            yield from rows
            return
        if values and isinstance(found, Skipped):
            keys = keys or list(values)
    if not keys:
        return
    if stored.are_keys_of(keys, PullRequest):
        raise PrscrapeError(stored.CUT_DOWN)
    raise PrscrapeError(wanted.no_text_in_any_row(keys))


def _numbered_rows(
    lines: Iterator[bytes | BrokenFrame], file: Source, wanted: Wanted
) -> Iterator[JsonRow | Unread]:
    """Yield each line that is not blank as a numbered row. Lines lost in a broken frame cannot be counted."""
    number = 0
    for line in lines:
        if isinstance(line, BrokenFrame):
            yield Unread(file, str(line))
            continue
        number += 1
        if not line.isspace():
            yield JsonRow(Source(file.path, number), line, wanted)


def holds_row(line: bytes, wanted: Wanted) -> bool:
    """Decide whether a line is a JSON object with a page or a stored record in it."""
    return isinstance(open_row(JsonRow(Source(), line, wanted)).found, InMemory | Stored)


def _split(stream: io.BufferedReader) -> Iterator[bytes | BrokenFrame]:
    """Yield each row as one line of UTF-8, whatever the file's encoding and layout."""
    first_bytes, stream = look_into(stream)
    if (encoding := json.detect_encoding(first_bytes)) not in ("utf-8", "utf-8-sig"):
        stream = recode(stream, encoding)
        first_bytes, stream = look_into(stream)
    if first_bytes.startswith(BOM_UTF8):
        first_bytes = first_bytes.removeprefix(stream.read(len(BOM_UTF8)))
    # An indented object opens with a brace alone on its line.
    is_array_or_indented = re.match(rb"\s*(?:\[\s*[{\]]|\{\s*\n)", first_bytes)
    return _values(stream) if is_array_or_indented else _lines(stream)


def _lines(stream: io.BufferedReader) -> Iterator[bytes | BrokenFrame]:
    """Yield each line. Of a line that is over the size limit, yield only enough for it to be refused."""
    while line := attempt(stream.readline, limit.MAX_BYTES + 1):
        yield line
        if isinstance(line, bytes) and len(line) > limit.MAX_BYTES and not line.endswith(b"\n"):
            _skip_rest_of_line(stream)


def _skip_rest_of_line(stream: io.BufferedReader) -> None:
    """Skip the rest of an overlong line. Raise `PrscrapeError` if it does not seem to end."""
    for _ in range(GIVE_UP_AFTER - 1):
        rest = stream.readline(limit.MAX_BYTES)
        if not rest or rest.endswith(b"\n"):
            return
    raise PrscrapeError("a row does not seem to end, so the rest of the file was not read")


def _values(stream: io.BufferedReader) -> Iterator[bytes]:
    """Yield each top-level value, or each item of a top-level array, as one line. Only one is in memory."""
    text = _ValueReader(stream)
    while text.next_character():
        if not text.take("["):
            yield text.take_value()
        elif not text.take("]"):
            yield text.take_value()
            while text.take(","):
                yield text.take_value()
            if not text.take("]"):
                raise PrscrapeError("not valid JSON: the array is cut short, or lacks a comma")


class _ValueReader:
    """A reader that takes JSON values from a stream one at a time. It keeps bytes that are not UTF-8."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self._stream = io.TextIOWrapper(stream, "utf-8", errors="surrogateescape")
        self._held, self._at = "", 0

    def next_character(self) -> str:
        """Skip white space and return the next character without consuming it, or "" at the end."""
        while True:
            space = _SPACE.match(self._held, self._at)
            self._at = space.end() if space else self._at
            if self._at < len(self._held) or not self._read_more():
                return self._held[self._at : self._at + 1]

    def take(self, character: str) -> bool:
        """Consume the next character if it is this one, and return whether it was."""
        is_next = self.next_character() == character
        if is_next:
            self._at += 1
        return is_next

    def take_value(self) -> bytes:
        """Consume the next JSON value, and return its source as one line."""
        self.next_character()
        while True:
            try:
                _, end = json.JSONDecoder().raw_decode(self._held, self._at)
            except (ValueError, RecursionError) as error:
                cause = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else error
                if len(self._held) - self._at > limit.MAX_BYTES:
                    raise PrscrapeError(f"a row is not valid JSON, or is {limit.TOO_LARGE}") from error
                if not self._read_more():
                    raise PrscrapeError(f"not valid JSON, or cut short: {cause}") from error
            except MemoryError:
                raise PrscrapeError("a row of more values than fit in memory") from None
            else:
                value, self._at = self._held[self._at : end], end
                return "".join(map(str.strip, value.split("\n"))).encode(errors="surrogateescape")

    def _read_more(self) -> bool:
        """Read more of the stream, and return whether there was any.

        The buffer doubles each time, so that a long value is parsed only a few times.
        """
        rest = self._held[self._at :]
        more = self._stream.read(max(BUFFER_BYTES, min(len(rest), limit.MAX_BYTES + 1 - len(rest))))
        self._held, self._at = rest + more, 0
        return bool(more)
