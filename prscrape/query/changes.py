"""Which of the changed files the page shows well enough for a patch."""

from collections.abc import Iterator

from prscrape.model import File, Page, PullRequest
from prscrape.query.gaps import is_whole
from prscrape.query.names import is_shortened


def counts(file: File) -> tuple[int, int] | None:
    """Lines added and removed, by the page's counters or else by the hunks."""
    if file.additions is not None and file.deletions is not None:
        return file.additions, file.deletions
    return None if file.patch is None else _counted(file.patch)


def _counted(patch: str) -> tuple[int, int]:
    return patch.count("\n+"), patch.count("\n-")


def why_no_patch(file: File, page: Page) -> str | None:
    if file.patch is None and page.format == "html":
        return "the diff is not on the page: it is binary, hidden or was not loaded"
    if file.patch is None:
        return "the diff is not in the dump, or has lost its + and - signs; save the Files tab as HTML"
    if counts(file) != _counted(file.patch):
        return "the diff is on the page only in part"
    if is_shortened(file.path) or is_shortened(file.previous_path or ""):
        return "the page shows only the end of the path"
    if file.change_type == "RENAMED" and not file.previous_path:
        return "the page shows a rename, but not from what"
    if not file.patch and file.change_type in ("MODIFIED", None) and not file.previous_path:
        return "the page shows no change to the lines; it may be one of mode or white space"
    return None


def is_new(file: File) -> bool:
    """Where the page does not say, hunks that start from nothing do. If the file is there, git objects."""
    return file.change_type == "ADDED" or (_is_of_unknown_type(file) and _ranges(file)[0] == "-0,0")


def may_be_deleted(file: File) -> bool:
    return _is_of_unknown_type(file) and _ranges(file)[1] == "+0,0"


def _is_of_unknown_type(file: File) -> bool:
    return bool(file.patch) and file.change_type is None and file.previous_path is None


def _ranges(file: File) -> tuple[str, str]:
    """The two sides of the first `@@ -1,3 +1,4 @@`."""
    old, _, rest = (file.patch or "").removeprefix("@@ ").partition(" ")
    return old, rest.partition(" ")[0]


def doubts_about_files(pr: PullRequest) -> Iterator[str]:
    """Why there may be changed files beyond those named, in words."""
    shown, total = len(pr.files), pr.changed_files
    if "files" in pr.page.missing:
        yield "the page does not show the changed files; save the Files changed tab"
    elif total is not None and shown < total:
        yield f"the page names only {shown:,} of {total:,} changed files"
    elif "files" in pr.page.partial and not _lacks_only_counts(pr):
        yield "the page may not name every changed file in full"


def _lacks_only_counts(pr: PullRequest) -> bool:
    """A tree names every file, also those whose diffs and counters were not loaded."""
    if pr.changed_files is None:
        is_sound = all(warning.code.startswith("unloaded-") for warning in pr.page.warnings)
        is_all = is_sound and pr.page.format == "html"
    else:
        is_all = len(pr.files) == pr.changed_files and is_whole(pr.page, "changedFiles")
    is_named = not any(is_shortened(file.path) for file in pr.files)
    return is_all and is_named and any(None in (file.additions, file.deletions) for file in pr.files)
