"""`page.missing`: the keys that are empty because the page does not show them."""

from collections.abc import Iterator

from prscrape.audit.paths import REVIEWS
from prscrape.extract.notes import Notes, Path
from prscrape.model import PullRequest, Record, Repository, Tab, json_keys


def what_follows(record: PullRequest, notes: Notes) -> Notes:
    """Some lists are made from others, and are only as whole as those."""
    derived = Notes(partial=[*REVIEWS] if "reviews" in notes.partial else [])
    if "commits" in notes.partial or any(commit.message_body is None for commit in record.commits):
        derived.doubt("trailers")
    elif record.commits:
        derived.shown.append("trailers")
    return derived


def missing_paths(record: PullRequest, tab: Tab | None, notes: Notes) -> Iterator[str]:
    shown: set[str] = {*notes.shown, *_known_not_to_exist(record), "unattributed"}
    if tab == "checks":  # without its list it is cut short, rather than not there
        shown.add("statusCheckRollup")
    return _missing(record, "", shown)


def _known_not_to_exist(record: PullRequest) -> Iterator[Path]:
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
        value = getattr(part, name)
        if type(value) is Repository:
            yield from _missing(value, f"{prefix}{key}.", shown)
        elif (value is None or value == []) and prefix + key not in shown:
            yield prefix + key
