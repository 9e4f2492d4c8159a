"""Turn a GitHub pull-request page into a structured record."""

from importlib import import_module
from typing import TYPE_CHECKING

from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.version import __version__ as __version__

if TYPE_CHECKING:
    from prscrape.library import (
        checks,
        clean,
        diff,
        digest,
        fetch,
        gate,
        markdown,
        merge,
        parse,
        parse_all,
        threads,
    )
    from prscrape.model import (
        Actor,
        Check,
        Comment,
        Commit,
        CommitId,
        CommitTrailer,
        Event,
        File,
        HeadRepository,
        Label,
        Milestone,
        Owner,
        Page,
        PageWarning,
        Parent,
        PullRequest,
        ReactionGroup,
        Reference,
        Repository,
        Review,
        Reviewer,
        ReviewThread,
        Source,
        Total,
        Trailer,
    )
    from prscrape.query.check_verdict import CheckRow, CheckRows
    from prscrape.query.gate import GateRow
    from prscrape.query.threads import Feedback

__all__ = [
    "Actor", "Check", "CheckRow", "CheckRows", "Comment", "Commit", "CommitId", "CommitTrailer", "Event",
    "Feedback", "File", "GateRow", "HeadRepository", "Label", "Milestone", "NotAPullRequest", "Owner",
    "Page", "PageWarning", "Parent", "PrscrapeError", "PullRequest", "ReactionGroup", "Reference",
    "Repository", "Review", "ReviewThread", "Reviewer", "Source", "Total", "Trailer", "checks", "clean",
    "diff", "digest", "fetch", "gate", "markdown", "merge", "parse", "parse_all", "threads",
]  # fmt: skip

if not TYPE_CHECKING:
    _MODULES = ("model", "library", "query.check_verdict", "query.threads", "query.gate")

    def __getattr__(name: str) -> object:
        """Import a name on its first use, so that the command loads only what it needs."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = (import_module(f"prscrape.{module}") for module in _MODULES)
        globals()[name] = next(getattr(module, name) for module in modules if hasattr(module, name))
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
