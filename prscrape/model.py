"""The record. Its JSON Schema and its reference page are generated from these classes.

Annotations stay unevaluated until the schema is asked for, so the descriptions cost nothing at start-up.
A new field needs a default, so that records stored before it still open.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

import msgspec

from prscrape.parts import Tab as Tab

if TYPE_CHECKING:
    from prscrape.parts import Path
    from prscrape.warning_codes import WarningCode
else:  # Stored records may hold the paths and codes of another version.
    Path = WarningCode = str

State = Literal["OPEN", "CLOSED", "MERGED"]
Visibility = Literal["PUBLIC", "PRIVATE", "INTERNAL"]
Association = Literal[
    "OWNER", "MEMBER", "COLLABORATOR", "CONTRIBUTOR", "FIRST_TIME_CONTRIBUTOR", "FIRST_TIMER", "MANNEQUIN"
]
ReviewState = Literal["APPROVED", "CHANGES_REQUESTED", "COMMENTED", "DISMISSED", "PENDING"]
ReviewDecision = Literal["APPROVED", "CHANGES_REQUESTED", "REVIEW_REQUIRED"]
Mergeable = Literal["MERGEABLE", "CONFLICTING"]
ChecksState = Literal["SUCCESS", "FAILURE", "PENDING"]
CheckStatus = Literal["COMPLETED", "IN_PROGRESS", "QUEUED", "PENDING", "WAITING", "REQUESTED"]
Conclusion = Literal[
    "SUCCESS", "FAILURE", "SKIPPED", "CANCELLED", "NEUTRAL", "TIMED_OUT", "ACTION_REQUIRED", "STALE",
    "STARTUP_FAILURE",
]  # fmt: skip
ChangeType = Literal["ADDED", "DELETED", "MODIFIED", "RENAMED"]
DiffSide = Literal["LEFT", "RIGHT"]
Format = Literal["html", "markdown", "text"]


def doc(description: str) -> msgspec.Meta:
    """Return the annotation that gives a field its description in the schema and the docs."""
    return msgspec.Meta(description=description)


class Record(msgspec.Struct, rename="camel"):
    """A part of the record: snake_case in Python and camelCase in JSON."""


def json_keys(record: Record) -> Iterator[tuple[str, str]]:
    """Return each field's name in Python, paired with its key in JSON."""
    return zip(record.__struct_fields__, record.__struct_encode_fields__, strict=True)


class Actor(Record):
    """A user or a bot."""

    login: Annotated[str, doc("The bare login, also for a bot. A deleted user is `ghost`.")]
    is_bot: Annotated[bool, doc("Whether the page marks this login as a bot.")] = msgspec.field(
        default=False, name="is_bot"
    )


class Reviewer(Record):
    """A user, bot or team that was asked for a review."""

    login: Annotated[str | None, doc("The login; null for a team.")] = None
    is_bot: Annotated[bool, doc("Whether the page marks this login as a bot.")] = msgspec.field(
        default=False, name="is_bot"
    )
    slug: Annotated[str | None, doc("A team, as `org/team`; null for a user.")] = None


class Owner(Record):
    """The user or organisation that owns a repository."""

    login: Annotated[str, doc("The owner's login.")]


class Total(Record):
    """A counter."""

    total_count: Annotated[int, doc("How many there are.")]


class Parent(Record):
    """The repository that a fork was made from."""

    name_with_owner: Annotated[str, doc("`owner/name`.")]


class Repository(Record):
    """The repository that the pull request was opened in."""

    name_with_owner: Annotated[str | None, doc("`owner/name`.")] = None
    name: Annotated[str | None, doc("The name without its owner.")] = None
    owner: Annotated[Owner | None, doc("Who owns it.")] = None
    visibility: Annotated[Visibility | None, doc("Who can see it.")] = None
    is_archived: Annotated[bool | None, doc("Whether it is archived.")] = None
    archived_at: Annotated[str | None, doc("The day it was archived.")] = None
    is_fork: Annotated[bool | None, doc("Whether it is a fork.")] = None
    parent: Annotated[Parent | None, doc("What it was forked from.")] = None
    stargazer_count: Annotated[int | None, doc("Stars; a rounded count is in `page.partial`.")] = None
    fork_count: Annotated[int | None, doc("Forks; a rounded count is in `page.partial`.")] = None
    issues: Annotated[Total | None, doc("Open issues.")] = None
    pull_requests: Annotated[Total | None, doc("Open pull requests.")] = None


class HeadRepository(Record):
    """The repository that holds the head branch."""

    name: Annotated[str, doc("The name without its owner.")]
    name_with_owner: Annotated[str, doc("`owner/name`.")]


class CommitId(Record):
    """A pointer to a commit."""

    oid: Annotated[str, doc("The commit id, as long as the page gives it.")]


class Label(Record):
    """A label."""

    name: Annotated[str, doc("The label's name.")]
    description: Annotated[str | None, doc("The label's description.")] = None
    color: Annotated[str | None, doc("Six hex digits, without `#`.")] = None


class Milestone(Record):
    """A milestone."""

    title: Annotated[str, doc("The milestone's title.")]


class Reference(Record):
    """Another issue or pull request."""

    number: Annotated[int | None, doc("Its number.")] = None
    title: Annotated[str | None, doc("Its title.")] = None
    url: Annotated[str | None, doc("Its address.")] = None


class ReactionGroup(Record):
    """All reactions of one kind to a comment."""

    content: Annotated[str, doc("THUMBS_UP, THUMBS_DOWN, LAUGH, HOORAY, CONFUSED, HEART, ROCKET or EYES.")]
    users: Annotated[Total, doc("How many people reacted so.")]


class Comment(Record):
    """A comment, top-level or in a review thread."""

    author: Annotated[Actor | None, doc("Who wrote it.")] = None
    author_association: Annotated[Association | None, doc("The role badge beside the author.")] = None
    body: Annotated[str | None, doc("The text, as Markdown as far as the dump allows.")] = None
    created_at: Annotated[str | None, doc("When it was written: a UTC time, or only the day.")] = None
    when: Annotated[str | None, doc("The time in the page's own words.")] = None
    url: Annotated[str | None, doc("The comment's address.")] = None
    is_minimized: Annotated[bool | None, doc("Whether a maintainer hid it.")] = None
    reaction_groups: Annotated[list[ReactionGroup], doc("The reactions that the page shows.")] = []
    minimized_reason: Annotated[
        str | None,
        doc("Why it was hidden: `off-topic`, `outdated`, `resolved`, `duplicate`, `spam` or `abuse`."),
    ] = None
    full_database_id: Annotated[str | None, doc("The REST API's id, which a reply needs, as digits.")] = None


class Review(Record):
    """A review."""

    author: Annotated[Actor | None, doc("Who reviewed.")] = None
    author_association: Annotated[Association | None, doc("The role badge beside the author.")] = None
    state: Annotated[ReviewState | None, doc("The verdict; PENDING if not yet submitted.")] = None
    body: Annotated[str | None, doc('The summary; `""` if the reviewer wrote none.')] = None
    submitted_at: Annotated[str | None, doc("When it was submitted: a UTC time, or only the day.")] = None
    when: Annotated[str | None, doc("The time in the page's own words.")] = None
    url: Annotated[str | None, doc("The review's address.")] = None
    commit: Annotated[CommitId | None, doc("The commit that was reviewed.")] = None
    author_can_push_to_repository: Annotated[
        bool | None, doc("Whether the reviewer has write access, so that the verdict counts on GitHub.")
    ] = None


class ReviewThread(Record):
    """A conversation on lines of the diff."""

    path: Annotated[str | None, doc("The file. A path that GitHub shortened keeps its dots.")] = None
    start_line: Annotated[int | None, doc("The first line, if the thread spans several.")] = None
    line: Annotated[int | None, doc("The line, or the last of several.")] = None
    diff_side: Annotated[
        DiffSide | None, doc("Whether `line` counts in the old file (LEFT) or the new one (RIGHT).")
    ] = None
    start_diff_side: Annotated[DiffSide | None, doc("The same for `startLine`.")] = None
    is_resolved: Annotated[bool | None, doc("Whether it was marked resolved.")] = None
    is_outdated: Annotated[bool | None, doc("Whether its lines have changed since.")] = None
    diff_hunk: Annotated[str | None, doc("The code shown above the first comment.")] = None
    comments: Annotated[list[Comment], doc("The comments; empty if the page had not loaded them.")] = []
    comment_count: Annotated[int | None, doc("How many comments a thread that was not loaded has.")] = None


class CommitTrailer(Record):
    """A line such as `Signed-off-by` in one commit's message."""

    key: Annotated[str, doc("`Signed-off-by`, `Co-authored-by` and the like.")]
    name: Annotated[str, doc("The person's name.")]
    email: Annotated[str | None, doc("The address; null if it is obfuscated.")] = None


class Commit(Record):
    """One of the pull request's own commits."""

    oid: Annotated[str | None, doc("The commit id, as long as the page gives it.")] = None
    message_headline: Annotated[str | None, doc("The subject, ending in `…` where GitHub cut it.")] = None
    message_body: Annotated[str | None, doc("The rest of the message.")] = None
    authors: Annotated[list[Actor], doc("The authors that have a GitHub account.")] = []
    authored_date: Annotated[str | None, doc("When it was written: a UTC time, or only the day.")] = None
    committed_date: Annotated[str | None, doc("When it was committed.")] = None
    trailers: Annotated[list[CommitTrailer], doc("The trailers of its message.")] = []


class File(Record):
    """A changed file."""

    path: Annotated[str, doc("The path; for a renamed file, the new one.")]
    additions: Annotated[int | None, doc("Lines added.")] = None
    deletions: Annotated[int | None, doc("Lines removed.")] = None
    change_type: Annotated[ChangeType | None, doc("What became of the file.")] = None
    previous_path: Annotated[str | None, doc("A renamed file's old path.")] = None
    patch: Annotated[
        str | None, doc('The hunks, from the first `@@`; `""` for none; null if not shown with their signs.')
    ] = None
    mode: Annotated[str | None, doc("Git's file mode after the change, such as `100755`.")] = None
    previous_mode: Annotated[str | None, doc("Git's file mode before the change.")] = None


class Check(Record):
    """A check run or commit status."""

    name: Annotated[str | None, doc("The job's or check's name.")] = None
    workflow_name: Annotated[str | None, doc("The Actions workflow that it belongs to.")] = None
    status: Annotated[CheckStatus | None, doc("How far it has got.")] = None
    conclusion: Annotated[Conclusion | None, doc("The result; null while running or if not shown.")] = None
    details_url: Annotated[str | None, doc("The address of its log or report.")] = None
    description: Annotated[str | None, doc("What the check says of its result.")] = None
    event: Annotated[str | None, doc("What started the workflow, such as `pull_request`.")] = None
    is_required: Annotated[bool | None, doc("Whether it must pass before a merge.")] = None
    started_at: Annotated[str | None, doc("When it started.")] = None
    completed_at: Annotated[str | None, doc("When it ended.")] = None


class Event(Record):
    """An item of the timeline. Every item has every key; those that do not apply are null or empty."""

    type: Annotated[str, doc("GraphQL's name for it, or `UnknownEvent`.")]
    actor: Annotated[Actor | None, doc("Who did it.")] = None
    created_at: Annotated[str | None, doc("When: a UTC time, or only the day.")] = None
    when: Annotated[str | None, doc("The time in the page's own words.")] = None
    url: Annotated[str | None, doc("The item's address.")] = None
    state: Annotated[ReviewState | None, doc("A review's verdict.")] = None
    ref: Annotated[str | None, doc("The branch that was pushed, deleted, merged into or made base.")] = None
    commit: Annotated[CommitId | None, doc("The commit that was added, merged or made a reference.")] = None
    before_commit: Annotated[CommitId | None, doc("The branch's tip before a force-push.")] = None
    after_commit: Annotated[CommitId | None, doc("The branch's tip after a force-push.")] = None
    count: Annotated[int | None, doc("How many force-pushes the item stands for.")] = None
    subjects: Annotated[
        list[str], doc("The labels, people, teams, milestone, project or environment acted on.")
    ] = []
    previous: Annotated[str | None, doc("The title or base branch before a change.")] = None
    current: Annotated[str | None, doc("The title or base branch after a change.")] = None
    source: Annotated[Reference | None, doc("The issue or pull request that mentions this one.")] = None
    text: Annotated[
        str | None, doc("An unknown event's wording, a referencing commit's message or a stated reason.")
    ] = None


class Trailer(Record):
    """A line such as `Signed-off-by` in the commit messages."""

    key: Annotated[str, doc("`Signed-off-by`, `Co-authored-by` and the like.")]
    name: Annotated[str, doc("The person's name.")]
    email: Annotated[str | None, doc("The address; null if it is obfuscated.")]
    count: Annotated[int, doc("How often the line occurs.")]


class Source(Record):
    """Where the dump came from."""

    path: Annotated[str | None, doc("The file; `-` for standard input.")] = None
    row: Annotated[int | None, doc("The line of a JSON Lines file or record of a WARC, from 1.")] = None
    url: Annotated[str | None, doc("The address that was fetched or crawled.")] = None
    fields: Annotated[dict[str, Any] | None, doc("The row's own keys that `list --keep` names.")] = None


class PageWarning(Record):
    """Something that a reader of the record should know."""

    code: Annotated[WarningCode, doc("A stable name for the kind of warning.")]
    message: Annotated[str, doc("The warning in words.")]


class Page(Record):
    """What the dump was, and what it did not show."""

    source: Annotated[Source, doc("Where the dump came from.")] = msgspec.field(default_factory=Source)
    format: Annotated[Format, doc("The dump's format; of merged dumps, the least trusted.")] = "text"
    tab: Annotated[Tab | None, doc("The tab that was saved.")] = None
    missing: Annotated[list[Path], doc("The shortest dotted paths that the page does not show.")] = []
    partial: Annotated[list[Path], doc("Paths known to be cut short or inexact.")] = []
    hidden_items: Annotated[int, doc("How many items the page folded behind “Load more”.")] = 0
    warnings: Annotated[list[PageWarning], doc("What went amiss in reading the page.")] = []
    merged_tabs: Annotated[list[Tab], doc("The tabs that were merged, if there were several.")] = []
    checks_commit: Annotated[str | None, doc("The commit that `statusCheckRollup` is about.")] = None
    has_all_check_runs: Annotated[
        bool, doc("Whether every check run of the head commit is listed, even if commit statuses are not.")
    ] = False


class PullRequest(Record):
    """A pull request, as far as one page shows it. What it does not show is null or an empty list."""

    schema_version: Annotated[int, doc("The version of this format.")] = 1
    number: Annotated[int | None, doc("The pull request's number.")] = None
    title: Annotated[str | None, doc("The title.")] = None
    url: Annotated[str | None, doc("From the page, or built from repository and number.")] = None
    state: Annotated[State | None, doc("The state. A draft is OPEN.")] = None
    is_draft: Annotated[bool | None, doc("Whether it is a draft.")] = None
    body: Annotated[str | None, doc('The description as Markdown; `""` if none was provided.')] = None
    author: Annotated[Actor | None, doc("Who opened it.")] = None
    merged_by: Annotated[Actor | None, doc("Who merged it.")] = None
    repository: Annotated[Repository | None, doc("The repository, as soon as any part is known.")] = None
    base_ref_name: Annotated[str | None, doc("The branch to merge into.")] = None
    head_ref_name: Annotated[str | None, doc("The branch to merge, without `owner:`.")] = None
    head_ref_oid: Annotated[str | None, doc("The head branch's last commit.")] = None
    is_cross_repository: Annotated[bool | None, doc("Whether the head branch is in a fork.")] = None
    head_repository: Annotated[HeadRepository | None, doc("The head branch's repository.")] = None
    head_repository_owner: Annotated[Owner | None, doc("The owner of that repository.")] = None
    created_at: Annotated[str | None, doc("When it was opened: a UTC time, or only the day.")] = None
    merged_at: Annotated[str | None, doc("When it was merged.")] = None
    closed_at: Annotated[str | None, doc("When it was closed or merged.")] = None
    merge_commit: Annotated[CommitId | None, doc("The commit that the merge made.")] = None
    additions: Annotated[int | None, doc("Lines added.")] = None
    deletions: Annotated[int | None, doc("Lines removed.")] = None
    changed_files: Annotated[int | None, doc("How many files it changes.")] = None
    commit_count: Annotated[int | None, doc("How many commits it has.")] = None
    check_count: Annotated[int | None, doc("The counter on the Checks tab.")] = None
    participant_count: Annotated[int | None, doc("How many people take part.")] = None
    labels: Annotated[list[Label], doc("The labels.")] = []
    milestone: Annotated[Milestone | None, doc("The milestone.")] = None
    assignees: Annotated[list[Actor], doc("Who it is assigned to.")] = []
    participants: Annotated[list[Actor], doc("Who takes part.")] = []
    review_requests: Annotated[list[Reviewer], doc("Whose review is still awaited.")] = []
    closing_issues_references: Annotated[list[Reference], doc("The issues that merging closes.")] = []
    comments: Annotated[list[Comment], doc("The top-level comments.")] = []
    reviews: Annotated[list[Review], doc("All reviews.")] = []
    latest_reviews: Annotated[list[Review], doc("Each reviewer's last review, unless asked again.")] = []
    latest_opinionated_reviews: Annotated[
        list[Review], doc("Each reviewer's last approval or change request, unless dismissed.")
    ] = []
    review_decision: Annotated[ReviewDecision | None, doc("The merge box's verdict on reviews.")] = None
    mergeable: Annotated[Mergeable | None, doc("The merge box's verdict on conflicts.")] = None
    checks_state: Annotated[ChecksState | None, doc("The page's verdict on the head commit's checks.")] = None
    review_threads: Annotated[list[ReviewThread], doc("The inline conversations.")] = []
    commits: Annotated[list[Commit], doc("The pull request's own commits.")] = []
    files: Annotated[list[File], doc("The changed files.")] = []
    status_check_rollup: Annotated[list[Check], doc("The checks.")] = []
    timeline: Annotated[list[Event], doc("Every item of the conversation, in page order.")] = []
    trailers: Annotated[list[Trailer], doc("The trailers of the commit messages.")] = []
    unattributed: Annotated[list[str], doc("Written text whose author or place the dump lost.")] = []
    page: Annotated[Page, doc("What the dump was, and what it did not show.")] = msgspec.field(
        default_factory=Page
    )
    closed: Annotated[bool | None, doc("Whether it is closed or merged.")] = None
    base_ref_oid: Annotated[str | None, doc("The base branch's commit that it is compared with.")] = None
    id: Annotated[str | None, doc("GraphQL's node id.")] = None
    full_database_id: Annotated[str | None, doc("The REST API's id, as a string of digits.")] = None
    reaction_groups: Annotated[list[ReactionGroup], doc("The reactions to the description.")] = []
    is_in_merge_queue: Annotated[bool | None, doc("Whether it waits in a merge queue.")] = None
    total_comments_count: Annotated[
        int | None, doc("The counter of a list's row or of the Conversation tab.")
    ] = None

    def to_dict(self) -> dict[str, Any]:
        """Return the record as a dictionary of JSON values."""
        record: dict[str, Any] = msgspec.to_builtins(self)
        return record

    @classmethod
    def from_dict(cls, record: dict[str, Any]) -> Self:
        """Open a record that any release stored. Raise `PrscrapeError` if it is damaged or lacks keys."""
        from prscrape.stored import to_record

        return to_record(record, cls)
