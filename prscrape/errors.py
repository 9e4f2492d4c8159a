"""The exceptions that prscrape raises for input that it cannot use."""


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
    """A gzip or zstd frame could not be unpacked. Reading the stream again resumes at the next frame."""


class CutFrame(BrokenFrame):
    """The data ends inside a frame. The frame's content up to that point has already been returned."""


SIGN_IN_PAGE = "GitHub's sign-in page"
NOT_FOUND_PAGE = "GitHub's 404 page"
OUT_OF_MEMORY = "there was not enough memory to read it"


def is_out_of_memory(error: BaseException) -> bool:
    """Decide whether an exception means that memory ran out.

    Python raises `ImportError` or `RuntimeError` if that happens as it loads a library or starts a thread.
    """
    words = ("failed to map segment", "Cannot allocate memory", "can't start new thread")
    is_worded = isinstance(error, ImportError | RuntimeError) and any(it in str(error) for it in words)
    return is_worded or isinstance(error, MemoryError)
