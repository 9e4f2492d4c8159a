"""The codes of `page.warnings`, and the fields that each code concerns."""

from typing import Literal

from prscrape.parts import ALL_PATHS, DIFF_COUNTERS, FILES, TIMELINE, Path

WarningCode = Literal[
    "hidden-items", "unloaded-threads", "unloaded-diffs", "inexact-diffs", "hidden-whitespace",
    "some-commits",
    "unread-items", "miscounted", "unattributed-text", "unclear-value", "unknown-markup", "truncated",
    "malformed", "encoding", "skipped-part", "merge-conflict", "not-loaded", "head-moved",
]  # fmt: skip

# A code that is not here may bear on any field.
_BEARS_ON: dict[WarningCode, tuple[Path, ...]] = {
    "hidden-items": TIMELINE,
    "unloaded-threads": ("reviewThreads.comments",),
    "unloaded-diffs": FILES.paths,
    "inexact-diffs": FILES.paths,
    "hidden-whitespace": ("additions", "deletions", *FILES.paths),
    "some-commits": (*DIFF_COUNTERS.paths, *FILES.paths),
    "unread-items": ("body", "unattributed", *TIMELINE),
    "miscounted": ("assignees", "files", *TIMELINE),
    "unattributed-text": ("body", "unattributed", *TIMELINE),
}


def bears_on(code: WarningCode) -> tuple[Path, ...]:
    """Return the paths of the fields that a warning with this code concerns."""
    return _BEARS_ON.get(code, ALL_PATHS)
