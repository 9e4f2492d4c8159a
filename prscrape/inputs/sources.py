"""Find the pages in the files, folders and URLs that a user names. A file's content decides its format."""

import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from typing import BinaryIO, cast

from prscrape.errors import BrokenFrame, PrscrapeError
from prscrape.inputs import limit
from prscrape.inputs.addresses import is_url, url_of
from prscrape.inputs.dumps import (
    NOT_THE_PAGE,
    Failed,
    Found,
    InMemory,
    OnDisk,
    Skipped,
    Stored,
    Unread,
    cause,
    file_source,
)
from prscrape.inputs.rows import Capture, Cell, JsonRow, Row, Table, Wanted
from prscrape.inputs.streams import PACKED_MAGICS, attempt, look_into, put_back, unpack
from prscrape.model import Source

Item = Found | Row | Table

STDIN = "-"
_WARC_OPENINGS = (b"WARC/0.", b"WARC/1.")
_PARQUET_OPENING = b"PAR1"
# A brace or bracket alone is not enough: dumps can start with GitHub's unfilled `{{ message }}`, or a link.
_JSON_OPENINGS = (b'{"', b"{}", b'[{"', b'[][{"')
_SPACES_AND_BOMS = b" \t\r\n\x00\xef\xbb\xbf\xfe\xff"  # Without these, JSON starts alike in every UTF.


def find_items(names: Sequence[str], wanted: Wanted) -> Iterator[Item]:
    """Yield everything in the inputs, lazily and in order. An input that cannot be read gives a `Failed`."""
    with ExitStack() as stack:
        client = None
        for name in names:
            if is_url(name):
                from prscrape.inputs.client import Client

                client = client or stack.enter_context(Client())
                yield client.page(url_of(name))
            elif name != STDIN and os.path.isdir(name):
                from prscrape.inputs.folders import walk

                for entry in walk(name):
                    if isinstance(entry, str):
                        yield from _items_in_file(entry, wanted)
                    else:
                        yield entry
            else:
                yield from _items_in_file(name, wanted)


def one_by_one(items: Iterable[Item]) -> Iterator[Found | Row]:
    """Yield the items, with each Parquet table replaced by its cells."""
    for item in items:
        if isinstance(item, Table):
            yield from item.cells
        else:
            yield item


def opened(item: Found | Row) -> Found:
    """Parse a row and return what it holds. Return any other item as it is."""
    if isinstance(item, JsonRow):
        from prscrape.inputs.json_row import open_row

        return open_row(item).found
    if isinstance(item, Capture):
        from prscrape.inputs.http_body import open_capture

        return open_capture(item)
    return item.open() if isinstance(item, Cell) else item


def find_pages(names: Sequence[str], text_field: str | None = None) -> Iterator[Found]:
    """Yield the pages, stored records and failures in the inputs, with all rows parsed."""
    return map(opened, one_by_one(find_items(names, Wanted(text_field))))


def load_one(name: str, text_field: str | None = None) -> bytes | str:
    """Return the content of the one page in an input. See `find_one`."""
    return find_one(name, text_field).load()


def find_one(name: str, text_field: str | None = None) -> InMemory:
    """Return the one page in a file, on standard input or at a URL, with its source.

    Raise `PrscrapeError` if there is not exactly one. The message gives the cause, but not the input's name.
    """
    if name != STDIN and os.path.isdir(name):
        raise SeveralPages("a folder, where one page is needed")
    match list(islice(find_pages([name], text_field), 2)):
        case [InMemory() as dump]:
            return dump
        case [OnDisk() as file]:
            try:
                return InMemory(file.source, file.load())
            except OSError as error:
                raise PrscrapeError(cause(error)) from error
        case [Stored(), *_]:
            raise PrscrapeError(NOT_THE_PAGE)
        case [Failed(reason=reason) | Skipped(reason=reason)] | [_, Unread(reason=reason)]:
            raise PrscrapeError(reason)
        case []:
            raise PrscrapeError("holds no page")
        case _:
            raise SeveralPages("a crawl (JSON Lines, Parquet or WARC), where one page is needed")


class SeveralPages(PrscrapeError):
    """The error for an input with many pages, given to a command that takes one."""


def _items_in_file(name: str, wanted: Wanted) -> Iterator[Item]:
    """Yield the items in a file or on standard input, and a `Failed` if reading fails."""
    source = file_source(name)
    try:
        if name == STDIN:
            yield from _items_in_stream(_stdin(), source, wanted)
        else:
            with open(name, "rb") as file:
                yield from _items_in_stream(file, source, wanted, _on_disk(file, name, source))
    except (OSError, PrscrapeError) as error:
        reason = cause(error)
        if isinstance(error, FileNotFoundError) and name.startswith("github.com/"):
            reason += "; to fetch it, put https:// in front"
        yield Failed(source, reason)


def _stdin() -> io.BufferedIOBase:
    if sys.stdin is None:
        raise PrscrapeError("it is closed")
    return cast(io.BufferedIOBase, sys.stdin.buffer)


def _on_disk(file: io.BufferedReader, name: str, source: Source) -> OnDisk | None:
    """Return a reference by which a worker can read the file, or None if that might give other bytes."""
    status = os.fstat(file.fileno())
    if stat.S_ISREG(status.st_mode) and not name.startswith(("/dev/", "/proc/")):
        return OnDisk(source, name, status.st_size)
    return None


def _items_in_stream(
    stream: io.BufferedIOBase, source: Source, wanted: Wanted, on_disk: OnDisk | None = None
) -> Iterator[Item]:
    """Detect whether a stream is Parquet, WARC, JSON or a single page, and yield its items."""
    first_bytes, content = look_into(stream)
    if is_packed := first_bytes.startswith(PACKED_MAGICS):
        first_bytes, content = look_into(unpack(first_bytes, content))

    if first_bytes.startswith(_PARQUET_OPENING):
        file = cast(BinaryIO, stream) if on_disk and not is_packed else None
        yield from _rows_until_error(source, _items_in_parquet(file, content, source, wanted))
        return
    if first_bytes.startswith(_WARC_OPENINGS):
        from prscrape.inputs import warc

        yield from _rows_until_error(source, warc.read_rows(content, source, wanted))
        return
    is_json, content = _holds_json_rows(first_bytes, content, wanted)
    if is_json:
        from prscrape.inputs import json_file

        yield from _rows_until_error(source, json_file.read_rows(content, source, wanted))
    elif on_disk:
        limit.check_size(on_disk.size)
        yield on_disk
    else:
        yield InMemory(source, limit.read_within_limit(content))


def _rows_until_error(source: Source, rows: Iterator[Item]) -> Iterator[Item]:
    """Yield a crawl's rows, and then `Unread` if an error stops the reading."""
    try:
        yield from rows
    except (OSError, PrscrapeError) as error:
        yield Unread(source, cause(error))


def _items_in_parquet(
    file: BinaryIO | None, content: BinaryIO, source: Source, wanted: Wanted
) -> Iterator[Item]:
    """Yield the items in a Parquet file, from the seekable `file` if there is one, or else from `content`."""
    from prscrape.inputs.extras import need_parquet

    need_parquet()
    from prscrape.inputs.parquet import read_file, read_stream

    if file:
        yield from read_file(file, source, wanted)
    else:
        yield from read_stream(content, source, wanted)


def _holds_json_rows(
    first_bytes: bytes, stream: io.BufferedReader, wanted: Wanted
) -> tuple[bool, io.BufferedReader]:
    """Decide whether a stream holds rows of JSON, and return a stream that starts again at its beginning.

    The first line usually tells. `split -b` and the like damage that one, so a row in the second also counts.
    """
    opening = first_bytes.translate(None, _SPACES_AND_BOMS)
    if opening.startswith(_JSON_OPENINGS) or opening == b"[]":
        return True, stream
    pieces: list[bytes | BrokenFrame] = []
    lines: list[bytes] = []
    while len(lines) < 2 and (piece := attempt(stream.readline, limit.MAX_BYTES // 2)):
        pieces.append(piece)
        if isinstance(piece, bytes):
            lines.append(piece)
    stream = put_back(pieces, stream)
    if len(lines) < 2 or not lines[1].startswith((b'{"', b'{ "')):
        return False, stream
    from prscrape.inputs import json_file

    return json_file.holds_row(lines[1], wanted), stream
