"""The paths of the record, by the part of a page that they are read from."""

from prscrape.extract.notes import Path

REVIEWS: tuple[Path, ...] = ("reviews", "latestReviews", "latestOpinionatedReviews")
REMARKS: tuple[Path, ...] = ("comments", *REVIEWS, "reviewThreads")
TIMELINE: tuple[Path, ...] = (*REMARKS, "timeline", "commits", "trailers")
SIDEBAR: tuple[Path, ...] = (
    "labels", "assignees", "milestone", "reviewRequests", "closingIssuesReferences", "participants",
    "participantCount",
)  # fmt: skip
HEADER: tuple[Path, ...] = (
    "number", "title", "state", "isDraft", "author", "mergedBy", "baseRefName", "headRefName", "commitCount",
    "additions", "deletions", "changedFiles", "checkCount",
)  # fmt: skip
MERGE_BOX: tuple[Path, ...] = ("reviewDecision", "mergeable", "checksState", "statusCheckRollup")
