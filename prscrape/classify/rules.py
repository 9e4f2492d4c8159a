"""The names of the rules, as `explain` prints them, and of the events that a timeline can hold."""

from enum import StrEnum
from typing import Literal, Self

Kind = Literal[
    "chrome",  # menus, buttons and notices
    "repository",
    "header",
    "byline",  # who wrote the comment below, and when
    "event",
    "commit",
    "thread",  # the file and lines that an inline conversation is about
    "code",
    "written",  # people's words
    "sidebar",
    "check",
    "file",
    "row",  # of a list of pull requests
]


class Rule(StrEnum):
    """The name of what a block was classified as. `kind` is the broader class, by default chrome."""

    kind: Kind

    def __new__(cls, name: str, kind: Kind = "chrome") -> Self:
        rule = str.__new__(cls, name)
        rule._value_, rule.kind = name, kind
        return rule

    # Above the header
    ABOVE_THE_HEADER = "above-the-header"
    PAGE_TITLE = "page-title"
    REPOSITORY_TABS = "repository-tabs"
    REPOSITORY_NAME = "repository-name", "repository"
    FORK_PARENT = "fork-parent", "repository"
    ARCHIVED_NOTICE = "archived-notice", "repository"
    STAR_COUNT = "star-count", "repository"
    FORK_COUNT = "fork-count", "repository"

    # The header
    TITLE = "title", "header"
    NUMBER = "number", "header"
    TITLE_AND_NUMBER = "title-and-number", "header"
    STATE = "state", "header"
    MERGE_SENTENCE = "merge-sentence", "header"
    DIFFSTAT = "diffstat", "header"
    TAB_BAR = "tab-bar", "header"
    STICKY_HEADER = "sticky-header"  # the copy that stays in view when the page is scrolled
    HEADER_BUTTON = "header-button"
    CONVERSATION_HEADING = "conversation-heading"

    # Bylines
    COMMENT_BYLINE = "comment-byline", "byline"  # ada commented Mar 4
    REPLY_BYLINE = "reply-byline", "byline"  # ada replied Mar 4
    SUMMARY_BYLINE = "summary-byline", "byline"  # ada left a comment
    INLINE_BYLINE = "inline-byline", "byline"  # ada Mar 4
    CLIPPED_BYLINE = "clipped-byline", "byline"  # an avatar alone
    REPEATED_BYLINE = "repeated-byline"

    # Events
    EVENT = "event", "event"
    REVIEW = "review", "event"
    COMMITS_PUSHED = "commits-pushed", "event"
    THREAD_RESOLVED = "thread-resolved", "event"
    THREAD_ANNOUNCED = "thread-announced", "event"  # ada commented on the diff, until 2016
    REFERENCE = "reference", "event"
    STATED_REASON = "stated-reason", "event"

    # Commits
    COMMIT_ID = "commit-id", "commit"
    COMMIT_SUBJECT = "commit-subject", "commit"
    COMMIT_AUTHORS = "commit-authors", "commit"
    LINKED_COMMIT = "linked-commit", "commit"
    MENU_COMMIT = "menu-commit", "commit"
    SELECTED_COMMIT = "selected-commit", "commit"
    COMMIT_BUTTONS = "commit-buttons"

    # Diffs
    THREAD = "thread", "thread"
    THREAD_CODE = "thread-code", "code"
    FILE_HEADER = "file-header", "file"
    FILE_IN_TREE = "file-in-tree"
    DIFF = "diff", "code"
    DIFF_TOOLBAR = "diff-toolbar"
    SOME_COMMITS = "some-commits"  # the diff is not the whole pull request's

    # What people wrote
    COMMENT_BODY = "comment-body", "written"
    MARKED_BODY = "marked-body", "written"
    COMMIT_MESSAGE = "commit-message", "written"
    TEXT_AT_THE_END = "text-at-the-end", "written"
    UNATTRIBUTED = "unattributed", "written"
    THREAD_PREVIEW = "thread-preview", "written"  # its first comment, in a menu above the diff

    # The sidebar
    SIDEBAR_HEADING = "sidebar-heading", "sidebar"
    SIDEBAR_VALUE = "sidebar-value", "sidebar"
    REVIEWER_STATUS = "reviewer-status", "sidebar"
    PARTICIPANTS_HEADING = "participants-heading", "sidebar"
    OTHER_SIDEBAR_HEADING = "other-sidebar-heading"
    SIDEBAR_PLACEHOLDER = "sidebar-placeholder"
    SIDEBAR_CONTROL = "sidebar-control"

    # The merge box and the Checks tab
    MERGE_VERDICT = "merge-verdict", "check"
    MERGE_BOX_CHECK = "merge-box-check", "check"
    CHECK_SUMMARY = "check-summary", "check"
    CHECKS_NOTICE = "checks-notice", "check"
    CHECK_SUITE = "check-suite", "check"
    CHECK_NAME = "check-name", "check"
    CHECK_RESULT = "check-result", "check"
    LOG_PANE = "log-pane", "check"
    MERGE_BOX = "merge-box"
    CHECK_GROUP = "check-group"
    CHECK_TRIGGER = "check-trigger"
    CHECK_LOG = "check-log"
    CHECKS_BUTTONS = "checks-buttons"

    # A list of pull requests
    ROW_TITLE = "row-title", "row"
    ROW_LABELS = "row-labels", "row"
    ROW_BYLINE = "row-byline", "row"
    ROW_NOTE = "row-note", "row"
    ROW_MILESTONE = "row-milestone", "row"
    ROW_ASSIGNEE = "row-assignee", "row"
    ROW_COMMENTS = "row-comments"
    LIST = "list"

    # Chrome that is known by its place or its markup
    ITEM = "item"  # no text: in HTML, a timeline item starts here
    OUTSIDE_WRITTEN_TEXT = "outside-written-text"
    VIEWER_AVATAR = "viewer-avatar"
    REACTORS = "reactors"

    # Phrases that end a comment
    NOTICE = "notice"  # any that the record has no use for
    EDIT_ERROR = "edit-error"
    UPDATE_ERROR = "update-error"
    REACTION = "reaction"
    REACTION_LIST = "reaction-list"
    REPLY_BOX = "reply-box"
    RESOLVE_BUTTON = "resolve-button"
    UNRESOLVE_BUTTON = "unresolve-button"
    HIDDEN_ITEMS = "hidden-items"
    MINIMIZED = "minimized"
    SIGN_IN_PROMPT = "sign-in-prompt"
    COMMENT_BOX = "comment-box"
    PRO_TIP = "pro-tip"
    SUGGESTION_NOTICES = "suggestion-notices"
    FOOTER = "footer"

    # Phrases that may stand inside a comment
    CONTROL = "control"  # any that the record has no use for
    SUGGESTION_BUTTON = "suggestion-button"
    LOAD_ERROR = "load-error"
    MENU_ERROR = "menu-error"
    HIDE_FORM = "hide-form"
    DIFF_TABLE_HEADER = "diff-table-header"
    UNLOADED_DIFF = "unloaded-diff"

    # Phrases that anyone might write, which are chrome only in certain places
    BUTTON = "button"  # any that the record has no use for
    BADGE = "badge"
    COMMENT_MENU = "comment-menu"
    EDIT_HISTORY = "edit-history"
    AVATAR = "avatar"
    MERGE_DETAILS = "merge-details"
    PARTICIPANT_COUNT = "participant-count"


class EventType(StrEnum):
    """The items of a timeline, by their names in GitHub's GraphQL schema."""

    ADDED_TO_MERGE_QUEUE = "AddedToMergeQueueEvent"
    ADDED_TO_PROJECT = "AddedToProjectV2Event"
    ADDED_TO_STACK = "AddedToStackEvent"
    ASSIGNED = "AssignedEvent"
    AUTO_MERGE_DISABLED = "AutoMergeDisabledEvent"
    AUTO_MERGE_ENABLED = "AutoMergeEnabledEvent"
    AUTO_REBASE_ENABLED = "AutoRebaseEnabledEvent"
    AUTO_SQUASH_ENABLED = "AutoSquashEnabledEvent"
    AUTOMATIC_BASE_CHANGE_FAILED = "AutomaticBaseChangeFailedEvent"
    AUTOMATIC_BASE_CHANGE_SUCCEEDED = "AutomaticBaseChangeSucceededEvent"
    BASE_REF_CHANGED = "BaseRefChangedEvent"
    BASE_REF_DELETED = "BaseRefDeletedEvent"
    BASE_REF_FORCE_PUSHED = "BaseRefForcePushedEvent"
    CLOSED = "ClosedEvent"
    COMMENT = "IssueComment"
    COMMENT_DELETED = "CommentDeletedEvent"
    COMMIT = "PullRequestCommit"
    COMMIT_COMMENTS = "PullRequestCommitCommentThread"
    CONNECTED = "ConnectedEvent"
    CONVERT_TO_DRAFT = "ConvertToDraftEvent"
    CROSS_REFERENCED = "CrossReferencedEvent"
    DEMILESTONED = "DemilestonedEvent"
    DEPLOYED = "DeployedEvent"
    DISCONNECTED = "DisconnectedEvent"
    HEAD_REF_DELETED = "HeadRefDeletedEvent"
    HEAD_REF_FORCE_PUSHED = "HeadRefForcePushedEvent"
    HEAD_REF_RESTORED = "HeadRefRestoredEvent"
    LABELED = "LabeledEvent"
    LOCKED = "LockedEvent"
    MARKED_AS_DUPLICATE = "MarkedAsDuplicateEvent"
    MERGED = "MergedEvent"
    MILESTONED = "MilestonedEvent"
    PROJECT_STATUS_CHANGED = "ProjectV2ItemStatusChangedEvent"
    READY_FOR_REVIEW = "ReadyForReviewEvent"
    REFERENCED = "ReferencedEvent"
    REMOVED_FROM_MERGE_QUEUE = "RemovedFromMergeQueueEvent"
    REMOVED_FROM_PROJECT = "RemovedFromProjectV2Event"
    REMOVED_FROM_STACK = "RemovedFromStackEvent"
    RENAMED_TITLE = "RenamedTitleEvent"
    REOPENED = "ReopenedEvent"
    REVIEW = "PullRequestReview"
    REVIEW_DISMISSED = "ReviewDismissedEvent"
    REVIEW_REQUEST_REMOVED = "ReviewRequestRemovedEvent"
    REVIEW_REQUESTED = "ReviewRequestedEvent"
    UNASSIGNED = "UnassignedEvent"
    UNKNOWN = "UnknownEvent"  # not GitHub's: its wording is in no table, or the schema has no name for it
    UNLABELED = "UnlabeledEvent"
    UNLOCKED = "UnlockedEvent"
    UNMARKED_AS_DUPLICATE = "UnmarkedAsDuplicateEvent"
    USER_BLOCKED = "UserBlockedEvent"
