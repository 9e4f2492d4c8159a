"""From the names that a user gives to the pages behind them. What a file is, its content decides."""

import io
import os
import stat
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import cast

from prscrape.errors import PrscrapeError
from prscrape.inputs import limit
from prscrape.inputs.dumps import Failed, Found, InMemory, OnDisk, Skipped, cause, file_source
from prscrape.inputs.encoding import from_str, from_wide
from prscrape.inputs.streams import GZIP_MAGIC, gunzip, look_into, put_back
from prscrape.model import Source

STDIN = "-"
# A brace alone is not enough: text dumps can start with GitHub's unfilled `{{ message }}`.
_ROW_OPENINGS = (b'{"', b'{ "', b"{}")


def find_pages(names: Sequence[str], text_field: str | None = None) -> Iterator[Found]:
    """Everything in the inputs, lazily and in order. An input that cannot be read ends in a `Failed`."""
    for name in names:
        if is_url(name):
            from prscrape.inputs.fetch import fetch

            yield fetch(name)
        elif name != STDIN and os.path.isdir(name):
            from prscrape.inputs.folders import walk

            for entry in walk(name):
                yield from _in_file(entry, text_field) if isinstance(entry, str) else [entry]
        else:
            yield from _in_file(name, text_field)


def load_one(name: str) -> bytes:
    """The one page in a file, on standard input or at a URL. An error gives the cause, without the name."""
    if name != STDIN and os.path.isdir(name):
        raise PrscrapeError("a folder, where one page is needed")
    match list(islice(find_pages([name]), 2)):
        case [InMemory() | OnDisk() as dump]:
            try:
                data = dump.load()
            except OSError as error:
                raise PrscrapeError(cause(error)) from error
            return from_str(data) if isinstance(data, str) else data
        case [Failed(reason=reason) | Skipped(reason=reason)]:
            raise PrscrapeError(reason)
        case _:
            raise PrscrapeError("a crawl (JSON Lines or WARC), where one page is needed")


def is_url(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


def _in_file(name: str, text_field: str | None) -> Iterator[Found]:
    source = file_source(name)
    try:
        if name == STDIN:
            yield from _in_stream(_stdin(), source, text_field)
        else:
            with open(name, "rb") as file:
                yield from _in_stream(file, source, text_field, _on_disk(file, name, source))
    except (OSError, PrscrapeError) as error:
        is_bare_address = isinstance(error, FileNotFoundError) and name.startswith("github.com/")
        yield Failed(
            source, cause(error) + ("; to fetch it, put https:// in front" if is_bare_address else "")
        )


def _stdin() -> io.BufferedIOBase:
    if sys.stdin is None:
        raise PrscrapeError("it is closed")
    return cast(io.BufferedIOBase, sys.stdin.buffer)


def _on_disk(file: io.BufferedReader, name: str, source: Source) -> OnDisk | None:
    """None if opening the name again, in any process, would not give the same bytes."""
    status = os.fstat(file.fileno())
    if stat.S_ISREG(status.st_mode) and not name.startswith(("/dev/", "/proc/")):
        return OnDisk(source, name, status.st_size)
    return None


def _in_stream(
    stream: io.BufferedIOBase, source: Source, text_field: str | None, on_disk: OnDisk | None = None
) -> Iterator[Found]:
    head, content = look_into(stream)
    if head.startswith(GZIP_MAGIC):
        head, content = look_into(gunzip(content))

    if head.startswith((b"WARC/0.", b"WARC/1.")):
        from prscrape.inputs import warc

        yield from warc.read_rows(content, source)
        return
    is_json_lines, content = _holds_json_rows(head, content, text_field)
    if is_json_lines:
        from prscrape.inputs import jsonl

        yield from jsonl.read_rows(content, source, text_field)
    elif on_disk:
        limit.check_size(on_disk.size)
        yield on_disk
    else:
        yield InMemory(source, limit.read_within_limit(content))


def _holds_json_rows(
    head: bytes, stream: io.BufferedReader, text_field: str | None
) -> tuple[bool, io.BufferedReader]:
    """Told by the first line or, as `split -b` and the like damage that one, by a page in the second."""
    if from_wide(head).removeprefix(BOM_UTF8).lstrip().startswith(_ROW_OPENINGS):
        return True, stream
    first = stream.readline(limit.MAX_BYTES // 2)
    second = stream.readline(limit.MAX_BYTES // 2) if first.endswith(b"\n") else b""
    stream = put_back(first + second, stream)
    if not second.startswith(_ROW_OPENINGS):
        return False, stream
    from prscrape.inputs import jsonl

    return jsonl.holds_page(second, text_field), stream
