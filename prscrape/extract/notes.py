"""Notes that an extractor returns beside its values: how complete they are, and any warnings."""

from collections.abc import Iterable

import msgspec

from prscrape.classify.values import Count
from prscrape.model import PageWarning
from prscrape.parts import Path
from prscrape.warning_codes import WarningCode


class Notes(msgspec.Struct):
    """The fields that are partial or fully shown, the warnings, and the text that fits no field."""

    partial: list[Path] = []  # cut short or inexact
    # Seen from start to end. Without this, an empty value counts as missing and a list as partial.
    shown: list[Path] = []
    warnings: list[PageWarning] = []
    unattributed: list[str] = []  # words for which it found no place

    def doubt(self, *paths: Path) -> None:
        """Mark these fields as partial."""
        self.partial += paths

    def warn(self, code: WarningCode, message: str) -> None:
        """Add a warning."""
        self.warnings.append(PageWarning(code, message))

    def counted(self, count: Count | None, path: Path) -> int | None:
        """Return a counter's value, and mark its field as partial if the page rounded it."""
        if count and count.is_rounded:
            self.doubt(path)
        return count.value if count else None


def joined(all_notes: Iterable[Notes]) -> Notes:
    """Combine several notes into one, in order."""
    total = Notes()
    for notes in all_notes:
        total.partial += notes.partial
        total.shown += notes.shown
        total.warnings += notes.warnings
        total.unattributed += notes.unattributed
    return total
