"""The size limit of one page."""

from typing import BinaryIO

from prscrape.errors import PrscrapeError

MAX_BYTES = 64 * 2**20
TOO_LARGE = f"larger than the limit of {MAX_BYTES >> 20} MiB for one page"


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise PrscrapeError(TOO_LARGE)


def read_within_limit(stream: BinaryIO) -> bytes:
    """The rest of the stream. Of an endless one, only enough is read to refuse it."""
    data = stream.read(MAX_BYTES + 1)
    check_size(len(data))
    return data
