"""Joining two records field by field, keeping account of the gaps that remain."""

from typing import Any, TypeVar

from msgspec.structs import replace

from prscrape.model import Check, Page, Record, json_keys
from prscrape.query.gaps import is_whole
from prscrape.query.merge.items import align
from prscrape.query.merge.values import agreed, rounds_to
from prscrape.query.paths import within

R = TypeVar("R", bound=Record)

# These only ever grow. Any other list, such as the labels, is a snapshot that a later one replaces.
_HISTORIES = ("comments", "reviews", "reviewThreads", "reviewThreads.comments", "timeline", "unattributed")


class FieldJoiner:
    def __init__(self, old: Page, new: Page) -> None:
        self._old, self._new = old, new
        # Formats render a body too differently for its words to tell, but two whole conversations line up.
        self._by_author = old.format != new.format and is_whole(old, "timeline") and is_whole(new, "timeline")
        self.missing: list[str] = []
        self.partial: list[str] = []
        self.conflicts: list[str] = []

    def record(self, prefix: str, old: R, new: R) -> R:
        joined = {
            name: self._field(prefix + key, getattr(old, name), getattr(new, name))
            for name, key in json_keys(new)
            if key != "page"
        }
        return replace(new, **joined)

    def _field(self, path: str, old: Any, new: Any) -> Any:
        """A field outside any list. The pages tell whether its null means "none" or "not shown"."""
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
        value = agreed(path, old, new)
        if value is None or not is_whole(self._old, path):
            self._inherit_gaps(self._new, path)
        return self._conflict(path, old, new) if value is None and old != new else value

    def _list(self, path: str, old: list[Any], new: list[Any]) -> list[Any]:
        pairs = align(old, new, by_author=self._by_author)
        if not is_whole(self._new, path):
            # Another tab may show less of the same moment. The same tab saved again, or an item that
            # the earlier page lacks, means a later moment, of which the earlier page proves nothing.
            same_moment = self._old.tab != self._new.tab and len(pairs) == len(old)
            if not (same_moment and is_whole(self._old, path)):
                self.partial.append(path)
        elif path not in _HISTORIES:
            if len(pairs) > len(new) or (len(pairs) > len(old) and is_whole(self._old, path)):
                self.conflicts.append(f"{path} differs")
            pairs = [pair for pair in pairs if pair[1] is not None]
        return [self._item(path, *pair) for pair in pairs]

    def _item(self, path: str, old: Any, new: Any) -> Any:
        """A list's item, or a field of one. Here a null always means "not shown"."""
        if old in (None, []) or new in (None, []):
            return old if new in (None, []) else new
        if isinstance(new, list):
            pairs = align(old, new, by_author=self._by_author)
            return [self._item(path, *pair) for pair in pairs if pair[1] is not None or path in _HISTORIES]
        if isinstance(new, Check) and new.status not in ("COMPLETED", None):
            old = replace(old, conclusion=None)  # it runs again, so the earlier result is void
        if isinstance(new, Record):
            joined = {
                name: self._item(f"{path}.{key}", getattr(old, name), getattr(new, name))
                for name, key in json_keys(new)
            }
            return replace(new, **joined)
        if path.endswith(".state") and old == "DISMISSED":
            return old  # a dismissal cannot be undone, so the other page is the older one
        value = agreed(path, old, new)
        return self._conflict(path, old, new) if value is None else value

    def _conflict(self, path: str, old: Any, new: Any) -> Any:
        quotable = all(not isinstance(value, Record | None) and len(str(value)) <= 60 for value in (old, new))
        self.conflicts.append(f"{path} is {old!r}, then {new!r}" if quotable else f"{path} differs")
        return new

    def _inherit_gaps(self, page: Page, path: str) -> None:
        self.missing += dict.fromkeys(gap for gap in page.missing if within(gap, path))
        self.partial += [gap for gap in page.partial if within(gap, path) and gap not in self.missing]
        if any(within(path, gap) and gap != path for gap in page.partial):
            self.partial.append(path)
