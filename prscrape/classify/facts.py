"""The typed values that the classifier reads from blocks. The extractors use these, never a match."""

import msgspec

from prscrape.classify.rules import EventType
from prscrape.classify.values import Account, Branch, Count, Moment, Passage
from prscrape.model import ChecksState, Mergeable, ReviewDecision, ReviewState, State, Tab
from prscrape.readers.marks import DiffPosition, Section


class Fact(msgspec.Struct, frozen=True, gc=False):
    """The base class of the values read from a block."""


# Above the header


class RepositoryName(Fact, frozen=True):
    """The repository's name and badge: `acorn / shelf Public archive`."""

    name_with_owner: str
    visibility: str | None
    is_archive: bool


class RepositoryTabs(Fact, frozen=True):
    """The counters on the repository's tabs: `Code  Issues 12  Pull requests 3`."""

    issues: Count | None
    pull_requests: Count | None


class ForkParent(Fact, frozen=True):
    """The repository that this one was forked from."""

    name_with_owner: str


class Archived(Fact, frozen=True):
    """The notice that the repository is archived, with the day if it gives one."""

    day: str | None


class Counter(Fact, frozen=True):
    """A count of stars, forks, participants or checks. The block's rule says which."""

    count: Count


# The header


class Heading(Fact, frozen=True):
    """The pull request's title and number, `Trim names #12`, or the number alone."""

    title: str | None
    number: int


class StateBadge(Fact, frozen=True):
    """The state that markup gives the header's badge, in the word that GitHub has for it today."""

    name: str


class MergeSentence(Fact, frozen=True):
    """The header's sentence: `ada wants to merge 3 commits into main from ada:trim`, or `bo merged …`."""

    actor: Account | None
    is_merged: bool
    commit_count: Count | None
    base: Branch | None
    head: Branch | None
    time: Moment
    badge: str | None  # the state, where it stands on the sentence's line
    has_lost_spaces: bool  # `Openada wants to merge 1 commit intomainfrom`
    created: Moment = Moment()  # Overview has this in place of the count: `ada opened Mar 3, 2025`


class Diffstat(Fact, frozen=True):
    """The numbers of added and deleted lines in the header."""

    additions: int | None
    deletions: int | None


class TabBar(Fact, frozen=True):
    """The counters on the tabs: `Conversation 4  Commits 3  Checks 2  Files changed 1`."""

    comments: Count | None
    commits: Count | None
    checks: Count | None
    files: Count | None
    current: Tab | None = None  # as markup says


# The timeline


class Sentence(Fact, frozen=True):
    """The actor and time of a sentence such as `ada commented Mar 4, 2025`. The rule gives the action."""

    actor: Account | None
    time: Moment
    has_avatar: bool  # on its own line: `@ada ada commented`
    has_review_button: bool  # `View reviewed changes`
    span: tuple[int, int]  # the offsets of its words, without the avatar before and the buttons after


class ReviewSentence(Sentence, frozen=True):
    """A sentence that gives a review's verdict: `bo approved these changes Mar 4, 2025`."""

    state: ReviewState | None  # None if neither its words nor its icon are known


class EventSentence(Sentence, frozen=True):
    """A sentence that reports an event, with the values that its wording captured."""

    type: EventType
    ref: Branch | None = None
    previous_ref: str | None = None
    commit: str | None = None
    before_commit: str | None = None
    after_commit: str | None = None
    count: int | None = None
    text: str | None = None
    subjects: Passage | None = None  # the labels, people or milestone that it names
    removed: Passage | None = None  # `added bug and removed wip labels`
    titles: Passage | None = None  # the old one and the new
    is_plural: bool = False
    is_about_the_actor: bool = False  # `ada self-assigned this`
    is_passive: bool = False  # `Copilot review requested due to …`, where Copilot did nothing


class Mention(Fact, frozen=True):
    """The issue or pull request that an event points to."""

    number: int | None
    title: str | None
    href: str


class CommitRow(Fact, frozen=True):
    """A commit's id, and whatever stands on the same line or between it and the subject."""

    oid: str
    subject: str | None = None
    authors: tuple[str, ...] = ()
    has_more: bool = False  # the `…` that unfolds the rest of the message
    is_all_there: bool = False  # it has no `…`, in a dump that would show one
    is_signed: bool = False


class CommitAuthors(Fact, frozen=True):
    """The authors and time of a row on the Commits tab: `ada and bo committed Mar 4, 2025`."""

    words: tuple[str, ...]
    authored_at: str | None = None
    committed_at: str | None = None


class ThreadHeader(Fact, frozen=True):
    """The file, lines and state of a review thread. None means that the page does not show it."""

    path: str | None
    start: DiffPosition | None
    end: DiffPosition | None
    is_outdated: bool | None
    is_resolved: bool | None
    comment_count: int | None = None


class FileHeader(Fact, frozen=True):
    """The path and counters above a file's diff."""

    path: str
    additions: int | None
    deletions: int | None
    is_renamed: bool = False
    previous_path: str | None = None  # None if GitHub shortened it
    is_deleted: bool | None = None


class Badges(Fact, frozen=True):
    """The badges beside a byline, such as `Member` and `Author`."""

    words: tuple[str, ...]


class Reactions(Fact, frozen=True):
    """The emoji reactions below a comment, with their counts."""

    counts: tuple[tuple[str, int], ...]  # by GraphQL's name for the emoji


class HiddenItems(Fact, frozen=True):
    """The notice that stands in place of items that were not loaded: `14 hidden items Load more…`."""

    count: int
    are_threads: bool


class Minimized(Fact, frozen=True):
    """The notice on a minimized comment: `This comment was marked as spam.`"""

    is_loaded: bool  # false if `Sign in to view` stands in place of the comment
    is_stock_notice: bool  # `has been minimized`, which around 2019 stood unseen above every comment
    reason: str | None = None


# The sidebar


class InSection(Fact, frozen=True):
    """The sidebar section that a heading, a value or a placeholder belongs to."""

    section: Section


class ReviewerStatus(Fact, frozen=True):
    """A reviewer's tooltip: `Awaiting requested review from ada`, `ada approved these changes`."""

    name: str
    is_awaited: bool
    has_reviewed: bool  # both are false for `ada is a code owner`


# The merge box and the Checks tab


class MergeVerdict(Fact, frozen=True):
    """A heading such as `All checks have passed`, as the field of the record that it states."""

    checks_state: ChecksState | None = None
    review_decision: ReviewDecision | None = None
    mergeable: Mergeable | None = None
    state: State | None = None
    is_draft: bool | None = None


class CheckRow(Fact, frozen=True):
    """One check, as the merge box or the Checks tab shows it."""

    name: str
    result: str | None  # in the page's words
    description: str | None = None
    is_required: bool | None = None
    time: Moment = Moment()  # when it ended, or started if it has not
    duration: str | None = None  # `1m 32s`


class CheckResult(Fact, frozen=True):
    """The result of the checks below, from an icon's label or the heading of a group."""

    result: str


# A list of pull requests


class RowByline(Fact, frozen=True):
    """The byline of a list's row: `#12 opened Mar 4, 2025 by ada`, `#12 by ada was merged Mar 5, 2025`."""

    number: int
    author: Account | None
    outcome: str | None  # `merged` or `closed`
    time: Moment
    notes: str  # the rest of its line
    is_react: bool = False  # `#12 · ada opened Mar 4, 2025`
