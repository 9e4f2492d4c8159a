"""What an input turns out to hold: pages to parse, and things that were passed over or could not be read."""

import msgspec

from prscrape.errors import NOT_FOUND_PAGE, SIGN_IN_PAGE, NotAPullRequest, PrscrapeError
from prscrape.inputs.limit import read_within_limit
from prscrape.inputs.page import Served
from prscrape.model import PullRequest, Source

MAY_BE_PRIVATE = "The pull request may be private; if so, save the page from your browser and pass the file"
NOT_THE_PAGE = "a record that prscrape wrote; this command needs the page itself"


class InMemory(msgspec.Struct, frozen=True):
    """A page that had to be read to be found: from a pipe, a crawl or a URL."""

    source: Source
    data: bytes | str
    charset: str | None = None
    doubt: str | None = None  # If it was decoded with its row: why some characters may be wrong.
    truncation: str | None = None  # How the crawl says or shows that it has only the start of the page.

    @property
    def size(self) -> int:
        return len(self.data)

    def load(self) -> bytes | str:
        if self.charset and isinstance(self.data, bytes):
            return Served(self.data, self.charset)
        return self.data


class OnDisk(msgspec.Struct, frozen=True):
    """A page in a file of its own. The process that parses it reads it, so it need not cross a pipe."""

    source: Source
    path: str
    size: int

    def load(self) -> bytes:
        with open(self.path, "rb") as file:
            return read_within_limit(file)


class Skipped(msgspec.Struct, frozen=True):
    """Not a pull request, where that is to be expected: a row of a crawl, say."""

    source: Source
    reason: str

    def __str__(self) -> str:
        return f"{source_name(self.source)}: {self.reason}"


class Failed(msgspec.Struct, frozen=True):
    """An input, or a row of one, that gave no record though it should have."""

    source: Source
    reason: str

    def __str__(self) -> str:
        return f"{source_name(self.source)}: {self.reason}"


class Unread(Failed, frozen=True):
    """A failure that is no single page's: of a folder, a crawl, or the rest of one."""


class Stored(msgspec.Struct, frozen=True):
    """A record that prscrape wrote."""

    source: Source
    record: PullRequest


Loadable = InMemory | OnDisk
Found = Loadable | Stored | Skipped | Failed


def cause(error: Exception) -> str:
    """An error in words, without the number and file name that `OSError` adds."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    return str(error)


def advised(error: PrscrapeError, *, was_fetched: bool) -> str:
    """An error in words, and what to do if GitHub answered an address with a wall."""
    is_wall = isinstance(error, NotAPullRequest) and error.seems in (SIGN_IN_PAGE, NOT_FOUND_PAGE)
    return f"{error}. {MAY_BE_PRIVATE}" if is_wall and was_fetched else str(error)


def file_source(path: str) -> Source:
    # A file's name may be any bytes, but a record has to be valid JSON.
    return Source(path=path.encode(errors="surrogateescape").decode(errors="backslashreplace"))


def source_name(source: Source) -> str:
    if source.path is None:
        return source.url or "input"
    name = "standard input" if source.path == "-" else source.path
    if source.row is not None:
        name += f", row {source.row}"
    return f"{name} ({source.url})" if source.url else name
