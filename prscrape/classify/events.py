"""How GitHub words what happens in a timeline. A new wording is one row.

A row's wording is what stands between the actor and the time, and begins with three literal characters.
Its name is the event's type in the record, or one of the lower-case names for what is not an event.
"""

from prscrape.classify.wording import BRANCH, LOGIN, OID

# Free text: titles, labels, lists of people. It never runs past the end of a comment or into another item.
_FREE = r"(?:(?!\n(?:All reactions|Sorry, some|added\n|@\S+\x20))[^\x01]){1,2500}?"
_SUBJECTS = rf"(?P<subjects>{_FREE})"
_REF = rf"(?:(?P<owner>{LOGIN}) : )?(?P<ref>{BRANCH})"
_ON_BEHALF = rf"(?: on behalf of {_FREE})?"
_COMMITS = r"(?:a commit|(?P<count>\d+) commits)"
_THIS = r"this(?: pull request)?"

# What a comment's author line says. An inline comment's says nothing, and is matched in `sentences`.
HEADS = (
    ("comment-head", rf"commented{_ON_BEHALF}(?: via email)?(?: on)?"),
    ("reply-head", "replied"),
    ("reply-head", "added a (?:line )?note"),
    ("review-head", "left a comment"),
)

REVIEWS = (
    ("review-approved", rf"approved these changes{_ON_BEHALF}"),
    ("review-changes-requested", rf"requested changes{_ON_BEHALF}"),
    ("review-changes-requested", "suggested changes"),
    ("review-dismissed", rf"previously (?:approved these|requested) changes{_ON_BEHALF}"),
    ("review-commented", rf"reviewed{_ON_BEHALF}"),
    ("review-commented", "left review comments"),
    ("review-commented", r"found potential problems"),
)

BY_AN_ACTOR = (
    ("commits-pushed", r"added (?:\d+|some) commits?"),
    ("commits-pushed", rf"and (?:others|{LOGIN}(?: [Bb]ot| AI)?) added (?:\d+|some) commits?"),
    ("thread-resolved", r"marked this conversation as resolved\.?"),
    (
        "HeadRefForcePushedEvent",
        rf"force-pushed the {_REF} branch(?: (?P<count>\d+) times, most recently)?(?: from(?: to)?"
        rf"(?: (?P<before>{OID})(?: to)? (?P<after>{OID}))?)?(?: Compare)?",
    ),
    (
        "MergedEvent",
        rf"merged commit (?P<commit>{OID}) into(?: {_REF})?(?: via {_FREE})?",
    ),
    ("MergedEvent", rf"merged this into {_REF}"),
    (
        "ClosedEvent",
        rf"closed {_THIS}(?: in (?:(?P<commit>{OID})|{_FREE})| as {_FREE}| by deleting {_FREE})?",
    ),
    ("ReopenedEvent", rf"reopened {_THIS}"),
    ("HeadRefDeletedEvent", rf"deleted the {_REF} branch"),
    ("HeadRefRestoredEvent", rf"restored the {_REF} branch"),
    ("CommentDeletedEvent", rf"deleted a comment(?: from {_SUBJECTS})?"),
    ("ReferencedEvent", rf"added {_COMMITS}(?: to \S+)? that referenced {_THIS}"),
    ("ReferencedEvent", rf"pushed {_COMMITS}(?: to \S+)? that referenced {_THIS}"),
    ("ReferencedEvent", rf"referenced {_THIS} (?:in|from a commit in) \S+"),
    ("CrossReferencedEvent", rf"mentioned {_THIS}(?: in \d+ [a-z\x20]+)?"),
    ("CrossReferencedEvent", rf"referenced {_THIS}"),
    ("MilestonedEvent", rf"added this to the {_SUBJECTS} milestone"),
    ("MilestonedEvent", rf"modified the milestones: (?P<removed>{_FREE}) , {_SUBJECTS}"),
    ("MilestonedEvent", rf"modified the milestone: {_SUBJECTS}"),
    ("DemilestonedEvent", rf"removed this from the {_SUBJECTS} milestone"),
    ("AddedToMergeQueueEvent", r"added this pull request to the merge queue"),
    (
        "RemovedFromMergeQueueEvent",
        rf"removed this pull request from the merge queue(?P<text> due to {_FREE})?",
    ),
    ("AddedToProjectV2Event", rf"added this to(?! the\s) {_SUBJECTS}"),
    ("RemovedFromProjectV2Event", rf"removed this from {_SUBJECTS}"),
    ("ProjectV2ItemStatusChangedEvent", rf"moved this (?P<text>(?:from|to) {_FREE})"),
    (
        "LabeledEvent",
        rf"added(?: the)? {_SUBJECTS}(?: labels?)? and removed(?: the)? (?P<removed>{_FREE}) labels?",
    ),
    ("LabeledEvent", rf"added(?: the)? {_SUBJECTS} label(?P<plural>s)?"),
    ("ReviewRequestRemovedEvent", rf"removed (?:the )?requests? for (?:a )?reviews? from {_SUBJECTS}"),
    ("ReviewRequestRemovedEvent", rf"removed (?:the )?review requests? for {_SUBJECTS}"),
    ("ReviewRequestRemovedEvent", r"removed (?P<self>their) request for review"),
    ("UnassignedEvent", r"removed (?P<self>their) assignment"),
    ("DisconnectedEvent", r"removed a link to (?:an issue|a pull request)"),
    ("UnlabeledEvent", rf"removed(?: the)? {_SUBJECTS} label(?P<plural>s)?"),
    ("AssignedEvent", r"(?P<self>self)-assigned this"),
    ("AssignedEvent", rf"assigned {_SUBJECTS}(?: and unassigned (?P<removed>{_FREE}))?"),
    ("UnassignedEvent", rf"unassigned {_SUBJECTS}"),
    ("ReviewRequestedEvent", r"(?P<self>self)-requested a review"),
    (
        "ReviewRequestedEvent",
        rf"requested (?:a (?:[a-z]+\x20)?)?reviews? from {_SUBJECTS}(?: as (?:a )?code owners?)?"
        rf"(?: and removed requests? for (?P<removed>{_FREE}))?",
    ),
    ("ReviewRequestedEvent", r"(?P<passive>review) requested due to automatic review settings"),
    (
        "ReviewDismissedEvent",
        rf"dismissed (?:(?P<self>their)|stale reviews from (?P<several>{_FREE})|{_SUBJECTS} [’']s)"
        rf"(?: (?:stale )?review)?(?: via(?: (?P<commit>{OID}))?)?",
    ),
    ("RenamedTitleEvent", rf"changed the title(?: from)?(?: (?P<change>{_FREE}))?"),
    ("BaseRefChangedEvent", rf"changed the base branch from (?P<previous>{BRANCH})\sto\s(?P<ref>{BRANCH})"),
    ("ReadyForReviewEvent", rf"marked {_THIS} as ready for review"),
    ("ConvertToDraftEvent", rf"marked {_THIS} as draft"),
    ("ConvertToDraftEvent", rf"converted {_THIS} to (?:a )?draft"),
    ("AutoSquashEnabledEvent", r"enabled auto-merge \(squash\)"),
    ("AutoRebaseEnabledEvent", r"enabled auto-merge \(rebase\)"),
    ("AutoMergeEnabledEvent", r"enabled auto-merge(?: \([a-z\x20]+\))?"),
    ("AutoMergeDisabledEvent", r"disabled auto-merge"),
    ("DeployedEvent", rf"deployed to {_SUBJECTS}"),
    ("DeployedEvent", rf"temporarily deployed to {_SUBJECTS}"),
    ("DeployedEvent", rf"had a problem deploying to {_SUBJECTS}"),
    ("DeployedEvent", rf"requested a deployment to {_SUBJECTS}"),
    ("LockedEvent", r"locked(?: as (?P<text>[a-z\x20-]+?))?(?: and limited conversation to collaborators)?"),
    ("UnlockedEvent", r"unlocked this conversation"),
    ("ConnectedEvent", r"linked an issue"),
    ("UnknownEvent", rf"started (?:reviewing|work|a review){_ON_BEHALF}"),
    ("UnknownEvent", rf"stopped (?:reviewing|work){_ON_BEHALF}(?: due to an error)?"),
    ("UnknownEvent", rf"finished (?:reviewing|work){_ON_BEHALF}"),
)

# Sentences that name no actor.
IMPERSONAL = (
    ("CrossReferencedEvent", r"This was referenced"),
    ("MergedEvent", rf"Merged via the queue into {_REF} with commit (?P<commit>{OID})"),
    (
        "AutomaticBaseChangeSucceededEvent",
        rf"Base automatically changed from (?P<previous>{BRANCH})\sto\s(?P<ref>{BRANCH})",
    ),
    ("AutoMergeDisabledEvent", r"auto-merge was automatically disabled"),
    (
        "LockedEvent",
        r"Repository owner locked(?: as (?P<text>[a-z\x20-]+?))? and limited conversation to \w+",
    ),
    ("CommentDeletedEvent", rf"Repository owner deleted a comment(?: from {_SUBJECTS})?"),
    ("commits-pushed", r"and others added (?:\d+|some) commits?"),
    ("commits-pushed", r"added (?:\d+|some) commits?"),
)

# Exact enough to be an event where the dump lost the time.
NEEDS_NO_TIME = frozenset(("HeadRefForcePushedEvent", "MergedEvent", "review-head", "thread-resolved"))

# What may follow the time.
TAIL = (
    r"(?: [—–] with [^\n\x01]++| via email| that may be closed by this pull request| (?:Inactive|Failure"
    r"|Error|Destroyed)"
    r"| (?P<review>View (?:reviewed )?changes))*+"
)
