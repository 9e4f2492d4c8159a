"""The types that a reader hands to the classifier: lines of text, with any facts that their markup gave."""

from typing import Literal

import msgspec

from prscrape.model import ChangeType, Commit, DiffSide, File, Format, PageWarning, PullRequest, State
from prscrape.readers.marks import DiffPosition, Icon, Marks, Merge

# The classifier sees one of these in place of a line that has no wording to match, so readers keep them out
# of the text. Patterns spell them \x01 to \x03.
BOUNDARY, WRITTEN, EXACT_TIME = "\x01", "\x02", "\x03"
BREAK = "\x04"  # a line break that a reader adds

# The roles of text that people wrote, which no rule may take for GitHub's own words.
WrittenRole = Literal[
    "body",  # a whole comment, as Markdown
    "verbatim",  # an image or a fenced line of a Markdown dump
    "code",  # a line of a diff
    "title",  # of this pull request, of another, or of a commit
    "message",  # the rest of a commit message
    "path",  # a thread's file
    "file",  # a changed file
    "label",
    "name",  # of a check or milestone
    "check",  # its name and its status
    "tooltip",
]
# What markup says a line is. Lines of plain text have the role "".
Role = Literal[
    "",
    "preamble",  # front matter, or what a crawler put above the page
    "item",  # no text: a timeline item or comment starts here
    "thread",  # no text: a review thread starts here
    "avatar",
    "time",
    "heading",
    "author",  # of a comment, a review or an event
    "minimized",  # the notice in place of a comment that was hidden
    "badge",  # the author's role
    "commit",  # its short id
    "branch",  # the base or the head, in the header
    "placeholder",  # says that a section of the sidebar is empty
    "suite",  # the heading of a group of checks
    WrittenRole,
]
Region = Literal["", "header", "sidebar", "merge-box", "overview"]


class Line(msgspec.Struct, gc=False):
    """A line of plain text, or one text node of Markdown or HTML."""

    number: int
    text: str  # without markup, white space folded
    source: str = ""  # as written; empty if an earlier node of the same source line has it
    role: Role = ""
    region: Region = ""
    href: str = ""
    title: str = ""  # a link's title attribute
    timestamp: str = ""  # of a time, in ISO form
    color: str = ""  # of a label, as six hex digits
    number_in_file: int | None = None  # of a line of code; for the time of a comment in a diff, of its line
    is_resolved: bool | None = None  # of a thread
    is_large: bool = False  # of an avatar: only the one beside a comment is
    marks: Marks | None = None

    @property
    def anchor(self) -> str:
        """The part of the line's link after `#`, such as `issuecomment-7`."""
        return self.href.partition("#")[2]

    @property
    def is_login(self) -> bool:
        """Whether the line links to the profile that its text names. It is then a login, and not chrome."""
        return self.href.endswith(f"/{self.text}")


class Embedded(msgspec.Struct):
    """Facts from the JSON that a React page carries. They may be left over from an earlier page."""

    number: int | None = None
    state: State | None = None
    title: str | None = None
    author: str | None = None
    merged_by: str | None = None
    repository: str | None = None
    head_repository: str | None = None
    head_ref_oid: str | None = None
    created_at: str | None = None
    merged_at: str | None = None
    closed_at: str | None = None
    commits: list[Commit] = []
    files: list[File] = []
    rows: list[PullRequest] = []  # of a list
    sources: dict[str, str] = {}  # the Markdown of inline comments, by anchor
    resolved: dict[str, bool] = {}  # by the anchor of a thread's comment
    thread_lines: dict[str, tuple[DiffPosition | None, DiffPosition | None]] = {}  # (first, last) by anchor
    diffs: dict[str, list[str]] = {}  # each file's lines, with their signs
    base_ref_oid: str | None = None
    node_id: str | None = None
    database_id: str | None = None
    hides_whitespace: bool = False
    shows_some_commits: bool = False  # its diffs are those of one commit or a range
    row_count: int | None = None  # of a list, with the rows that could not be read


class StatusList(msgspec.Struct, frozen=True):
    """The pop-up beside a commit, which lists its check runs and its commit statuses."""

    rows: list[Line]  # each with `CheckMarks`
    total: int  # as its summary counts them, or 0


class Dump(msgspec.Struct):
    """One saved page as a reader returns it: its lines, and facts about the page as a whole."""

    format: Format
    lines: list[Line]
    title: str = ""  # the browser tab's
    url: str = ""
    host: str = ""
    embedded: Embedded = msgspec.field(default_factory=Embedded)
    tree_paths: dict[str, ChangeType | None] = {}  # a Files tab's tree also names files that were not loaded
    is_draft: bool | None = None  # from an attribute, since the badge of a closed draft only says "Closed"
    load_more_count: int = 0  # buttons that stand for items which were not loaded
    has_lost_case: bool = False  # a converter set the headings in capitals
    has_lost_spaces: bool = False  # a converter wrote the spaces in links as underscores
    has_events: bool = True  # the Overview tab shows no events
    is_filtered: bool = False  # its list of comments, reviews and commits leaves some out
    folded_count: int = 0  # of the comments and commits that Overview says it leaves out
    merge: Merge | None = None
    has_lost_items: bool = False  # broken markup hid comments or reviews from the reader
    warnings: list[PageWarning] = []
    # Where a reader joined or cut lines: for each `Line.number`, the line of the file that it started on.
    file_lines: dict[int, int] = {}
    is_blank: bool = False  # it has the box that GitHub draws in place of an empty list
    is_cut: bool = False  # the markup breaks off
    follows_an_open_end: bool = False  # the dump before it has no footer, and may run into its first line
    ends_inside_a_line: bool = False  # the text has no final line break, so it may have been cut
    node_id: str = ""  # the GraphQL id, from the header
    database_id: str = ""  # from a meta tag, so it belongs to `url`
    can_push: dict[str, bool] = {}  # by a review's anchor: whether its icon has the colour of write access
    comment_sides: dict[str, DiffSide] = {}  # by the anchor of a comment in a diff
    commit_checks: dict[str, Icon] = {}  # by the short id of a commit in the timeline
    status_lists: dict[str, StatusList] = {}  # by the same id
    read_only_reviewers: list[str] = []  # as the merge box says
    hides_whitespace: bool = False  # its diffs leave out changes of white space
    shows_some_commits: bool = False  # its diffs are those of one commit or a range
    addresses: list[str] = []  # the URLs that the HTML says were requested. Unlike `url`, with tab and query.


class Explained(msgspec.Struct, frozen=True):
    """One line of `explain`'s output: a line of the page, its kind, and the rule that classified it."""

    line: int
    kind: str
    rule: str
    text: str
    veto: str | None = None  # the landmark that nearly matched, and the veto that rejected it
