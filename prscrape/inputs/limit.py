"""The limits on the size of one page."""

from typing import BinaryIO

from prscrape.errors import PrscrapeError

MAX_BYTES = 64 * 2**20
TOO_LARGE = f"larger than the limit of {MAX_BYTES >> 20} MiB for one page"
# The longest real conversations have about a thousand items, and a Files tab has about five per file.
MOST_ITEMS = 30_000


def check_item_count(count: int) -> None:
    """Raise `PrscrapeError` if a page has too many items.

    Call this while the items are being found, so that a huge page is refused as soon as it passes the limit.
    """
    if count > MOST_ITEMS:
        raise PrscrapeError(f"the page has more than the limit of {MOST_ITEMS:,} items and notices")


def check_size(size: int) -> None:
    """Raise `PrscrapeError` if this many bytes are too many for one page."""
    if size > MAX_BYTES:
        raise PrscrapeError(TOO_LARGE)


def read_within_limit(stream: BinaryIO) -> bytes:
    """Read the rest of a stream. Stop and raise `PrscrapeError` as soon as it passes the size limit."""
    data = stream.read(MAX_BYTES + 1)
    check_size(len(data))
    return data
