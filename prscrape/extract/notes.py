"""What an extractor has to say about its values, besides the values."""

from collections.abc import Iterable
from typing import Literal

import msgspec

from prscrape.classify.values import Count
from prscrape.model import PageWarning

# The paths of the record that can be inexact, or known to be empty.
Path = Literal[
    "number", "title", "state", "isDraft", "body", "author", "mergedBy", "baseRefName", "headRefName",
    "createdAt", "mergedAt", "closedAt", "mergeCommit", "additions", "deletions", "changedFiles",
    "commitCount",
    "checkCount", "participantCount", "labels", "milestone", "assignees", "participants", "reviewRequests",
    "closingIssuesReferences", "comments", "reviews", "latestReviews", "latestOpinionatedReviews",
    "reviewDecision", "mergeable", "checksState", "reviewThreads", "commits", "files", "statusCheckRollup",
    "timeline", "trailers", "unattributed", "repository.parent", "repository.archivedAt",
    "repository.stargazerCount", "repository.forkCount", "repository.issues.totalCount",
    "repository.pullRequests.totalCount", "totalCommentsCount", "reactionGroups", "reviewThreads.comments",
    "url", "closed", "repository", "headRefOid", "headRepositoryOwner",
]  # fmt: skip


class Notes(msgspec.Struct):
    partial: list[Path] = []  # cut short or inexact
    shown: list[Path] = []  # if these are empty, it is because there is nothing, and not for lack of a page
    warnings: list[PageWarning] = []
    unattributed: list[str] = []  # words for which it found no place

    def doubt(self, *paths: Path) -> None:
        self.partial += paths

    def warn(self, code: str, message: str) -> None:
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
