"""What prscrape raises for input that it cannot use."""


class PrscrapeError(Exception):
    """An input could not be turned into a record. The message gives the cause."""

    path: str | None = None  # of the file that the library was given

    def __str__(self) -> str:
        return f"{self.path}: {self._cause()}" if self.path else self._cause()

    def _cause(self) -> str:
        return super().__str__()


class NotAPullRequest(PrscrapeError):
    """The input is readable, but is some other kind of page."""

    def __init__(self, seems: str) -> None:
        super().__init__(seems)
        self.seems = seems

    def _cause(self) -> str:
        return f"not a pull request page: it seems to be {self.seems}"


class BrokenFrame(PrscrapeError):
    """A gzip or zstd frame could not be unpacked. The stream that raised this goes on with the next."""


class CutFrame(BrokenFrame):
    """The data ends inside a frame. What it held up to there has been given."""


SIGN_IN_PAGE = "GitHub's sign-in page"
NOT_FOUND_PAGE = "GitHub's 404 page"
OUT_OF_MEMORY = "there was not enough memory to read it"


def is_out_of_memory(error: BaseException) -> bool:
    """Python has other words for it when a library cannot be loaded or a thread cannot be started."""
    words = ("failed to map segment", "Cannot allocate memory", "can't start new thread")
    is_worded = isinstance(error, ImportError | RuntimeError) and any(it in str(error) for it in words)
    return is_worded or isinstance(error, MemoryError)
