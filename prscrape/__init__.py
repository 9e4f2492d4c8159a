"""Turn a saved GitHub pull-request page into a structured record."""

from importlib import import_module
from typing import TYPE_CHECKING

from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.version import __version__ as __version__

if TYPE_CHECKING:
    from prscrape.library import clean, fetch, parse, parse_all
    from prscrape.model import PullRequest

__all__ = ["NotAPullRequest", "PrscrapeError", "PullRequest", "clean", "fetch", "parse", "parse_all"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The parser is imported on first use, so that the command can prepare for it. See `__main__`."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("prscrape.model" if name == "PullRequest" else "prscrape.library"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
