"""What the page did not show: `page.missing`, `page.partial` and the warnings that go with them."""

from collections.abc import Callable, Iterator

from prscrape.classify.tape import Block
from prscrape.extract.draft import Draft
from prscrape.extract.values import count
from prscrape.model import PullRequest, Record, Repository, json_keys

_REVIEWS = ("reviews", "latestReviews", "latestOpinionatedReviews")
_REMARKS = ("comments", *_REVIEWS, "reviewThreads")
_TIMELINE = (*_REMARKS, "timeline", "commits", "trailers")
_SIDEBAR = ("labels", "assignees", "milestone", "reviewRequests", "closingIssuesReferences", "participants")
_HEADER = (
    "number", "title", "state", "isDraft", "author", "mergedBy", "baseRefName", "headRefName", "commitCount",
    "additions", "deletions", "changedFiles", "checkCount",
)  # fmt: skip
_MERGE_BOX = ("reviewDecision", "mergeable", "checksState", "statusCheckRollup")
_REMARK_ANCHORS = ("issuecomment-", "pullrequestreview-", "discussion_r")
_REMARK_VERBS = (
    " commented",
    " approved these changes",
    " requested changes",
    " left a comment",
    " dismissed ",
)


def _has_role(block: Block) -> bool:
    return any(line.role for line in block.lines)


def _has_region(block: Block) -> bool:
    return bool(block.lines[0].region)


# In HTML, markup should vouch for these blocks. Where it does not, a selector has stopped matching, and
# the fields were read from the wording alone.
_VOUCHED_FOR: dict[str, tuple[Callable[[Block], bool], str, tuple[str, ...]]] = {
    "title": (_has_role, "title", ("title",)),
    "title-and-number": (_has_role, "title", ("title",)),
    "merge-sentence": (_has_region, "header", _HEADER),
    "comment-body": (_has_role, "comment bodies", ("body", *_TIMELINE)),
    "comment-head": (_has_role, "times", ("createdAt", *_REMARKS, "timeline")),
    "commit-subject": (_has_role, "commits", ("commits", "trailers")),
    "thread": (_has_role, "review threads", ("reviewThreads",)),
    "labels-heading": (_has_region, "sidebar", (*_SIDEBAR, "participantCount")),
    "labels": (_has_role, "labels", ("labels",)),
    "merge-box": (_has_region, "merge box", _MERGE_BOX),
    "merge-box-check": (_has_role, "merge box", _MERGE_BOX),
    "check-name": (_has_role, "checks", ("statusCheckRollup",)),
    "file-head": (_has_role, "files", ("files", "reviewThreads")),
}


def state_gaps(draft: Draft) -> None:
    record = draft.record
    if draft.page.tab != "list":
        _timeline_gaps(draft)
        if record.page.format == "html":
            _selector_gaps(draft)
    if "reviews" in record.page.partial:
        draft.doubt(*_REVIEWS)
    if "commits" in record.page.partial or any(commit.message_body is None for commit in record.commits):
        draft.doubt("trailers")
    elif record.commits:
        draft.shown.add("trailers")
    shown = {*draft.shown, *_known_not_to_exist(record), "unattributed"}
    record.page.missing = list(_missing(record, "", shown))
    # What is not there at all is missing, not partial. A Checks tab without its list is both cut and there.
    if draft.page.tab == "checks" and "statusCheckRollup" in record.page.missing:
        record.page.missing.remove("statusCheckRollup")
    record.page.partial = [path for path in record.page.partial if path not in record.page.missing]


def _timeline_gaps(draft: Draft) -> None:
    record = draft.record
    is_truncated = any(warning.code == "truncated" for warning in record.page.warnings)
    if draft.has_description and draft.page.tab == "conversation":
        draft.shown.update(_REMARKS, ["timeline"])
    if not (draft.has_description and draft.reaches_the_end):
        draft.doubt(*_REMARKS, "timeline")
    if draft.has_description and not draft.reaches_the_end and not record.timeline:
        draft.doubt("body")
    if is_truncated:
        draft.doubt("files", "statusCheckRollup", "reviewThreads")
    if draft.page.tab == "conversation" and not draft.reaches_the_end:
        draft.doubt("trailers")
    if len(record.commits) != record.commit_count and (
        record.commit_count or "timeline" in record.page.partial
    ):
        draft.doubt("commits")
    _hidden_items(draft)
    _unread_items(draft)
    if unloaded := sum(not thread.comments for thread in record.review_threads):
        draft.doubt("reviewThreads")
        draft.warn("unloaded-threads", f"the comments of {unloaded} review thread(s) were not loaded")
    if any(review.state is None or review.author is None for review in record.reviews):
        draft.doubt("reviews")


def _hidden_items(draft: Draft) -> None:
    page, notices = draft.record.page, draft.blocks("hidden-items")
    for notice in notices:
        page.hidden_items += count(notice.get("count") or "0").value
        draft.doubt(*(["reviewThreads"] if "conversation" in (notice.get("what") or "") else _TIMELINE))
    if draft.page.dump.load_more_count > len(notices):
        draft.doubt(*_TIMELINE)
    if notices or draft.page.dump.load_more_count:
        draft.warn("hidden-items", f"“Load more” hides {page.hidden_items or 'some'} of the page's items")


def _unread_items(draft: Draft) -> None:
    """A comment or review that no rule could read must not pass for one that is not there."""
    dump = draft.page.dump
    read = {line.number for block in draft.page.blocks if _is_remark(block) for line in block.lines}
    anchors = (line for line in dump.lines if line.role == "time" and line.number not in read)
    is_unread = any(line.anchor.startswith(_REMARK_ANCHORS) for line in anchors)
    strays = [*draft.record.unattributed, *(block.text for block in draft.blocks("UnknownEvent"))]
    has_stray_head = not draft.is_lossy and any(verb in text for text in strays for verb in _REMARK_VERBS)
    if is_unread or has_stray_head:
        draft.warn("unread-items", "a comment or review is worded in an unknown way, and was not read")
    if is_unread or has_stray_head or dump.has_lost_items:
        draft.doubt("body", *_TIMELINE)


def _is_remark(block: Block) -> bool:
    return block.kind == "head" or block.rule.startswith(("review-", "repeated-head", "ReviewDismissed"))


def _selector_gaps(draft: Draft) -> None:
    unmatched: dict[str, None] = {}
    for rule, (is_vouched_for, part, paths) in _VOUCHED_FOR.items():
        if not all(map(is_vouched_for, draft.blocks(rule))):
            unmatched[part] = None
            draft.doubt(*paths)
    if unmatched:
        draft.warn(
            "unknown-markup", f"unknown markup, so read from the wording alone: {', '.join(unmatched)}"
        )


def _known_not_to_exist(record: PullRequest) -> Iterator[str]:
    if record.state in ("OPEN", "CLOSED"):
        yield from ("mergedAt", "mergedBy", "mergeCommit")
    if record.state == "OPEN":
        yield "closedAt"
    if record.repository and record.repository.is_fork is False:
        yield "repository.parent"
    if record.repository and record.repository.is_archived is False:
        yield "repository.archivedAt"


def _missing(part: Record, prefix: str, shown: set[str]) -> Iterator[str]:
    for name, key in json_keys(part):
        value, path = getattr(part, name), prefix + key
        if isinstance(value, Repository):
            yield from _missing(value, f"{path}.", shown)
        elif (value is None or value == []) and path not in shown:
            yield path
