"""The repository: its name, origin and counters."""

from prscrape.extract.draft import Draft
from prscrape.extract.values import day
from prscrape.model import Owner, Parent, Repository, Total, Visibility

_VISIBILITIES: dict[str | None, Visibility] = {
    "Public": "PUBLIC",
    "Private": "PRIVATE",
    "Internal": "INTERNAL",
}


def extract_repository(draft: Draft) -> None:
    repository = Repository()
    if name := draft.first("repository-name"):
        _set_name(repository, f"{name.get('owner')}/{name.get('name')}")
        repository.visibility = _VISIBILITIES.get(name.get("visibility"))
        # Where the visibility is printed, so is what a repository was forked from and that it is archived.
        if repository.visibility:
            repository.is_archived, repository.is_fork = name.get("flavour") == "archive", False
    if parent := draft.first("fork-parent"):
        repository.is_fork, repository.parent = True, Parent(parent.get("parent") or "")
    if notice := draft.first("archived-notice"):
        repository.is_archived, repository.archived_at = True, day(notice.get("time") or "")
    repository.stargazer_count = draft.counter(
        draft.first("star-count"), "count", "repository.stargazerCount"
    )
    repository.fork_count = draft.counter(draft.first("fork-count"), "count", "repository.forkCount")
    issues = draft.counter(draft.first("repository-tabs"), "issues", "repository.issues.totalCount")
    pulls = draft.counter(draft.first("repository-tabs"), "pulls", "repository.pullRequests.totalCount")
    repository.issues = None if issues is None else Total(issues)
    repository.pull_requests = None if pulls is None else Total(pulls)
    if repository != Repository():
        draft.record.repository = repository


def name_repository(draft: Draft, *candidates: str | None) -> None:
    """Names the repository after the first candidate that is known."""
    if name := next(filter(None, candidates), None):
        draft.record.repository = draft.record.repository or Repository()
        _set_name(draft.record.repository, name)


def _set_name(repository: Repository, name_with_owner: str) -> None:
    owner, _, name = name_with_owner.partition("/")
    repository.name_with_owner, repository.owner, repository.name = name_with_owner, Owner(owner), name
