"""The types of entry in an input: pages to parse, stored records, and entries that were skipped or failed."""

import msgspec

from prscrape.errors import NOT_FOUND_PAGE, SIGN_IN_PAGE, NotAPullRequest, PrscrapeError
from prscrape.inputs.limit import read_within_limit
from prscrape.inputs.page import Served
from prscrape.model import PullRequest, Source

MAY_BE_PRIVATE = "The pull request may be private; if so, save the page from your browser and pass the file"
NOT_THE_PAGE = "a record that prscrape wrote; this command needs the page itself"


class InMemory(msgspec.Struct, frozen=True):
    """A page whose content has already been read, from a pipe, a crawl or a URL."""

    source: Source
    data: bytes | str
    charset: str | None = None
    doubt: str | None = None  # A warning from decoding the row that held the page.
    truncation: str | None = None  # A warning that the crawl holds only the start of the page.

    @property
    def size(self) -> int:
        """Return the length of the page, which is used to share out work."""
        return len(self.data)

    def load(self) -> bytes | str:
        """Return the page's content. Bytes carry the charset that was declared for them, if any."""
        if self.charset and isinstance(self.data, bytes):
            return Served(self.data, self.charset)
        return self.data


class OnDisk(msgspec.Struct, frozen=True):
    """A page in a file of its own.

    The worker that parses it reads it, so its bytes need not be sent there.
    """

    source: Source
    path: str
    size: int

    def load(self) -> bytes:
        """Read the file. Raise `PrscrapeError` if it is over the size limit."""
        with open(self.path, "rb") as file:
            return read_within_limit(file)


class Skipped(msgspec.Struct, frozen=True):
    """An entry that is not a pull request, in a place where that is normal, such as a row of a crawl."""

    source: Source
    reason: str

    def __str__(self) -> str:
        return f"{source_name(self.source)}: {self.reason}"


class Failed(msgspec.Struct, frozen=True):
    """An input or a row that should have given a record and did not."""

    source: Source
    reason: str

    def __str__(self) -> str:
        return f"{source_name(self.source)}: {self.reason}"


class Unread(Failed, frozen=True):
    """A failure to read a folder, a crawl or the rest of one, as opposed to a single page."""


class Stored(msgspec.Struct, frozen=True):
    """A record that prscrape wrote earlier, given as an input."""

    source: Source
    record: PullRequest


Loadable = InMemory | OnDisk
Found = Loadable | Stored | Skipped | Failed


def cause(error: Exception) -> str:
    """Return an error's message, without the error number and file name that `OSError` adds."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    return str(error)


def advised(error: PrscrapeError, *, was_fetched: bool) -> str:
    """Return an error's message, with advice if a fetched page was GitHub's sign-in or not-found page."""
    is_wall = isinstance(error, NotAPullRequest) and error.seems in (SIGN_IN_PAGE, NOT_FOUND_PAGE)
    return f"{error}. {MAY_BE_PRIVATE}" if is_wall and was_fetched else str(error)


def file_source(path: str) -> Source:
    """Return the `Source` for a file's path."""
    # A file's name may be any bytes, but a record has to be valid JSON.
    return Source(path=path.encode(errors="surrogateescape").decode(errors="backslashreplace"))


def source_name(source: Source) -> str:
    """Return the name of an input for messages, such as `crawl.jsonl, row 7 (https://…)`."""
    if source.path is None:
        return source.url or "input"
    name = "standard input" if source.path == "-" else source.path
    if source.row is not None:
        name += f", row {source.row}"
    return f"{name} ({source.url})" if source.url else name
