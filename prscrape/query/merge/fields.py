"""The merging of two records field by field."""

from functools import partial
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from prscrape.model import Check, Comment, File, Page, Record, json_keys
from prscrape.parts import CHECKS, PART_OF, Part, Path, within
from prscrape.query.gaps import is_whole
from prscrape.query.merge.items import align
from prscrape.query.merge.likeness import have_the_same_words
from prscrape.query.merge.staleness import is_saved_again
from prscrape.query.merge.values import agreed, rounds_to

R = TypeVar("R", bound=Record)


class FieldJoiner:
    """A merger of two records that collects their conflicts and the paths left missing or partial."""

    def __init__(self, old: Page, new: Page) -> None:
        self._old, self._new = old, new
        may_be_mixed = bool(old.merged_tabs) and old.format != "html"
        mixes_formats = old.format != new.format or may_be_mixed
        # Even where formats word a body too differently to tell, two whole conversations line up.
        by_author = mixes_formats and is_whole(old, "timeline") and is_whole(new, "timeline")
        self._align = partial(align, by_likeness=mixes_formats, by_author=by_author)
        self._mixes_formats = mixes_formats
        self.missing: list[Path] = []
        self.partial: list[Path] = []
        self.conflicts: list[str] = []

    def record(self, prefix: str, old: R, new: R) -> R:
        """Merge two records, or two nested objects whose fields' paths start with `prefix`."""
        joined = {
            name: self._field(cast(Path, prefix + key), getattr(old, name), getattr(new, name))
            for name, key in json_keys(new)
            if key != "page"
        }
        return replace(new, **joined)

    def _field(self, path: Path, old: Any, new: Any) -> Any:
        """Merge a field that is outside any list. The pages say whether a null is "none" or "not shown"."""
        if new in (None, []) and path in self._new.missing:
            self._inherit_gaps(self._old, path)
            return old
        if old in (None, []) and path in self._old.missing:
            self._inherit_gaps(self._new, path)
            return new
        if isinstance(old, Record) and isinstance(new, Record):
            return self.record(path + ".", old, new)
        if isinstance(new, list):
            return self._list(path, old, new)
        for rough, page, exact, other in ((old, self._old, new, self._new), (new, self._new, old, self._old)):
            if path in page.partial and is_whole(other, path) and rounds_to(exact, rough):
                return exact
        if _part(path).drifts:
            self._inherit_gaps(self._new, path)
            return new
        value = self._agreed(path, old, new)
        if value is None or not is_whole(self._old, path):
            self._inherit_gaps(self._new, path)
        if value is None and old != new:
            return self._conflict(path, old, new)
        return value

    def _list(self, path: Path, old: list[Any], new: list[Any]) -> list[Any]:
        """Merge two lists item by item, and note whether the result is partial."""
        pairs = self._align(old, new)
        # Another tab may show less of the same moment. The same tab saved again, or an item that
        # the earlier page lacks, means a later moment, of which the earlier page proves nothing.
        part = _part(path)
        same_moment = not is_saved_again(part, self._old, self._new) and len(pairs) == len(old)
        gaps = _gaps_inside(self._new, path)
        if not _has_every_item(self._new, path):
            gaps = [path, *gaps, *_gaps_inside(self._old, path)]
        if same_moment and _has_every_item(self._old, path):
            gaps = _gaps_inside(self._old, path) if gaps else []
        if path in gaps:
            gaps = [path]  # it covers the paths below it
        self.partial += dict.fromkeys(gaps)

        # Any other list, such as the labels, is a snapshot that a later one replaces.
        keeps_every_item = part.only_grows or part is CHECKS  # each tab leaves out some kinds of check
        if _has_every_item(self._new, path) and not keeps_every_item:
            if len(pairs) > len(new) or (len(pairs) > len(old) and is_whole(self._old, path)):
                self.conflicts.append(f"{path} differs")
            pairs = [pair for pair in pairs if pair[1] is not None]
        return [self._item(path, *pair) for pair in pairs]

    def _item(self, path: str, old: Any, new: Any) -> Any:
        """Merge a list's item, or a field of one. Here a null always means "not shown"."""
        if new in (None, []):
            return old
        if old in (None, []):
            return new
        if isinstance(new, list):
            pairs = self._align(old, new)
            only_grows = path in PART_OF and PART_OF[path].only_grows
            return [self._item(path, *pair) for pair in pairs if pair[1] is not None or only_grows]
        if isinstance(new, Record):
            old = _without_outdated_values(old, new)
            joined = {
                name: self._item(f"{path}.{key}", getattr(old, name), getattr(new, name))
                for name, key in json_keys(new)
            }
            return replace(new, **joined)
        if path.endswith(".state") and old == "DISMISSED":
            return old  # a dismissal cannot be undone, so the other page is the older one
        value = self._agreed(path, old, new)
        return self._conflict(path, old, new) if value is None else value

    def _agreed(self, path: str, old: Any, new: Any) -> Any:
        """Return the fuller of two values that agree, or None. Two formats may word a body differently."""
        value = agreed(path, old, new)
        if value is None and self._mixes_formats and path.endswith("body") and old and new:
            return max(old, new, key=len) if have_the_same_words(old, new) else None
        return value

    def _conflict(self, path: str, old: Any, new: Any) -> Any:
        """Note a conflict between two values, and return the later one."""
        quotable = all(not isinstance(value, Record | None) and len(str(value)) <= 60 for value in (old, new))
        self.conflicts.append(f"{path} is {old!r}, then {new!r}" if quotable else f"{path} differs")
        return new

    def _inherit_gaps(self, page: Page, path: Path) -> None:
        """Copy into the result what this page lists as missing or partial for the path."""
        self.missing += dict.fromkeys(gap for gap in page.missing if within(gap, path))
        self.partial += [gap for gap in page.partial if within(gap, path) and gap not in self.missing]
        if any(within(path, gap) and gap != path for gap in page.partial):
            self.partial.append(path)


def _part(path: str) -> Part:
    """Return the part of a page that gives this path or its nearest parent."""
    return PART_OF.get(path) or _part(path.rpartition(".")[0])


def _has_every_item(page: Page, path: Path) -> bool:
    return not any(within(path, gap) for gap in (*page.missing, *page.partial))


def _gaps_inside(page: Page, path: Path) -> list[Path]:
    """Return the partial paths below this one, such as `reviewThreads.comments` for `reviewThreads`."""
    return [gap for gap in page.partial if gap != path and within(gap, path)]


def _without_outdated_values(old: Any, new: Record) -> Any:
    """Return the earlier item without the values that the later item shows to be out of date."""
    match new:
        case Check(status=status) if status not in ("COMPLETED", None):  # it runs again
            return replace(old, conclusion=None, description=None, started_at=None, completed_at=None)
        case Check(conclusion=result) if result and result != old.conclusion and old.status:
            return replace(old, description=None, started_at=None, completed_at=None)
        case Comment(is_minimized=False):
            return replace(old, minimized_reason=None)
        case File(additions=int(), deletions=int()) if old.additions is not None:
            if (old.additions, old.deletions) != (new.additions, new.deletions):
                return File(old.path)
    return old
