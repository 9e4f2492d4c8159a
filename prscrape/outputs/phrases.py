"""A record's facts in words, shared by the terminal's views and Markdown."""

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
    return constant.lower().replace("_", " ")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def name(who: Actor | Reviewer | None) -> str:
    if who is None:
        return "unknown author"
    login = who.login or (who.slug if isinstance(who, Reviewer) else None) or ""
    return login + "[bot]" if who.is_bot else login


def author(pr: PullRequest) -> str:
    return name(pr.author) if pr.author else ""


def names(people: Iterable[Actor]) -> str:
    return ", ".join(map(name, people))


def state(pr: PullRequest) -> str:
    return "Draft" if pr.is_draft and pr.state == "OPEN" else (pr.state or "").capitalize()


def repository(pr: PullRequest) -> str:
    return (pr.repository.name_with_owner if pr.repository else None) or ""


def reference(pr: PullRequest) -> str:
    return repository(pr) + ("" if pr.number is None else f"#{pr.number}")


def branches(pr: PullRequest) -> str:
    if not (pr.base_ref_name or pr.head_ref_name):
        return ""
    fork = f"{pr.head_repository_owner.login}:" if pr.is_cross_repository and pr.head_repository_owner else ""
    return f"{pr.base_ref_name or '?'} ← {fork}{pr.head_ref_name or '?'}"


def size(pr: PullRequest) -> list[str]:
    counters = ((pr.commit_count, "commit"), (pr.changed_files, "file"))
    return [counted(count, noun) for count, noun in counters if count is not None]


def day(time: str | None, when: str | None = None) -> str:
    return time[:10] if time else when or ""


def facts(pr: PullRequest) -> list[tuple[str, str]]:
    """The plain facts that the page shows, each with its caption."""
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
    """`Signed-off-by` and the like, each with its people."""
    people: dict[str, Counter[str]] = {}
    for trailer in pr.trailers:
        people.setdefault(trailer.key.capitalize(), Counter())[trailer.name] += trailer.count
    return [
        (key, ", ".join(name if count == 1 else f"{name} ({count:,}×)" for name, count in tally.items()))
        for key, tally in people.items()
    ]


def reviewers(pr: PullRequest) -> list[tuple[str, str]]:
    """Each reviewer and where they stand. A later remark does not undo a verdict."""
    reviews = pr.latest_reviews + pr.latest_opinionated_reviews
    standing = {name(review.author): _standing(review) for review in reviews}
    for login in map(name, pr.review_requests):
        standing[login] = f"{standing[login]}, requested again" if login in standing else "requested"
    return list(standing.items())


def _standing(review: Review) -> str:
    """Anyone can review a public pull request, but GitHub counts only those with write access."""
    verdict = words(review.state or "reviewed")
    is_opinion = review.state in ("APPROVED", "CHANGES_REQUESTED")
    return (
        f"{verdict}, no write access"
        if is_opinion and review.author_can_push_to_repository is False
        else verdict
    )


def outcome(check: Check) -> str:
    constant = check.conclusion or (check.status if check.status != "COMPLETED" else None)
    return _OUTCOMES.get(constant, words(constant)) if constant else "with no result shown"


def check_name(check: Check) -> str:
    return " / ".join(filter(None, (check.workflow_name, check.name)))


def checks(pr: PullRequest) -> list[tuple[str, str]]:
    """Phrases such as `3 passed`, each with its outcome."""
    tally = Counter(map(outcome, pr.status_check_rollup))
    if not tally and pr.checks_state:
        overall = _OUTCOMES.get(pr.checks_state, "pending")
        return [(overall, overall)]
    return [(f"{count} {result}", result) for result, count in tally.most_common()]


def thread_notes(thread: ReviewThread) -> list[str]:
    lines = _lines(thread)
    notes = {
        f"lines {lines}" if "-" in lines else f"line {lines}": bool(lines),
        "unresolved": thread.is_resolved is False,
        **dict.fromkeys(thread_oddities(thread), True),
        "comments not shown": not thread.comments,
    }
    return [note for note, applies in notes.items() if applies]


def thread_oddities(thread: ReviewThread) -> list[str]:
    """What sets a thread apart in a list of open ones."""
    start_file = "old" if thread.start_diff_side == "LEFT" else "new"
    notes = {
        "in the old file": thread.diff_side == "LEFT",
        f"from line {thread.start_line} of the {start_file} file": _spans_both_files(thread),
        "resolved": thread.is_resolved,
        "outdated": thread.is_outdated,
    }
    return [note for note, applies in notes.items() if applies]


def place(thread: ReviewThread) -> str:
    """`path:line`, as editors and terminals know it."""
    return ":".join(filter(None, (thread.path or "(file not shown)", _lines(thread))))


def _lines(thread: ReviewThread) -> str:
    start = None if _spans_both_files(thread) else thread.start_line
    return "-".join(str(line) for line in dict.fromkeys((start, thread.line)) if line)


def _spans_both_files(thread: ReviewThread) -> bool:
    """It starts on a deleted line, say, and ends on an added one, so its two numbers make no range."""
    return {thread.start_diff_side, thread.diff_side} == {"LEFT", "RIGHT"}


def thread_url(thread: ReviewThread) -> str | None:
    return thread.comments[0].url if thread.comments else None


def threads(pr: PullRequest) -> list[tuple[str, str]]:
    """Phrases such as `2 open`, each with its state."""
    tally = Counter(map(state_of, pr.review_threads))
    states: tuple[ThreadState, ...] = ("open", "folded", "resolved")
    counts: list[tuple[str, str]] = [(f"{tally[state]:,} {state}", state) for state in states if tally[state]]
    if set(tally) == {"resolved"} and "reviewThreads" not in pr.page.partial:
        return [("0 open", "resolved"), *counts]
    return counts


def change(file: File) -> str:
    """What became of a file, unless it was only edited."""
    if file.previous_path:
        return f"renamed from {file.previous_path}"
    return "" if file.change_type in ("MODIFIED", None) else words(file.change_type or "")


def gaps(pr: PullRequest) -> str:
    """A sentence or two on what the page did not show."""
    missing = [noun for path, noun in _NOTABLE_GAPS.items() if path in pr.page.missing]
    cut = {path.partition(".")[0] for path in pr.page.partial}
    partial = [noun for path, noun in _NOTABLE_GAPS.items() if path in cut]
    if pr.page.hidden_items:
        missing.append(counted(pr.page.hidden_items, "hidden item"))
    sentences = (("Not on this page", missing), ("Only in part", partial))
    return " ".join(f"{lead}: {', '.join(nouns)}." for lead, nouns in sentences if nouns)
