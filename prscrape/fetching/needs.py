"""The fields that a command needs, and the tabs that must be fetched to get them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from prscrape.parts import ALL_PATHS, CHECKS, Part, Path, Tab, overlap, parts_for

TABS: tuple[Tab, ...] = ("conversation", "commits", "checks", "files")
_ABOUT_THE_WHOLE_RECORD = (
    "page.missing",
    "page.partial",
    "page.warnings",
    "page.hiddenItems",
    "unattributed",
)


@dataclass(frozen=True)
class Needs:
    """The fields that a caller wants of a pull request, and the options that limit fetching."""

    paths: Collection[str] = ALL_PATHS  # dotted paths of the record
    statuses: bool = True  # whether the checks include commit statuses, which the Checks tab lacks
    one_page: bool = False  # only the named page, whatever it leaves out
    next_pages: bool = False  # whether to follow the "Next" links of a list

    def any_of(self, paths: Iterable[str]) -> bool:
        """Decide whether any of these dotted paths is needed."""
        return any(overlap(path, needed) for path in paths for needed in self._paths)

    def tabs(self, named: Tab) -> list[Tab]:
        """Return the tabs to fetch: the best one for each needed part, or `named` if any tab will do."""
        tabs = {part.tabs[0] for part in self._parts if len(part.tabs) < len(TABS)}
        if self.statuses and CHECKS in self._parts:
            tabs.update(CHECKS.tabs)
        if "conversation" in tabs and not self.any_of(["commits", "trailers"]):
            tabs.discard("commits")  # it would add only the head's id, which the timeline has as well
        return [tab for tab in TABS if tab in tabs] or [named]

    def paths_from(self, tab: Tab) -> list[Path]:
        """Return the needed paths for which this tab is the best source."""
        return [
            path for part in self._parts if part.tabs[0] == tab for path in part.paths if self.any_of([path])
        ]

    @cached_property
    def _paths(self) -> Collection[str]:
        """The needed paths. A field that describes the whole record, such as `page.missing`, needs all."""
        is_all = any(overlap(path, other) for path in self.paths for other in _ABOUT_THE_WHOLE_RECORD)
        return ALL_PATHS if is_all else self.paths

    @cached_property
    def _parts(self) -> list[Part]:
        return parts_for(self._paths)
