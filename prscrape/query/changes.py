"""The changed files that `diff` prints, and why they may not be the whole, exact change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from prscrape.audit.diff_view import NARROWED_VIEWS, UNINDENTED, narrowed_views
from prscrape.model import File, Page, PullRequest
from prscrape.query.gaps import is_whole
from prscrape.query.globs import matches
from prscrape.query.names import is_shortened

Form = Literal["patch", "stat", "names"]


class Changes(NamedTuple):
    """The files that `diff` can print, and the reasons why they are not the whole, exact change."""

    files: list[File]  # those that can be printed in the form that was asked for
    lacking: dict[str, list[str]]  # the paths of files that the page does not show well enough, by reason
    doubts: list[str]  # about the change as a whole

    @property
    def is_exact(self) -> bool:
        """Whether the files are the whole, exact change."""
        return not self.lacking and not self.doubts


def select_changes(pr: PullRequest, form: Form = "patch", exclude: Iterable[str] = ()) -> Changes:
    """Choose the files that can be printed in this form, and note what the page lacks.

    Every item of `exclude` is a glob, or several globs with commas between them.
    """
    globs = [glob for option in exclude for glob in (option, *option.split(",")) if glob]
    files = [file for file in pr.files if not matches(file.path, globs)]
    doubts = list(_doubts(pr))
    lacking: dict[str, list[str]] = defaultdict(list)
    printable = []
    for file in files:
        reason = _why_no_patch(file, pr.page) if form == "patch" else None
        if not reason:
            printable.append(file)
            reason = _why_inexact(file, form)
        if reason:
            lacking[reason].append(file.path)
    if form == "patch" and "hidden-whitespace" in narrowed_views(pr):
        lacking.clear()  # that one doubt is the reason for all of them
    return Changes(printable, dict(lacking), doubts)


def _why_inexact(file: File, form: Form) -> str | None:
    """Return the reason why a file that can be printed may still be wrong, or None."""
    if form == "stat" and not counts(file):
        return "the counts are not on the page"
    if form == "patch" and _is_of_unknown_type(file) and _ranges(file)[1] == "+0,0":
        return "the patch empties it, but it may have been deleted"
    return None


def counts(file: File) -> tuple[int, int] | None:
    """Return the numbers of added and removed lines, from the page's counters or else from the patch."""
    if file.additions is not None and file.deletions is not None:
        return file.additions, file.deletions
    return None if file.patch is None else _counted(file.patch)


def _counted(patch: str) -> tuple[int, int]:
    """Count the added and removed lines of a patch."""
    return patch.count("\n+"), patch.count("\n-")


def _why_no_patch(file: File, page: Page) -> str | None:
    """Return the reason why no patch can be printed for a file, or None if one can."""
    if file.patch is None and any(warning.message == UNINDENTED for warning in page.warnings):
        return UNINDENTED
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
    if changes_mode(file) and str(file.mode)[:3] != str(file.previous_mode)[:3]:
        return "it changes between a file, a link and a submodule"
    is_only_modified = file.change_type in ("MODIFIED", None) and not file.previous_path
    if is_only_modified and not file.patch and not changes_mode(file):
        return "the page shows no change to the lines; it may be one of mode or white space"
    return None


def changes_mode(file: File) -> bool:
    """Decide whether the page shows that the file's mode changed."""
    return None not in (file.mode, file.previous_mode) and file.mode != file.previous_mode


def is_new(file: File) -> bool:
    """Decide whether the pull request adds this file.

    If the page does not say, a first hunk that starts from no lines counts as an addition. This is safe,
    because `git apply` refuses to add a file that exists.
    """
    return file.change_type == "ADDED" or (_is_of_unknown_type(file) and _ranges(file)[0] == "-0,0")


def _is_of_unknown_type(file: File) -> bool:
    return bool(file.patch) and file.change_type is None and file.previous_path is None


def _ranges(file: File) -> tuple[str, str]:
    """Return the old and the new range of the first hunk: `-1,3` and `+1,4` for `@@ -1,3 +1,4 @@`."""
    old, _, rest = (file.patch or "").removeprefix("@@ ").partition(" ")
    return old, rest.partition(" ")[0]


def _doubts(pr: PullRequest) -> Iterator[str]:
    """Yield the reasons why the record's files may not be exactly those of the pull request."""
    views = narrowed_views(pr)
    shown, total = len(pr.files), pr.changed_files
    if views:
        yield from (NARROWED_VIEWS[code] for code in views)
    elif "files" in pr.page.missing:
        yield "the page does not show the changed files; they are on the Files changed tab"
    elif total is not None and shown < total:
        yield f"the page names only {shown:,} of {total:,} changed files"
    elif "files" in pr.page.partial and not (names_every_file(pr) and _lacks_a_count(pr)):
        yield "the page may not show every changed file in full"


def _lacks_a_count(pr: PullRequest) -> bool:
    """Decide whether a file lacks its line counts, which makes `files` partial even if all are named."""
    return any(None in (file.additions, file.deletions) for file in pr.files)


def names_every_file(pr: PullRequest) -> bool:
    """Decide whether the record has the full path of every changed file."""
    if pr.changed_files is None:
        is_sound = all(warning.code.startswith("unloaded-") for warning in pr.page.warnings)
        is_all = is_sound and pr.page.format == "html"
    else:
        is_all = len(pr.files) == pr.changed_files and is_whole(pr.page, "changedFiles")
    return is_all and not any(is_shortened(file.path) for file in pr.files)
