"""The filters of `list`. A filter has three answers: yes, no, and "the page does not show it"."""

from collections.abc import Iterator
from typing import NamedTuple

from prscrape.model import PullRequest
from prscrape.parts import Path
from prscrape.query.gaps import is_whole
from prscrape.query.names import bare_host, host_of, same_login
from prscrape.query.periods import Period, is_in_range


class Verdict(NamedTuple):
    """The filters' answer for one record.

    `unknown` has the paths of the fields that left it undecided. If the record is known not to match, `kept`
    is false and `unknown` is empty.
    """

    kept: bool
    unknown: tuple[str, ...] = ()


class Filters(NamedTuple):
    """The conditions that a record must meet to be listed. A field left at its default sets none."""

    state: str | None = None
    author: str | None = None
    labels: tuple[str, ...] = ()
    base: str | None = None
    repository: str | None = None
    host: str | None = None
    head: str | None = None
    assignee: str | None = None
    draft: bool = False
    since: Period | None = None
    until: Period | None = None

    def judge(self, pr: PullRequest) -> Verdict:
        """Decide whether to keep a record. A mismatch is certain only if its field is whole."""
        unknown = []
        for path, matches in self._answers(pr):
            if matches is False and is_whole(pr.page, path):
                return Verdict(kept=False)
            if not matches:
                unknown.append(path)
        return Verdict(kept=not unknown, unknown=tuple(unknown))

    def paths(self) -> list[Path]:
        """Return the paths of the fields that the filters read."""
        dates: list[Path] = ["createdAt", "mergedAt", "closedAt"] if self.since or self.until else []
        return [path for path, _ in self._answers(PullRequest())] + dates

    def _answers(self, pr: PullRequest) -> Iterator[tuple[Path, bool | None]]:
        """Yield, for each filter in use, the path that it reads and whether it matches (None if unknown)."""
        if self.state is not None:
            yield "state", _same_name(pr.state, self.state)
        if self.author is not None:
            yield "author", same_login(pr.author.login, self.author) if pr.author else None
        if self.assignee is not None:
            yield "assignees", any(same_login(person.login, self.assignee) for person in pr.assignees)
        if self.draft:
            yield "isDraft", pr.is_draft
        if self.since or self.until:
            yield is_in_range(pr, self.since, self.until)
        if self.labels:
            names = {label.name.casefold() for label in pr.labels}
            yield "labels", all(label.casefold() in names for label in self.labels)
        if self.base is not None:
            # Unlike GitHub's own names, git's branch names are case-sensitive.
            yield "baseRefName", None if pr.base_ref_name is None else pr.base_ref_name == self.base
        if self.head is not None:
            owner, _, branch = self.head.rpartition(":")
            yield "headRefName", None if pr.head_ref_name is None else pr.head_ref_name == branch
            if owner:
                shown = pr.head_repository_owner
                yield "headRepositoryOwner", _same_name(shown.login if shown else None, owner)
        if self.host is not None:
            yield "url", _same_name(host_of(pr.url), bare_host(self.host))
        if self.repository is not None:
            name = pr.repository.name_with_owner if pr.repository else None
            yield "repository.nameWithOwner", _same_name(name, self.repository)


def _same_name(shown: str | None, wanted: str) -> bool | None:
    """Compare two names without regard to case. Return None if the page does not show its name."""
    return None if shown is None else shown.casefold() == wanted.casefold()
