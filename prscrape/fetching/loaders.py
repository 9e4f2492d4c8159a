"""The table of the content that GitHub loads by script: how to find its placeholders and check its replies.

To load a new kind of content, add a row to `LOADERS`. Selectors are CSS, as Beautiful Soup reads it.
"""

import re
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from prscrape.parts import CHECKS, ENDING, REMARKS, TIMELINE, Path, Tab

if TYPE_CHECKING:
    import bs4

Tag: TypeAlias = "bs4.Tag"

_THREAD = ".js-resolvable-timeline-thread-container, .outdated-comment.file"
_COMMENT = ".comment-body, .js-comment-body, .markdown-body, react-partial"
_TIMELINE_ROW = ".TimelineItem, .discussion-item, .timeline-comment-wrapper"
_ITEM_GROUP = ".js-timeline-item"
_PERSON_OR_TEAM = re.compile(r"^(?:https?://[^/]++)?/(?:apps/|orgs/[^/]++/teams/)?[^/]++$")
_REVIEW = "[id^=pullrequestreview-]"
_MORE_THREADS = '[action*="/more_threads"]'
_CHECK = ".merge-status-item"
_FOLDED_THREAD = (
    ':is([data-deferred-details-content-url*="/threads/"], [data-deferred-content-url*="/threads/"])'
    f":not(:has({_COMMENT}))"
)
_INSIDE_A_THREAD = ("comments", "diffHunk", "line", "startLine", "diffSide", "startDiffSide")


def _attribute(*names: str) -> Callable[[Tag], str]:
    """Return a function that gives an element's first non-empty attribute among `names`."""
    return lambda element: next((str(element[name]) for name in names if element.get(name)), "")


def _status_list_address(element: Tag) -> str:
    """Build the address of a commit's list of statuses from the placeholder of its status icon.

    Newer pages load the icon by a POST request, and only its reply names this address.
    """
    repository = str(element["data-url"]).partition("/commits/checks-statuses-rollups")[0]
    oid = element.select_one("input[name=oid][value]")
    return f"{repository}/commit/{oid['value']}/status-details?popover=true" if oid else ""


def number_on_button(form: Tag) -> int:
    """Return the number on a button such as "11 hidden items", or 0 if it has none."""
    number = re.search(r"(\d[\d,]{0,11})\s+hidden", form.get_text())
    return int(number[1].replace(",", "")) if number else 0


def comment_ids(element: Tag) -> list[str]:
    """Return the ids of the comments in a folded thread.

    A form gives none, because it lists all comments of its review, including those already on the page.
    """
    listed = "" if element.name == "form" else element.get("data-hidden-comment-ids", "")
    return re.findall(r"\d+", str(listed))


def _count_items(reply: Tag) -> set[int]:
    """Return every number of "hidden items" that this reply would satisfy.

    GitHub does not say what it counts as an item, so two units are accepted. One is the `.js-timeline-item`
    element, which may group many rows. The other is the single review, commit or event. A surplus in the
    second unit alone is not accepted, as the reply may still lack a whole group.
    """
    groups = len(reply.select(f"{_ITEM_GROUP}:not({_ITEM_GROUP} *)"))
    reviews = len({review["id"] for review in reply.select(f"{_REVIEW}:not({_REVIEW} *)")})
    rows = reply.select(f":is({_TIMELINE_ROW}):not({_REVIEW}, {_REVIEW} *, [id^=commits-pushed-])")
    fewest = reviews + len(rows) if groups else 0
    return {*range(groups + 1), *range(fewest, reviews + sum(map(_events_in, rows)) + 1)}


def _events_in(row: Tag) -> int:
    """Return the largest number of events that one timeline row may stand for.

    Examples of several are "added the a b labels", "requested review from a and b" and "force-pushed 3
    times".
    """
    if not str(row.get("id", "")).startswith("event-"):
        return len(row.select("[id^=ref-]:not([id^=ref-] *)")) or 1  # "This was referenced"
    times = re.search(r"(\d{1,4})\s+times", row.get_text())
    people = sum(bool(link.get_text(strip=True)) for link in row.find_all("a", href=_PERSON_OR_TEAM))
    things = len(row.select('.IssueLabel, a[href*="/milestone/"]'))
    return max(1, things, people - 1, int(times[1]) if times else 0)  # one of the people is the actor


def _count_all(selector: str) -> Callable[[Tag], range]:
    """Return a function that gives every number up to the count of a reply's matches for `selector`."""
    return lambda reply: range(len(reply.select(selector)) + 1)


def _checks_in_summary(reply: Tag) -> int:
    """Return the total in a summary of checks: 18 for "7 cancelled and 11 successful checks"."""
    summary = reply.select_one(f".status-meta:not({_CHECK} *)")
    return sum(map(int, re.findall(r"\d{1,9}", summary.get_text()))) if summary else 0


class Loader(NamedTuple):
    """A kind of content that a page loads later, with the rules to find, request and validate it."""

    name: str  # for warnings
    cue_bytes: bytes  # a page without these bytes has no such element, and is spared Beautiful Soup
    selector: str  # the element that names the address. The reply replaces it, or the fragment inside it.
    address: Callable[[Tag], str]
    reply_selector: str  # a reply without such an element is of unknown markup
    gives: tuple[Path, ...]  # the paths that become partial if the request fails
    needed_for: tuple[str, ...] = ()  # the paths that justify the request, if they differ from `gives`
    unless_shown: tuple[Path, ...] = ()  # those paths that do not justify it if they are already whole
    tab: Tab = "conversation"
    # Returns the announced numbers of items that a reply would satisfy.
    counter: Callable[[Tag], Collection[int]] | None = None
    # Returns the number of items that the reply itself announces. It is used where there is no button.
    stated: Callable[[Tag], int] = lambda reply: 0
    is_chained: bool = False  # the reply continues a list, and may end in another such placeholder
    is_head_only: bool = False  # each commit has one, and only the head's is loaded
    wrapper: tuple[bytes, bytes] = b"", b""  # the tags to put around the reply


_STATUSES = Loader(
    "the head commit's statuses",
    b"/status-details",
    'details[data-deferred-details-content-url*="/status-details"]',
    _attribute("data-deferred-details-content-url"),
    reply_selector=_CHECK,
    gives=("statusCheckRollup",),
    needed_for=CHECKS.paths,
    unless_shown=CHECKS.paths,
    counter=_count_all(_CHECK),
    stated=_checks_in_summary,
    is_head_only=True,
    wrapper=(b'<div class="commit-build-statuses">', b"</div>"),
)
HIDDEN_ITEMS = Loader(
    "hidden items",
    b"ajax-pagination-form",
    f"form.ajax-pagination-form:not({_MORE_THREADS})",
    _attribute("action"),
    reply_selector=f"{_TIMELINE_ROW}, {_REVIEW}",
    gives=TIMELINE,
    needed_for=(*TIMELINE, *ENDING.paths),
    unless_shown=ENDING.paths,
    counter=_count_items,
    is_chained=True,
)
_OPEN_THREAD = Loader(
    "a folded thread",
    b"/threads/",
    f"{_FOLDED_THREAD}:not([data-resolved=true])",
    _attribute("data-deferred-details-content-url", "data-deferred-content-url"),
    reply_selector=_COMMENT,
    gives=("reviewThreads.comments",),
    needed_for=("reviewThreads",),
)

# The loaders run in this order, the most important first, in case the limit on requests is reached.
LOADERS = (
    _STATUSES,
    _STATUSES._replace(
        cue_bytes=b"/checks-statuses-rollups",
        selector='batch-deferred-content[data-url*="/commits/checks-statuses-rollups"]',
        address=_status_list_address,
    ),
    HIDDEN_ITEMS,
    Loader(
        "hidden conversations",
        b"/more_threads",
        f"form.ajax-pagination-form{_MORE_THREADS}",
        _attribute("action"),
        reply_selector=_THREAD,
        gives=("reviewThreads",),
        counter=_count_all(_THREAD),
        is_chained=True,
    ),
    Loader(
        "a hidden review",
        b"/reviews/",
        'include-fragment[src*="/reviews/"]:not([src*="/edit_form"], [src*="_menu"], [src*="/reactions"])',
        _attribute("src"),
        reply_selector=f"{_TIMELINE_ROW}, {_COMMENT}, {_THREAD}",
        gives=(*REMARKS, "timeline"),
    ),
    Loader(
        "further files",
        b"diff-progressive-loader",
        "include-fragment.js-diff-progressive-loader",
        _attribute("src"),
        reply_selector=".file-header",
        gives=("files",),
        tab="files",
        is_chained=True,
    ),
    Loader(
        "the linked issues",
        b"/partials/links",
        'include-fragment[src*="/partials/links"]',
        _attribute("src"),
        reply_selector='a[href*="/issues/"], [data-url*="/partials/links"], p:-soup-contains("None yet")',
        gives=("closingIssuesReferences",),
        unless_shown=("closingIssuesReferences",),
    ),
    _OPEN_THREAD,
    Loader(
        "a file's diff",
        b"js-diff-entry-loader",
        "include-fragment.js-diff-entry-loader",
        _attribute("data-fragment-url", "src"),
        reply_selector="td.blob-code, .data.empty",
        gives=("files",),
        needed_for=("files.patch",),
        tab="files",
    ),
    _OPEN_THREAD._replace(
        selector=f"{_FOLDED_THREAD}[data-resolved=true]",
        needed_for=tuple(f"reviewThreads.{key}" for key in _INSIDE_A_THREAD),
    ),
)
