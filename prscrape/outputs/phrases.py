"""Put a record's values into words, for both the terminal and Markdown."""

from collections import Counter
from collections.abc import Iterable

from prscrape.model import Actor, Check, File, PullRequest, Review, Reviewer, ReviewThread
from prscrape.query.threads import ThreadState, state_of

# Of the many fields that a page can lack, those that a reader would otherwise take to be empty.
_NOTABLE_GAPS = {
    "title": "title",
    "state": "state",
    "author": "author",
    "body": "description",
    "labels": "labels",
    "comments": "comments",
    "reviews": "reviews",
    "reviewThreads": "threads",
    "commits": "commits",
    "files": "files",
    "statusCheckRollup": "checks",
}
_OUTCOMES = {
    "SUCCESS": "passed",
    "FAILURE": "failed",
    "TIMED_OUT": "failed",
    "STARTUP_FAILURE": "failed",
    "REQUESTED": "pending",
    "IN_PROGRESS": "pending",
    "QUEUED": "pending",
    "WAITING": "pending",
}


def words(constant: str) -> str:
    """Return an enum value as words: `TIMED_OUT` becomes `timed out`."""
    return constant.lower().replace("_", " ")


def counted(count: int, noun: str) -> str:
    """Return a count with its noun: `1 file`, `1,200 files`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def name(who: Actor | Reviewer | None) -> str:
    """Return the login of a person or bot, or the slug of a team. A bot's ends in `[bot]`."""
    if who is None:
        return "unknown author"
    slug = who.slug if isinstance(who, Reviewer) else None
    login = who.login or slug or ""
    return login + "[bot]" if who.is_bot else login


def author(pr: PullRequest) -> str:
    """Return the name of the pull request's author, or "" if it is not known."""
    return name(pr.author) if pr.author else ""


def names(people: Iterable[Actor]) -> str:
    """Return the people's names, separated by commas."""
    return ", ".join(map(name, people))


def state(pr: PullRequest) -> str:
    """Return `Open`, `Draft`, `Closed` or `Merged`, or "" if the state is not known."""
    if pr.is_draft and pr.state == "OPEN":
        return "Draft"
    return (pr.state or "").capitalize()


def repository(pr: PullRequest) -> str:
    """Return `owner/name`, or "" if the repository is not known."""
    if pr.repository is None:
        return ""
    return pr.repository.name_with_owner or ""


def reference(pr: PullRequest) -> str:
    """Return as much of `owner/name#12` as is known."""
    return repository(pr) + ("" if pr.number is None else f"#{pr.number}")


def branches(pr: PullRequest) -> str:
    """Return the base and head branches, as in `main ← ada:fix`, or "" if neither is known."""
    if not (pr.base_ref_name or pr.head_ref_name):
        return ""
    fork = f"{pr.head_repository_owner.login}:" if pr.is_cross_repository and pr.head_repository_owner else ""
    return f"{pr.base_ref_name or '?'} ← {fork}{pr.head_ref_name or '?'}"


def size(pr: PullRequest) -> list[str]:
    """Return the known counts of commits and files, such as `["2 commits", "1 file"]`."""
    counters = ((pr.commit_count, "commit"), (pr.changed_files, "file"))
    return [counted(count, noun) for count, noun in counters if count is not None]


def day(time: str | None, when: str | None = None) -> str:
    """Return the date of an ISO time. Without one, return `when`, the page's own words for the time."""
    return time[:10] if time else when or ""


def facts(pr: PullRequest) -> list[tuple[str, str]]:
    """Return a caption and a value for each minor fact that is known, such as the milestone."""
    merger = f"by {name(pr.merged_by)}" if pr.merged_by else ""
    commit = f"as {pr.merge_commit.oid[:7]}" if pr.merge_commit else ""
    issues = pr.closing_issues_references
    captioned = {
        "Assignees": names(pr.assignees),
        "Milestone": pr.milestone.title if pr.milestone else "",
        "Closes": ", ".join(f"#{issue.number}" if issue.number else issue.title or "" for issue in issues),
        "Decision": words(pr.review_decision or ""),
        "Mergeable": {"MERGEABLE": "yes", "CONFLICTING": "no, it has conflicts"}.get(pr.mergeable or "", ""),
        "Opened": day(pr.created_at),
        "Merged": " ".join(filter(None, (day(pr.merged_at), merger, commit))),
        "Closed": day(pr.closed_at) if pr.state == "CLOSED" else "",
    }
    return [(caption, value) for caption, value in captioned.items() if value] + _trailers(pr)


def _trailers(pr: PullRequest) -> list[tuple[str, str]]:
    """Return each kind of commit trailer, such as `Signed-off-by`, with the people that it names."""
    people: dict[str, Counter[str]] = {}
    for trailer in pr.trailers:
        people.setdefault(trailer.key.capitalize(), Counter())[trailer.name] += trailer.count
    return [
        (key, ", ".join(name if count == 1 else f"{name} ({count:,}×)" for name, count in tally.items()))
        for key, tally in people.items()
    ]


def reviewers(pr: PullRequest) -> list[tuple[str, str]]:
    """Return each reviewer's name and status, such as `approved`. A later comment does not undo a verdict."""
    reviews = pr.latest_reviews + pr.latest_opinionated_reviews
    standing = {name(review.author): _standing(review) for review in reviews}
    for login in map(name, pr.review_requests):
        standing[login] = f"{standing[login]}, requested again" if login in standing else "requested"
    return list(standing.items())


def _standing(review: Review) -> str:
    """Return a review's verdict in words, noting if its author has no write access.

    Anyone can review a public pull request, but GitHub counts only those with write access.
    """
    verdict = words(review.state or "reviewed")
    is_opinion = review.state in ("APPROVED", "CHANGES_REQUESTED")
    if is_opinion and review.author_can_push_to_repository is False:
        return f"{verdict}, no write access"
    return verdict


def outcome(check: Check) -> str:
    """Return a check's result in words, such as `passed`, `failed` or `pending`."""
    unfinished_status = check.status if check.status != "COMPLETED" else None
    constant = check.conclusion or unfinished_status
    if not constant:
        return "with no result shown"
    return _OUTCOMES.get(constant, words(constant))


def check_name(check: Check) -> str:
    """Return a check's name with its workflow, as in `CI / lint`."""
    return " / ".join(filter(None, (check.workflow_name, check.name)))


def checks(pr: PullRequest) -> list[tuple[str, str]]:
    """Count the checks by outcome, and return pairs such as `("3 passed", "passed")`."""
    tally = Counter(map(outcome, pr.status_check_rollup))
    if not tally and pr.checks_state:
        overall = _OUTCOMES.get(pr.checks_state, "pending")
        return [(overall, overall)]
    return [(f"{count} {result}", result) for result, count in tally.most_common()]


def thread_notes(thread: ReviewThread) -> list[str]:
    """Return the labels for a thread's heading, such as `line 12`, `unresolved` and `outdated`."""
    lines = _lines(thread)
    notes = []
    if lines:
        notes.append(f"lines {lines}" if "-" in lines else f"line {lines}")
    if thread.is_resolved is False:
        notes.append("unresolved")
    notes += thread_oddities(thread)
    if not thread.comments:
        notes.append("comments not shown")
    return notes


def thread_oddities(thread: ReviewThread) -> list[str]:
    """Return the labels that set a thread apart from an ordinary open one, such as `outdated`."""
    start_file = "old" if thread.start_diff_side == "LEFT" else "new"
    notes = {
        "in the old file": thread.diff_side == "LEFT",
        f"from line {thread.start_line} of the {start_file} file": _spans_both_sides(thread),
        "resolved": thread.is_resolved,
        "outdated": thread.is_outdated,
    }
    return [note for note, applies in notes.items() if applies]


def place(thread: ReviewThread) -> str:
    """Return a thread's location as `path:line`, the form that editors and terminals understand."""
    return ":".join(filter(None, (thread.path or "(file not shown)", _lines(thread))))


def _lines(thread: ReviewThread) -> str:
    """Return a thread's line or range of lines: `12`, `10-12`, or "" if it is not known."""
    start = None if _spans_both_sides(thread) else thread.start_line
    return "-".join(str(line) for line in dict.fromkeys((start, thread.line)) if line)


def _spans_both_sides(thread: ReviewThread) -> bool:
    """Decide whether a thread starts on one side of the diff and ends on the other.

    Its two line numbers then count in different versions of the file, and do not form a range.
    """
    return {thread.start_diff_side, thread.diff_side} == {"LEFT", "RIGHT"}


def thread_url(thread: ReviewThread) -> str | None:
    """Return the URL of a thread's first comment, if it is known."""
    return thread.comments[0].url if thread.comments else None


def threads(pr: PullRequest) -> list[tuple[str, str]]:
    """Count the threads by state, and return pairs such as `("2 open", "open")`."""
    tally = Counter(map(state_of, pr.review_threads))
    states: tuple[ThreadState, ...] = ("open", "folded", "resolved")
    counts: list[tuple[str, str]] = [(f"{tally[state]:,} {state}", state) for state in states if tally[state]]
    if set(tally) == {"resolved"} and "reviewThreads" not in pr.page.partial:
        return [("0 open", "resolved"), *counts]
    return counts


def change(file: File) -> str:
    """Return what happened to a file, such as `added` or `renamed from a.py`, or "" for a plain edit."""
    if file.previous_path:
        return f"renamed from {file.previous_path}"
    return "" if file.change_type in ("MODIFIED", None) else words(file.change_type or "")


def gaps(pr: PullRequest) -> str:
    """Return a sentence or two that list what the page did not show, or showed only in part."""
    missing = [noun for path, noun in _NOTABLE_GAPS.items() if path in pr.page.missing]
    cut = {path.partition(".")[0] for path in pr.page.partial}
    partial = [noun for path, noun in _NOTABLE_GAPS.items() if path in cut]
    if pr.page.hidden_items:
        missing.append(counted(pr.page.hidden_items, "hidden item"))
    sentences = (("Not on this page", missing), ("Only in part", partial))
    return " ".join(f"{lead}: {', '.join(nouns)}." for lead, nouns in sentences if nouns)
