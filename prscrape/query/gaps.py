"""Functions that read and update a record's gaps: the paths in `page.missing` and `page.partial`."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from prscrape.model import Page, PullRequest, json_keys
from prscrape.parts import Path, overlap


def is_whole(page: Page, path: Path) -> bool:
    """Decide whether the page showed a field in full."""
    return not gaps_at(page, path)


def gaps_at(page: Page, path: str) -> list[str]:
    """Describe each missing or partial path that is this path, contains it or lies below it."""
    return [
        f"{gap} is {fault}"
        for fault, gaps in (("not shown", page.missing), ("shown only in part", page.partial))
        for gap in gaps
        if overlap(gap, path)
    ]


def with_partial(pr: PullRequest, paths: Iterable[Path]) -> PullRequest:
    """Return a copy of the record in which these paths are partial, unless they are missing."""
    page = pr.page
    added = [path for path in dict.fromkeys(paths) if path not in page.missing + page.partial]
    kept = [path for path in page.partial if path.partition(".")[0] not in added]
    return replace(pr, page=replace(page, partial=kept + added))


def without(pr: PullRequest, paths: Collection[Path]) -> PullRequest:
    """Return a copy of the record in which these top-level fields are empty and missing."""
    empty = PullRequest()
    blanks = {name: getattr(empty, name) for name, key in json_keys(pr) if key in paths}
    missing = list(dict.fromkeys([*pr.page.missing, *paths]))
    partial = [path for path in pr.page.partial if path not in paths]
    return replace(pr, **blanks, page=replace(pr.page, missing=missing, partial=partial))
