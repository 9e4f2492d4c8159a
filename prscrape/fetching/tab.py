"""The reading of one fetched tab, together with the content that it loads later."""

from collections import Counter
from collections.abc import Collection
from importlib import import_module
from typing import TYPE_CHECKING

from msgspec.structs import replace

from prscrape.errors import PrscrapeError
from prscrape.fetching.downloads import Downloads
from prscrape.fetching.loaders import HIDDEN_ITEMS, LOADERS, Loader
from prscrape.fetching.needs import Needs
from prscrape.inputs.dumps import InMemory
from prscrape.inputs.page import open_page
from prscrape.model import Page, PageWarning, PullRequest, json_keys
from prscrape.parts import Path, within
from prscrape.pipeline import parse
from prscrape.query.gaps import is_whole, with_partial
from prscrape.query.names import same_commit

if TYPE_CHECKING:
    from prscrape.fetching.completion import Completion
    from prscrape.fetching.markup import Placeholder

MOST_REASONS = 3  # the most warnings to give for one loader


class FetchedTab:
    """A downloaded tab whose placeholders are filled in the background."""

    def __init__(self, reply: InMemory, served: PullRequest, needs: Needs, downloads: Downloads) -> None:
        """Start the downloads for the needed placeholders.

        `served` is the record of the page without them.
        """
        self._served, self._downloads = served, downloads
        self._head = served.head_ref_oid
        self._completion: Completion | None = None
        markup = open_page(reply.load()).utf8
        loaders = _needed_loaders(served, needs)
        if any(loader.cue_bytes in markup for loader in loaders):
            from prscrape.fetching import completion  # it imports Beautiful Soup

            self._completion = completion.Completion(reply.source.url or "", markup, loaders, downloads)
            self._completion.load(self._is_wanted)

    def record(self) -> PullRequest:
        """Wait for the downloads, and return the record of the completed page."""
        self._downloads.finish()
        if not self._completion:
            return self._served
        record = self._read(self._completion)
        if record.head_ref_oid != self._head:  # the hidden items have shown which commit's statuses to load
            self._head = record.head_ref_oid
            self._completion.load(self._is_wanted)
            self._downloads.finish()
            record = self._read(self._completion)
        return record

    def _is_wanted(self, placeholder: "Placeholder") -> bool:
        """Decide whether to load a placeholder. Statuses are loaded for the head commit only."""
        return not placeholder.loader.is_head_only or f"/commit/{self._head}" in placeholder.address

    def _read(self, completion: "Completion") -> PullRequest:
        """Parse the completed page, and add a warning for the content that failed to load."""
        try:
            record = parse(completion.markup)
        except PrscrapeError as error:
            record = with_doubt(self._served, (), not_loaded("what the page leaves out", str(error)))
        else:  # the completed page is UTF-8, whatever was doubtful in the served one
            record.page.warnings += [each for each in self._served.page.warnings if each.code == "encoding"]
        for loader in LOADERS:
            for reason, count in Counter(completion.failures[loader]).most_common(MOST_REASONS):
                name = loader.name if count == 1 else f"{loader.name} ({count} times)"
                record = with_doubt(record, loader.gives, not_loaded(name, reason))
        return record


def prepare_for(needs: Needs) -> None:
    """Import Beautiful Soup if it may be needed. The import takes about as long as the first download."""
    if not needs.one_page and any(_is_needed(loader, needs) for loader in LOADERS):
        import_module("prscrape.fetching.completion")


def _is_needed(loader: Loader, needs: Needs, served: PullRequest | None = None) -> bool:
    shown = [path for path in loader.unless_shown if served and is_whole(served.page, path)]
    paths = [path for path in loader.needed_for or loader.gives if path not in shown]
    return needs.any_of(paths) and (needs.statuses or not loader.is_head_only)


def _needed_loaders(served: PullRequest, needs: Needs) -> list[Loader]:
    """Return the loaders for this tab. Hidden items are included if they may hide the head's statuses."""
    loaders = [each for each in LOADERS if each.tab == served.page.tab and _is_needed(each, needs, served)]
    shows_the_head = any(same_commit(commit.oid, served.head_ref_oid) for commit in served.commits)
    if any(loader.is_head_only for loader in loaders) and not shows_the_head:
        return list(dict.fromkeys([*loaders, HIDDEN_ITEMS]))
    return loaders


def not_loaded(what: str, reason: str) -> PageWarning:
    """Return the warning that something could not be loaded."""
    return PageWarning("not-loaded", f"could not load {what}: {reason}")


def with_doubt(record: PullRequest, paths: Collection[Path], warning: PageWarning) -> PullRequest:
    """Return a copy of the record with a warning added and these paths marked as partial.

    A missing list becomes partial, but a missing single value stays missing.
    """
    page = record.page
    page = replace(
        page,
        missing=[path for path in page.missing if path not in paths or not is_list(record, path)],
        warnings=[*page.warnings, warning],
        has_all_check_runs=page.has_all_check_runs and "statusCheckRollup" not in paths,
    )
    return with_partial(replace(record, page=page), (path for path in paths if not _is_covered(page, path)))


def is_list(record: PullRequest, path: Path) -> bool:
    """Decide whether a path names a top-level list of the record."""
    return any(key == path and isinstance(getattr(record, name), list) for name, key in json_keys(record))


def _is_covered(page: Page, path: Path) -> bool:
    """Decide whether a path, or one above it, is already missing or partial."""
    return any(within(path, gap) for gap in (*page.missing, *page.partial))
