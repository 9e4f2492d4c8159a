"""The repository: its name, origin and counters."""

from prscrape.classify import ClassifiedPage
from prscrape.classify.facts import Archived, Counter, ForkParent, RepositoryName, RepositoryTabs
from prscrape.classify.rules import Rule
from prscrape.extract.notes import Notes
from prscrape.model import Owner, Parent, Repository, Total, Visibility

_VISIBILITIES: dict[str | None, Visibility] = {
    "Public": "PUBLIC",
    "Private": "PRIVATE",
    "Internal": "INTERNAL",
}


def read_repository(page: ClassifiedPage, name_with_owner: str | None) -> tuple[Repository | None, Notes]:
    """Read the repository's facts from above the header. The result is None if nothing is known."""
    notes = Notes()
    owner, _, name = (name_with_owner or "").partition("/")
    heading, parent = page.fact(Rule.REPOSITORY_NAME, RepositoryName), page.fact(Rule.FORK_PARENT, ForkParent)
    archived = page.fact(Rule.ARCHIVED_NOTICE, Archived)
    visibility = _VISIBILITIES.get(heading.visibility) if heading else None
    # A page that prints the visibility would also say if the repository were a fork or archived.
    unless_shown = False if visibility else None
    stars, forks = page.fact(Rule.STAR_COUNT, Counter), page.fact(Rule.FORK_COUNT, Counter)
    tabs = page.fact(Rule.REPOSITORY_TABS, RepositoryTabs) or RepositoryTabs(None, None)
    repository = Repository(
        name_with_owner=name_with_owner,
        name=name or None,
        owner=Owner(owner) if owner else None,
        visibility=visibility,
        is_archived=True if archived or (heading and heading.is_archive) else unless_shown,
        archived_at=archived.day if archived else None,
        is_fork=True if parent else unless_shown,
        parent=Parent(parent.name_with_owner) if parent else None,
        stargazer_count=notes.counted(stars.count if stars else None, "repository.stargazerCount"),
        fork_count=notes.counted(forks.count if forks else None, "repository.forkCount"),
        issues=_total(notes.counted(tabs.issues, "repository.issues.totalCount")),
        pull_requests=_total(notes.counted(tabs.pull_requests, "repository.pullRequests.totalCount")),
    )
    return repository if repository != Repository() else None, notes


def _total(count: int | None) -> Total | None:
    return None if count is None else Total(count)
