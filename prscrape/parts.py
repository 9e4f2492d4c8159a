"""The table of a page's parts, and of the record's fields that each part gives.

`page.missing`, `page.partial`, merging, the gates and fetching all derive from this table. Every field is
named once, in the `Literal` type of its part, so mypy catches a misspelt path anywhere.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

Tab = Literal["conversation", "commits", "checks", "files", "list"]

_Bookkeeping = Literal["schemaVersion", "page", "unattributed"]
_Header = Literal[
    "number", "title", "url", "author", "baseRefName", "headRefName", "isCrossRepository", "headRepository",
    "headRepositoryOwner", "id", "fullDatabaseId",
]  # fmt: skip
_State = Literal["state", "closed", "isDraft", "isInMergeQueue", "mergedBy"]
_Repository = Literal[
    "repository", "repository.nameWithOwner", "repository.name", "repository.owner", "repository.visibility",
    "repository.isArchived", "repository.archivedAt", "repository.isFork", "repository.parent",
]  # fmt: skip
_RepositoryCounters = Literal[
    "repository.stargazerCount", "repository.forkCount", "repository.issues", "repository.issues.totalCount",
    "repository.pullRequests", "repository.pullRequests.totalCount",
]  # fmt: skip
_CommentCounter = Literal["totalCommentsCount"]
_CommitCounter = Literal["commitCount"]
_CheckCounter = Literal["checkCount"]
_DiffCounters = Literal["additions", "deletions", "changedFiles"]
_Description = Literal["body", "createdAt", "reactionGroups"]
_Comments = Literal["comments"]
_Reviews = Literal["reviews", "latestReviews", "latestOpinionatedReviews"]
_Threads = Literal["reviewThreads", "reviewThreads.comments"]
_Events = Literal["timeline"]
_Ending = Literal["mergedAt", "closedAt", "mergeCommit"]
_Commits = Literal["commits", "trailers", "headRefOid"]
_Sidebar = Literal[
    "labels", "assignees", "milestone", "reviewRequests", "closingIssuesReferences", "participants",
    "participantCount",
]  # fmt: skip
_MergeBox = Literal["reviewDecision", "mergeable"]
_Checks = Literal["statusCheckRollup", "checksState"]
_Files = Literal["files", "baseRefOid"]

# A dotted path of the record, as `page.missing` and `page.partial` name it.
Path = Literal[
    _Bookkeeping, _Header, _State, _Repository, _RepositoryCounters, _CommentCounter, _CommitCounter,
    _CheckCounter, _DiffCounters, _Description, _Comments, _Reviews, _Threads, _Events, _Ending, _Commits,
    _Sidebar, _MergeBox, _Checks, _Files,
]  # fmt: skip


class Part(NamedTuple):
    """A part of a page, and the fields that it gives."""

    paths: tuple[Path, ...]
    tabs: tuple[Tab, ...] = ("conversation",)  # the tabs that can show all of it, the best source first
    counters: tuple[Path, ...] = ()  # if a later page shows other numbers for these, the part has changed
    only_grows: bool = False  # its lists keep every item, so a later page adds to an earlier one
    follows_the_head: bool = False  # a push makes it out of date
    follows_the_state: bool = False  # closing, reopening or merging makes it out of date
    is_fixed: bool = False  # an earlier page is as good as a later one
    drifts: bool = False  # it changes by the minute, so two tabs may differ without a conflict
    imitable_as: str = ""  # what a comment can pass for in text and Markdown, if that would forge this part


_ANY_TAB: tuple[Tab, ...] = ("conversation", "commits", "checks", "files")
_CHECKS_FIRST: tuple[Tab, ...] = ("checks", "conversation", "files", "commits")  # Checks shows the counters

BOOKKEEPING = Part(get_args(_Bookkeeping), _ANY_TAB, only_grows=True, is_fixed=True)  # never missing
HEADER = Part(get_args(_Header), _ANY_TAB)
STATE = Part(get_args(_State), _ANY_TAB, follows_the_state=True)
REPOSITORY = Part(get_args(_Repository), _ANY_TAB, is_fixed=True)
REPOSITORY_COUNTERS = Part(get_args(_RepositoryCounters), _ANY_TAB, drifts=True)
COMMENT_COUNTER = Part(get_args(_CommentCounter), _CHECKS_FIRST, drifts=True)
COMMIT_COUNTER = Part(get_args(_CommitCounter), _ANY_TAB, follows_the_head=True)
CHECK_COUNTER = Part(get_args(_CheckCounter), _CHECKS_FIRST, follows_the_head=True)
DIFF_COUNTERS = Part(get_args(_DiffCounters), _CHECKS_FIRST, follows_the_head=True)
DESCRIPTION = Part(get_args(_Description))
COMMENTS = Part(get_args(_Comments), counters=COMMENT_COUNTER.paths, only_grows=True)
REVIEWS = Part(  # a push can dismiss them
    get_args(_Reviews),
    counters=COMMENT_COUNTER.paths,
    only_grows=True,
    follows_the_head=True,
    imitable_as="a review",
)
THREADS = Part(get_args(_Threads), counters=COMMENT_COUNTER.paths, only_grows=True)
EVENTS = Part(get_args(_Events), counters=COMMENT_COUNTER.paths, only_grows=True, imitable_as="an event")
ENDING = Part(get_args(_Ending), follows_the_state=True, imitable_as="an event")
COMMITS = Part(get_args(_Commits), ("commits", "conversation"), COMMIT_COUNTER.paths, follows_the_head=True)
SIDEBAR = Part(get_args(_Sidebar))
MERGE_BOX = Part(
    get_args(_MergeBox), follows_the_head=True, follows_the_state=True, imitable_as="the merge box"
)
CHECKS = Part(
    get_args(_Checks),
    ("checks", "conversation"),  # the first has the check runs, the second the commit statuses too
    CHECK_COUNTER.paths,
    follows_the_head=True,
    imitable_as="the checks",
)
FILES = Part(get_args(_Files), ("files",), DIFF_COUNTERS.paths, follows_the_head=True)

PARTS = (
    BOOKKEEPING, HEADER, STATE, REPOSITORY, REPOSITORY_COUNTERS, COMMENT_COUNTER, COMMIT_COUNTER,
    CHECK_COUNTER, DIFF_COUNTERS, DESCRIPTION, COMMENTS, REVIEWS, THREADS, EVENTS, ENDING, COMMITS, SIDEBAR,
    MERGE_BOX, CHECKS, FILES,
)  # fmt: skip
PART_OF: dict[str, Part] = {path: part for part in PARTS for path in part.paths}


def paths_of(*parts: Part) -> tuple[Path, ...]:
    """Return the paths of these parts, except those that lie below another of them."""
    paths = [path for part in parts for path in part.paths]
    return tuple(path for path in paths if path.rpartition(".")[0] not in paths)


ALL_PATHS = paths_of(*(part for part in PARTS if part is not BOOKKEEPING))
REMARKS = paths_of(COMMENTS, REVIEWS, THREADS)  # all that people said below the description
TIMELINE: tuple[Path, ...] = (*REMARKS, *EVENTS.paths, "commits", "trailers")


def within(path: str, outer: str) -> bool:
    """Decide whether a dotted path is `outer` or lies below it."""
    return path == outer or path.startswith(outer + ".")


def overlap(one: str, other: str) -> bool:
    """Decide whether two dotted paths are the same, or one lies below the other."""
    return within(one, other) or within(other, one)


def parts_for(paths: Iterable[str]) -> list[Part]:
    """Return the parts of a page that give these dotted paths, such as `labels.name` or `repository`."""
    declared = {name for path in paths for name in PART_OF if overlap(path, name)}
    return [part for part in PARTS if not declared.isdisjoint(part.paths)]
