"""The limits on the size of one page."""

from typing import BinaryIO

from prscrape.errors import PrscrapeError

MAX_BYTES = 64 * 2**20
TOO_LARGE = f"larger than the limit of {MAX_BYTES >> 20} MiB for one page"
# The longest real conversations have about a thousand, and a Files tab some five for each of its files.
MOST_ITEMS = 40_000


def check_item_count(count: int) -> None:
    """Called while the items are found, so that a page with far more is refused as quickly."""
    if count > MOST_ITEMS:
        raise PrscrapeError(f"the page has more than the limit of {MOST_ITEMS:,} items and notices")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise PrscrapeError(TOO_LARGE)


def read_within_limit(stream: BinaryIO) -> bytes:
    """The rest of the stream. Of an endless one, only enough is read to refuse it."""
    data = stream.read(MAX_BYTES + 1)
    check_size(len(data))
    return data
