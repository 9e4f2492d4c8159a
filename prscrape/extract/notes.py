"""What an extractor has to say about its values, besides the values."""

from collections.abc import Iterable

import msgspec

from prscrape.classify.values import Count
from prscrape.model import PageWarning
from prscrape.parts import Path
from prscrape.warning_codes import WarningCode


class Notes(msgspec.Struct):
    partial: list[Path] = []  # cut short or inexact
    # Seen from start to end. Without this, an empty value counts as missing and a list as partial.
    shown: list[Path] = []
    warnings: list[PageWarning] = []
    unattributed: list[str] = []  # words for which it found no place

    def doubt(self, *paths: Path) -> None:
        self.partial += paths

    def warn(self, code: WarningCode, message: str) -> None:
        self.warnings.append(PageWarning(code, message))

    def counted(self, count: Count | None, path: Path) -> int | None:
        """A counter's value. If the page rounded it, its path is inexact."""
        if count and count.is_rounded:
            self.doubt(path)
        return count.value if count else None


def joined(all_notes: Iterable[Notes]) -> Notes:
    total = Notes()
    for notes in all_notes:
        total.partial += notes.partial
        total.shown += notes.shown
        total.warnings += notes.warnings
        total.unattributed += notes.unattributed
    return total
