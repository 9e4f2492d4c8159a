"""Turn a saved GitHub pull-request page into a structured record."""

from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.model import PullRequest
from prscrape.pipeline import clean, parse, parse_all

__version__ = "0.1.0"
__all__ = ["NotAPullRequest", "PrscrapeError", "PullRequest", "clean", "parse", "parse_all"]
