"""The tables of GitHub's wordings for bylines, reviews and events. A new wording is one row.

A row has the words between the actor and the time: `ada` *closed this* `Mar 4, 2025`. Its groups fill the
event's keys. The first row that matches all of those words wins.
"""

from typing import TypedDict

import msgspec

from prscrape.classify.rules import EventType, Rule
from prscrape.classify.wording import BRANCH, COLON, LOGIN, OID
from prscrape.model import ReviewState


class Gives(TypedDict, total=False):
    """The keys of the event that an example gives, where its actor is `ada`."""

    subjects: list[str]
    removed: list[str]  # the subjects of a second event, of the opposite type
    ref: str
    commit: str
    before_commit: str
    after_commit: str
    count: int
    previous: str
    current: str
    text: str


class Verdict(msgspec.Struct, frozen=True):
    """The meaning of a row that is a review, with the state that it gives."""

    state: ReviewState


class Row(msgspec.Struct, frozen=True):
    """One wording, what it means, and an example for the tests."""

    means: EventType | Verdict | Rule
    wording: str  # see `Wording`
    example: str = ""  # empty if the wording has no variable part, and so is its own example
    gives: Gives = {}
    needs_time: bool = True  # false if it is exact enough to count where the dump lost the time


# Free text: titles, labels, lists of people. It never runs past the end of a comment or into another item.
_FREE = r"(?:(?!\n(?:All reactions|Sorry, some|added\n|@\S+\x20))[^\x01]){1,2500}?"
_SUBJECTS = rf"(?P<subjects>{_FREE})"
_REMOVED = rf"(?P<removed>{_FREE})"
_REF = rf"(?:(?P<owner>{LOGIN}){COLON})?(?P<ref>{BRANCH})"
# Markdown without its links has a commit's id as code.
_COMMIT, _BEFORE, _AFTER = (rf"`?(?P<{name}>{OID})`?" for name in ("commit", "before", "after"))
_FROM_TO = rf"from (?P<previous>{BRANCH})\sto\s(?P<ref>{BRANCH})"
_ON_BEHALF = rf"(?: on behalf of {_FREE})?"
_FOR_SOMEONE = r"(?: on behalf of [^\n\x01]{1,100}?)?"
_COMMITS = r"(?:a commit|(?P<count>\d+) commits)"
_PUSHED = r"added (?:\d+|some) commits?"
_THIS = r"this(?: pull request)?"
_LOCKED = r"locked(?: as (?P<text>[a-z\s-]+?))?"

# The verbs of bylines. An inline comment's byline has none: `ada Mar 4, 2025`.
BYLINES = (
    Row(Rule.COMMENT_BYLINE, rf"commented{_ON_BEHALF}(?: via email)?(?: on)?", "commented via email"),
    Row(Rule.REPLY_BYLINE, "replied"),
    Row(Rule.REPLY_BYLINE, "added a (?:line )?note", "added a note"),
    Row(Rule.SUMMARY_BYLINE, "left a comment", needs_time=False),
)

BY_AN_ACTOR = (
    # Reviews
    Row(Verdict("APPROVED"), rf"approved these changes{_ON_BEHALF}(?: with read-only permissions)?",
        "approved these changes on behalf of docs"),
    Row(Verdict("CHANGES_REQUESTED"), rf"requested changes{_ON_BEHALF}", "requested changes"),
    Row(Verdict("CHANGES_REQUESTED"), "suggested changes"),
    Row(Verdict("DISMISSED"), rf"previously (?:approved these|requested) changes{_ON_BEHALF}",
        "previously approved these changes"),
    Row(Verdict("COMMENTED"), rf"reviewed{_ON_BEHALF}", "reviewed"),
    Row(Verdict("COMMENTED"), "left review comments"),
    Row(Verdict("COMMENTED"), "found potential problems"),
    Row(Verdict("PENDING"), "started a review(?: Pending)?", "started a review Pending", needs_time=False),
    Row(Rule.THREAD_ANNOUNCED, r"commented on (?:the|an outdated) diff", "commented on an outdated diff"),
    Row(Rule.THREAD_RESOLVED, r"marked this conversation as resolved\.?",
        "marked this conversation as resolved.",
        needs_time=False),
    Row(EventType.REVIEW_REQUESTED, r"(?P<self>self)-requested a review", "self-requested a review",
        {"subjects": ["ada"]}),
    Row(EventType.REVIEW_REQUESTED,
        rf"requested (?:a (?:[a-z]+\x20)?)?reviews? from {_SUBJECTS}(?: as (?:a )?code owners?)?"
        rf"(?: and removed requests? for {_REMOVED})?",
        "requested review from bo and cy and removed request for di",
        {"subjects": ["bo", "cy"], "removed": ["di"]}),
    Row(EventType.REVIEW_REQUESTED, r"(?P<passive>review) requested due to automatic review settings",
        "review requested due to automatic review settings", {"subjects": ["ada"]}),
    Row(EventType.REVIEW_REQUEST_REMOVED, rf"removed (?:the )?requests? for (?:a )?reviews? from {_SUBJECTS}",
        "removed the request for review from bo", {"subjects": ["bo"]}),
    Row(EventType.REVIEW_REQUEST_REMOVED, rf"removed (?:the )?review requests? for {_SUBJECTS}",
        "removed the review request for bo", {"subjects": ["bo"]}),
    Row(EventType.REVIEW_REQUEST_REMOVED, r"removed (?P<self>their) request for review",
        "removed their request for review", {"subjects": ["ada"]}),
    Row(EventType.REVIEW_DISMISSED,
        rf"dismissed stale reviews from {_SUBJECTS}(?: via(?: {_COMMIT})?)?",
        "dismissed stale reviews from bo and cy via 4be1c09",
        {"subjects": ["bo", "cy"], "commit": "4be1c09"}),
    Row(EventType.REVIEW_DISMISSED,
        rf"dismissed (?:(?P<self>their)|{_SUBJECTS} [’']s)(?: (?:stale )?review)?"
        rf"(?: via(?: {_COMMIT})?)?",
        "dismissed bo’s stale review via 4be1c09", {"subjects": ["bo"], "commit": "4be1c09"}),
    # Commits and branches
    Row(Rule.COMMITS_PUSHED, _PUSHED, "added 2 commits"),
    Row(Rule.COMMITS_PUSHED, rf"and (?:others|{LOGIN}(?: [Bb]ot| AI)?) {_PUSHED}", "and bo added 2 commits"),
    Row(EventType.HEAD_REF_FORCE_PUSHED,
        rf"force-pushed the {_REF} branch(?: (?P<count>\d+) times, most recently)?(?: from(?: to)?"
        rf"(?: {_BEFORE}(?: to)? {_AFTER})?)?(?: Compare)?",
        "force-pushed the trim branch 3 times, most recently from 4be1c09 to 77d02af",
        {"ref": "trim", "count": 3, "before_commit": "4be1c09", "after_commit": "77d02af"}, needs_time=False),
    Row(EventType.BASE_REF_DELETED, rf"deleted the branch\s(?!branch\Z){_REF}",
        "deleted the branch acorn:next",
        {"ref": "next"}),
    Row(EventType.HEAD_REF_DELETED, rf"deleted the {_REF} branch", "deleted the ada:trim branch",
        {"ref": "trim"}),
    Row(EventType.HEAD_REF_RESTORED, rf"restored the {_REF} branch", "restored the trim branch",
        {"ref": "trim"}),
    Row(EventType.BASE_REF_CHANGED, rf"changed the base branch {_FROM_TO}",
        "changed the base branch from next to main", {"ref": "main", "previous": "next", "current": "main"}),
    Row(EventType.COMMIT_COMMENTS, rf"commented on(?: \S+ in)? {_COMMIT}", "commented on 4be1c09",
        {"commit": "4be1c09"}),
    Row(EventType.ADDED_TO_STACK, rf"added {_THIS} to (?:an? |the )?stack(?: (?P<subjects># \d+))?",
        "added this pull request to stack #14", {"subjects": ["#14"]}),
    Row(EventType.REMOVED_FROM_STACK, rf"removed {_THIS} from (?:an? |the )?stack(?: (?P<subjects># \d+))?",
        "removed this pull request from stack #14", {"subjects": ["#14"]}),
    # State
    Row(EventType.MERGED, rf"merged commit {_COMMIT} into(?: {_REF})?(?: from \S+| via {_FREE})?",
        "merged commit 4be1c09 into acorn:main", {"commit": "4be1c09", "ref": "main"}, needs_time=False),
    Row(EventType.MERGED, rf"merged this into {_REF}", "merged this into main", {"ref": "main"},
        needs_time=False),
    Row(EventType.CLOSED,
        rf"closed {_THIS}(?: in (?:{_COMMIT}|{_FREE})| as {_FREE}| by deleting {_FREE})?",
        "closed this in 4be1c09", {"commit": "4be1c09"}),
    Row(EventType.CLOSED, rf"closed {_THIS} from a commit", "closed this pull request from a commit"),
    Row(EventType.REOPENED, rf"reopened {_THIS}", "reopened this"),
    Row(EventType.READY_FOR_REVIEW, rf"marked {_THIS} as ready for review",
        "marked this pull request as ready for review"),
    Row(EventType.CONVERT_TO_DRAFT, rf"marked {_THIS} as draft", "marked this pull request as draft"),
    Row(EventType.CONVERT_TO_DRAFT, rf"converted {_THIS} to (?:a )?draft", "converted this to a draft"),
    Row(EventType.AUTO_SQUASH_ENABLED, r"enabled auto-merge \(squash\)", "enabled auto-merge (squash)"),
    Row(EventType.AUTO_REBASE_ENABLED, r"enabled auto-merge \(rebase\)", "enabled auto-merge (rebase)"),
    Row(EventType.AUTO_MERGE_ENABLED, r"enabled auto-merge(?: \([a-z\x20]+\))?", "enabled auto-merge"),
    Row(EventType.AUTO_MERGE_DISABLED, "disabled auto-merge"),
    Row(EventType.ADDED_TO_MERGE_QUEUE, "added this pull request to the merge queue"),
    Row(EventType.REMOVED_FROM_MERGE_QUEUE,
        rf"removed this pull request from the merge queue(?P<text> due to {_FREE})?",
        "removed this pull request from the merge queue due to a conflict", {"text": "due to a conflict"}),
    Row(EventType.RENAMED_TITLE, rf"changed the title(?: from)?(?: (?P<titles>{_FREE}))?",
        "changed the title\nShorten\nTrim", {"previous": "Shorten", "current": "Trim"}),
    Row(EventType.LOCKED, rf"{_LOCKED}(?: and limited conversation to collaborators)?",
        "locked as too heated and limited conversation to collaborators", {"text": "too heated"}),
    Row(EventType.UNLOCKED, "unlocked this conversation"),
    Row(EventType.COMMENT_DELETED, rf"deleted a comment(?: from {_SUBJECTS})?", "deleted a comment from bo",
        {"subjects": ["bo"]}),
    Row(EventType.USER_BLOCKED, rf"blocked (?P<subjects>{LOGIN})", "blocked bo", {"subjects": ["bo"]}),
    Row(EventType.USER_BLOCKED, rf"temporarily blocked (?P<subjects>{LOGIN})", "temporarily blocked bo",
        {"subjects": ["bo"]}),
    # References
    Row(EventType.MARKED_AS_DUPLICATE, rf"marked {_THIS} as a duplicate of {_SUBJECTS}",
        "marked this as a duplicate of #9", {"subjects": ["#9"]}),
    Row(EventType.UNMARKED_AS_DUPLICATE, rf"marked {_THIS} as not a duplicate of {_SUBJECTS}",
        "marked this as not a duplicate of #9", {"subjects": ["#9"]}),
    Row(EventType.REFERENCED, rf"added {_COMMITS}(?: to \S+)? that referenced {_THIS}",
        "added a commit to ada/shelf that referenced this pull request"),
    Row(EventType.REFERENCED, rf"pushed {_COMMITS}(?: to \S+)? that referenced {_THIS}",
        "pushed 2 commits that referenced this pull request"),
    Row(EventType.REFERENCED, rf"referenced {_THIS} from a commit(?: in \S+)?",
        "referenced this pull request from a commit in ada/shelf"),
    Row(EventType.CROSS_REFERENCED, rf"mentioned {_THIS}(?: in \d+ [a-z\s]+)?",
        "mentioned this in 2 pull requests"),
    Row(EventType.CROSS_REFERENCED, rf"referenced {_THIS}(?: in \S+)?",
        "referenced this pull request in ada/shelf"),
    Row(EventType.CONNECTED, "linked an issue"),
    Row(EventType.DISCONNECTED, r"removed a link to (?:an issue|a pull request)",
        "removed a link to an issue"),
    # Milestones and projects
    Row(EventType.MILESTONED, rf"added this to the {_SUBJECTS} milestone", "added this to the 2.0 milestone",
        {"subjects": ["2.0"]}),
    Row(EventType.MILESTONED, rf"modified the milestones: {_REMOVED} , {_SUBJECTS}",
        "modified the milestones: 1.9, 2.0", {"subjects": ["2.0"], "removed": ["1.9"]}),
    Row(EventType.MILESTONED, rf"modified the milestone: {_SUBJECTS}", "modified the milestone: 2.0",
        {"subjects": ["2.0"]}),
    Row(EventType.DEMILESTONED, rf"removed this from the {_SUBJECTS} milestone",
        "removed this from the 2.0 milestone", {"subjects": ["2.0"]}),
    Row(EventType.ADDED_TO_PROJECT, rf"added this to(?! the(?:\s|\Z)) {_SUBJECTS}",
        "added this to Spring plans", {"subjects": ["Spring plans"]}),
    Row(EventType.REMOVED_FROM_PROJECT, rf"removed this from {_SUBJECTS}", "removed this from Spring plans",
        {"subjects": ["Spring plans"]}),
    Row(EventType.PROJECT_STATUS_CHANGED, rf"moved this (?P<text>(?:from|to) {_FREE})",
        "moved this from Todo to Done in Plans", {"text": "from Todo to Done in Plans"}),
    # Assignees and labels
    Row(EventType.ASSIGNED, r"(?P<self>self)-assigned this", "self-assigned this", {"subjects": ["ada"]}),
    Row(EventType.ASSIGNED, rf"assigned {_SUBJECTS}(?: and unassigned {_REMOVED})?",
        "assigned bo and unassigned cy", {"subjects": ["bo"], "removed": ["cy"]}),
    Row(EventType.ASSIGNED, rf"(?P<passive>was) assigned by (?P<subjects>{LOGIN})", "was assigned by bo",
        {"subjects": ["ada"]}),
    Row(EventType.UNASSIGNED, rf"(?P<passive>was) unassigned by (?P<subjects>{LOGIN})",
        "was unassigned by bo", {"subjects": ["ada"]}),
    Row(EventType.UNASSIGNED, r"removed (?P<self>their) assignment", "removed their assignment",
        {"subjects": ["ada"]}),
    Row(EventType.UNASSIGNED, rf"unassigned {_SUBJECTS}", "unassigned bo", {"subjects": ["bo"]}),
    Row(EventType.LABELED,
        rf"added(?: the)? {_SUBJECTS}(?: labels?)? and removed(?: the)? {_REMOVED} labels?",
        "added ready and removed wip labels", {"subjects": ["ready"], "removed": ["wip"]}),
    Row(EventType.LABELED, rf"added(?: the)? {_SUBJECTS} label(?P<plural>s)?", "added the bug label",
        {"subjects": ["bug"]}),
    Row(EventType.UNLABELED, rf"removed(?: the)? {_SUBJECTS} label(?P<plural>s)?",
        "removed the wip label",
        {"subjects": ["wip"]}),
    # Deployments and coding agents
    *(
        Row(EventType.DEPLOYED, rf"{words} to {_SUBJECTS}", f"{words} to staging", {"subjects": ["staging"]})
        for words in ("deployed", "temporarily deployed", "had a problem deploying", "requested a deployment")
    ),
    *(
        Row(EventType.UNKNOWN, rf"{verb} (?:reviewing|work){_FOR_SOMEONE}(?: due to an error)?",
            f"{verb} work on behalf of bo", {"text": f"ada {verb} work on behalf of bo"})
        for verb in ("started", "stopped", "finished")
    ),
    Row(EventType.UNKNOWN, rf"created {_THIS} from a session{_FOR_SOMEONE}", "created this from a session",
        {"text": "ada created this from a session"}),
)  # fmt: skip

# Sentences that name no actor.
IMPERSONAL = (
    Row(EventType.CROSS_REFERENCED, "This was referenced"),
    Row(EventType.CONNECTED, "This was linked to issues"),
    Row(EventType.MERGED, rf"Merged via the queue into {_REF} with commit {_COMMIT}",
        "Merged via the queue into main with commit 4be1c09", {"ref": "main", "commit": "4be1c09"},
        needs_time=False),
    Row(EventType.AUTOMATIC_BASE_CHANGE_SUCCEEDED, rf"Base automatically changed {_FROM_TO}",
        "Base automatically changed from next to main",
        {"ref": "main", "previous": "next", "current": "main"}),
    Row(EventType.AUTOMATIC_BASE_CHANGE_FAILED, rf"Automatic base change(?: {_FROM_TO})? failed",
        "Automatic base change failed"),
    Row(EventType.AUTOMATIC_BASE_CHANGE_FAILED,
        rf"Base(?: branch)? could not be (?:automatically changed|changed automatically)(?: {_FROM_TO})?",
        "Base could not be automatically changed"),
    Row(EventType.AUTO_MERGE_DISABLED, "auto-merge was automatically disabled"),
    Row(EventType.LOCKED, rf"Repository owner {_LOCKED} and limited conversation to \w+",
        "Repository owner locked as spam and limited conversation to collaborators", {"text": "spam"}),
    Row(EventType.COMMENT_DELETED, rf"Repository owner deleted a comment(?: from {_SUBJECTS})?",
        "Repository owner deleted a comment from bo", {"subjects": ["bo"]}),
    Row(Rule.COMMITS_PUSHED, rf"and others {_PUSHED}", "and others added 2 commits"),
    Row(Rule.COMMITS_PUSHED, _PUSHED, "added some commits"),
)  # fmt: skip

# What may follow the time.
TAIL = (
    r"(?: [—–] with [^\n\x01]++| via email| Show outdated diff(?: Hide outdated diff)?"
    r"| that may be closed by this pull request"
    r"| (?:Inactive|Failure|Error|Destroyed)| (?P<review>View (?:reviewed )?changes))*+"
)
