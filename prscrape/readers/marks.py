"""The marks of a line: facts that markup gives about it and that its text does not state."""

import re
from typing import Literal

import msgspec

from prscrape.model import DiffSide, ReviewDecision, Tab

# What an icon means. The words are those of a check's result.
Icon = Literal["success", "failure", "pending", "skipped", "cancelled", "neutral"]
StateName = Literal["Open", "Draft", "Queued", "Closed", "Merged"]
Section = Literal[  # of the sidebar
    "reviewers",
    "assignees",
    "labels",
    "milestone",
    "development",
    "participants",
    "projects",
    "notifications",
    "other",
]

DECISIONS: dict[str, ReviewDecision] = {  # as a row of a list words them
    "Approved": "APPROVED",
    "Changes requested": "CHANGES_REQUESTED",
    "Review required": "REVIEW_REQUIRED",
}
FILE_MODES = ("100644", "100755", "120000", "160000")  # a file, an executable, a link and a submodule
NO_NEWLINE = "\\ No newline at end of file"  # Git's line for what a page shows as an icon


class StateMarks(msgspec.Struct, frozen=True, gc=False):
    """Marks of the state badge in the header."""

    name: StateName


class TabMarks(msgspec.Struct, frozen=True, gc=False):
    """Marks of the link to a tab."""

    name: Tab
    counter: str  # as printed, or ""
    is_current: bool


class SectionMarks(msgspec.Struct, frozen=True, gc=False):
    """Marks of the line that starts a section of the sidebar."""

    name: Section


class ReviewerMarks(msgspec.Struct, frozen=True, gc=False):
    """Marks of the tooltip that follows a reviewer's name in the sidebar."""

    is_awaited: bool  # or else they have reviewed


class BylineMarks(msgspec.Struct, frozen=True, gc=False):
    """Marks of the link to an item's author, or of the first line of an item that prints no byline."""

    anchor: str  # the item's id, such as `issuecomment-7`
    icon: str = ""  # the name of the item's icon, such as `check`
    name: str = ""  # of the author, where none is printed


class MinimizedMarks(msgspec.Struct, frozen=True, gc=False):
    """Marks of the notice that stands in place of a minimized comment."""

    is_loaded: bool  # the comment is in the page, folded


class ThreadMarks(msgspec.Struct, frozen=True, gc=False):
    """Marks of the line that starts a review thread."""

    start: "DiffPosition | None" = None
    end: "DiffPosition | None" = None
    is_outdated: bool | None = False
    comment_count: int | None = None  # which a folded thread states


class Merge(msgspec.Struct, frozen=True):
    """The facts on the Overview tab's card about the merge. A fact that the card lacks is ""."""

    merger: str
    href: str  # of the merger's profile
    oid: str
    timestamp: str


class FileMarks(msgspec.Struct, frozen=True, gc=False):
    """Marks of a file header. The line's text is the file's exact path."""

    previous_path: str | None = None
    is_deleted: bool | None = None


class CheckMarks(msgspec.Struct, frozen=True, gc=False):
    """Marks of a check's row. The line's text is the check's name, followed by its status."""

    name: str = ""
    status: str = ""  # `Failing after 1m — 2 tests failed`
    icon: Icon | None = None
    is_required: bool = False
    group: str = ""  # `failing checks`


class RowMarks(msgspec.Struct, frozen=True, gc=False):
    """Marks of the line that starts a row in a list of pull requests."""

    state: str = ""  # the first word of its icon's label, `Draft Pull Request`, in lower case
    checks: Icon | None = None
    comment_count: int | None = 0
    review_decision: ReviewDecision | None = None
    ends_the_page: bool = False  # nothing follows the row, so it may be cut even if its tags are closed


class RowBylineMarks(msgspec.Struct, frozen=True, gc=False):
    """Marks of the byline of a row in a list of pull requests."""

    number: int
    author: str
    is_app: bool
    verb: str  # what happened at the line's time, such as `opened`


Marks = (
    StateMarks
    | TabMarks
    | SectionMarks
    | ReviewerMarks
    | BylineMarks
    | MinimizedMarks
    | ThreadMarks
    | FileMarks
    | CheckMarks
    | RowMarks
    | RowBylineMarks
)


class DiffPosition(msgspec.Struct, frozen=True):
    """A line number in a diff, and its side: the old or the new version of the file."""

    number: int
    side: DiffSide | None


_SIDES: dict[str, DiffSide] = {"-": "LEFT", "−": "LEFT", "L": "LEFT", "+": "RIGHT", "R": "RIGHT"}


def diff_position(label: str | None) -> DiffPosition | None:
    """Parse `-41`, `+12`, `L41`, `R12` or a bare `12`. Return None for anything else."""
    found = re.fullmatch(r"(\D?)\s?(\d{1,9})", label or "")
    return found and DiffPosition(int(found[2]), _SIDES.get(found[1]))
