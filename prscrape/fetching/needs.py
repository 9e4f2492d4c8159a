"""What an answer needs of a pull request, and so which tabs are worth a request."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from prscrape.parts import ALL_PATHS, CHECKS, Part, Path, Tab, overlap, parts_for

TABS: tuple[Tab, ...] = ("conversation", "commits", "checks", "files")
_ABOUT_THE_WHOLE_RECORD = (
    "page.missing",
    "page.partial",
    "page.warnings",
    "page.hiddenItems",
    "unattributed",
)


class Needs(NamedTuple):
    paths: Collection[str] = ALL_PATHS  # dotted paths of the record
    statuses: bool = True  # whether the checks include commit statuses, which the Checks tab lacks
    one_page: bool = False  # only the named page, whatever it leaves out
    next_pages: bool = False  # of a list

    def any_of(self, paths: Iterable[str]) -> bool:
        return any(overlap(path, needed) for path in paths for needed in self._paths)

    def tabs(self, named: Tab) -> list[Tab]:
        """Each part's likeliest tab. The named one will do if every tab shows all that is needed."""
        tabs = {part.tabs[0] for part in self._parts if len(part.tabs) < len(TABS)}
        if self.statuses and CHECKS in self._parts:
            tabs.update(CHECKS.tabs)
        if "conversation" in tabs and not self.any_of(["commits", "trailers"]):
            tabs.discard("commits")  # it would add only the head's id, which the timeline has as well
        return [tab for tab in TABS if tab in tabs] or [named]

    def paths_from(self, tab: Tab) -> list[Path]:
        """The needed paths for which this is the likeliest tab."""
        return [
            path for part in self._parts if part.tabs[0] == tab for path in part.paths if self.any_of([path])
        ]

    @property
    def _paths(self) -> Collection[str]:
        is_all = any(overlap(path, other) for path in self.paths for other in _ABOUT_THE_WHOLE_RECORD)
        return ALL_PATHS if is_all else self.paths

    @property
    def _parts(self) -> list[Part]:
        return parts_for(self._paths)
