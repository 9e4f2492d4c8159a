"""What a block of lines says. The classifier makes these, and the extractors need nothing else of a match."""

import msgspec

from prscrape.classify.rules import EventType
from prscrape.classify.values import Account, Branch, Count, Moment, Passage
from prscrape.model import ChecksState, Mergeable, ReviewDecision, ReviewState, State, Tab
from prscrape.readers.marks import DiffPosition, Section


class Fact(msgspec.Struct, frozen=True, gc=False):
    pass


# Above the header


class RepositoryName(Fact, frozen=True):
    """`acorn / shelf Public archive`"""

    name_with_owner: str
    visibility: str | None
    is_archive: bool


class RepositoryTabs(Fact, frozen=True):
    """`Code  Issues 12  Pull requests 3`"""

    issues: Count | None
    pull_requests: Count | None


class ForkParent(Fact, frozen=True):
    name_with_owner: str


class Archived(Fact, frozen=True):
    day: str | None


class Counter(Fact, frozen=True):
    """Of stars, forks, participants or checks, as the block's rule says."""

    count: Count


# The header


class Heading(Fact, frozen=True):
    """`Trim names #12`, or the number alone."""

    title: str | None
    number: int


class StateBadge(Fact, frozen=True):
    """The state that markup gives the header's badge, in the word that GitHub has for it today."""

    name: str


class MergeSentence(Fact, frozen=True):
    """`ada wants to merge 3 commits into main from ada:trim`, or `bo merged 3 commits into …`"""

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
    additions: int | None
    deletions: int | None


class TabBar(Fact, frozen=True):
    """`Conversation 4  Commits 3  Checks 2  Files changed 1`"""

    comments: Count | None
    commits: Count | None
    checks: Count | None
    files: Count | None
    current: Tab | None = None  # as markup says


# The timeline


class Sentence(Fact, frozen=True):
    """`ada commented Mar 4, 2025`: who did something, and when. The block's rule says what."""

    actor: Account | None
    time: Moment
    has_avatar: bool  # on its own line: `@ada ada commented`
    has_review_button: bool  # `View reviewed changes`
    span: tuple[int, int]  # the offsets of its words, without the avatar before and the buttons after


class ReviewSentence(Sentence, frozen=True):
    state: ReviewState | None  # unless neither its words nor its icon are known


class EventSentence(Sentence, frozen=True):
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
    """`ada and bo committed Mar 4, 2025`"""

    words: tuple[str, ...]
    authored_at: str | None = None
    committed_at: str | None = None


class ThreadHeader(Fact, frozen=True):
    path: str | None
    start: DiffPosition | None
    end: DiffPosition | None
    is_outdated: bool | None
    is_resolved: bool | None
    comment_count: int | None = None


class FileHeader(Fact, frozen=True):
    path: str
    additions: int | None
    deletions: int | None
    is_renamed: bool = False
    previous_path: str | None = None  # unless GitHub shortened it
    is_deleted: bool | None = None


class Badges(Fact, frozen=True):
    """`Member`, `Author`"""

    words: tuple[str, ...]


class Reactions(Fact, frozen=True):
    counts: tuple[tuple[str, int], ...]  # by GraphQL's name for the emoji


class HiddenItems(Fact, frozen=True):
    """`14 hidden items Load more…`"""

    count: int
    are_threads: bool


class Minimized(Fact, frozen=True):
    """`This comment was marked as spam.`"""

    is_loaded: bool  # or else `Sign in to view` stands in its place
    is_stock_notice: bool  # `has been minimized`, which around 2019 stood unseen above every comment
    reason: str | None = None


# The sidebar


class InSection(Fact, frozen=True):
    """A heading, value or placeholder, as the block's rule says."""

    section: Section


class ReviewerStatus(Fact, frozen=True):
    """A tooltip: `Awaiting requested review from ada`, `ada approved these changes`"""

    name: str
    is_awaited: bool
    has_reviewed: bool  # neither, for `ada is a code owner`


# The merge box and the Checks tab


class MergeVerdict(Fact, frozen=True):
    """A heading such as `All checks have passed`, as the field of the record that it states."""

    checks_state: ChecksState | None = None
    review_decision: ReviewDecision | None = None
    mergeable: Mergeable | None = None
    state: State | None = None
    is_draft: bool | None = None


class CheckRow(Fact, frozen=True):
    name: str
    result: str | None  # in the page's words
    description: str | None = None
    is_required: bool | None = None
    time: Moment = Moment()  # when it ended, or started if it has not
    duration: str | None = None  # `1m 32s`


class CheckResult(Fact, frozen=True):
    """An icon's label, or the heading of a group: the result of what stands below it."""

    result: str


# A list of pull requests


class RowByline(Fact, frozen=True):
    """`#12 opened Mar 4, 2025 by ada`, `#12 by ada was merged Mar 5, 2025`"""

    number: int
    author: Account | None
    outcome: str | None  # `merged` or `closed`
    time: Moment
    notes: str  # the rest of its line
    is_react: bool = False  # `#12 · ada opened Mar 4, 2025`
