"""Checks for a Files tab that shows a narrowed diff: only some commits, or no changes of white space."""

import re

from prscrape.classify import ClassifiedPage
from prscrape.classify.rules import Rule
from prscrape.model import PageWarning, PullRequest
from prscrape.parts import DIFF_COUNTERS, Path
from prscrape.readers.lines import Embedded
from prscrape.warning_codes import WarningCode

NARROWED_VIEWS: dict[WarningCode, str] = {
    "some-commits": "the diff is that of one commit or a range; save the Files tab with all commits",
    "hidden-whitespace": "the diff hides changes of white space; save the Files tab with `?w=0`",
}
UNINDENTED = "Beautiful Soup has shrunk the indentation of diffs and suggestions; pass the page's bytes"
# The fields that each view makes inexact. The header's counters may count only the view's changes.
_INEXACT: dict[WarningCode, tuple[Path, ...]] = {
    "some-commits": ("files", *DIFF_COUNTERS.paths),
    "hidden-whitespace": ("files", "additions", "deletions"),
}
# What follows `/pull/N` in the address of such a view.
_ADDRESSES: dict[WarningCode, str] = {
    "some-commits": r"/(?:files|changes|commits)/[^/?#]",
    "hidden-whitespace": r"[^?#]*+\?(?:[^&#]*+&)*?w=(?:1|true)\b",
}
_ONLY_WHITESPACE = "\nWhitespace-only changes."  # in place of a diff that such a view hides altogether


def doubt_the_view(page: ClassifiedPage, record: PullRequest) -> None:
    """Mark the files of an audited record as partial if its page shows a narrowed view."""
    if not record.files:
        return
    dump = page.dump
    data = dump.embedded if dump.embedded.number == record.number else Embedded()
    if (
        dump.shows_some_commits
        or data.shows_some_commits
        or page.has(Rule.SOME_COMMITS, Rule.SELECTED_COMMIT)
    ):
        _mark_narrowed(record, "some-commits")
    if dump.hides_whitespace or data.hides_whitespace or _ONLY_WHITESPACE in page.text.text:
        _mark_narrowed(record, "hidden-whitespace")
    for address in (dump.url, *dump.addresses):
        doubt_the_address(record, address)
    _check_line_totals(record)


def doubt_the_address(record: PullRequest, address: str | None) -> None:
    """Mark the files as partial if the page's address is that of a narrowed view, such as `?w=1`."""
    if not record.files or not address:
        return
    number = record.number or r"\d++"
    for code, ending in _ADDRESSES.items():
        if re.search(rf"/pull/{number}(?!\d){ending}", address):
            _mark_narrowed(record, code)


def doubt_the_indentation(record: PullRequest) -> None:
    """Drop the patches, doubt the inline comments and warn, for a page whose code lost its indentation.

    Such patches would not apply, and neither would a comment's suggestion.
    """
    page = record.page
    page.warnings.append(PageWarning("inexact-diffs", UNINDENTED))
    if record.review_threads and {"reviewThreads", "reviewThreads.comments"}.isdisjoint(page.partial):
        page.partial.append("reviewThreads.comments")
    for file in record.files:
        if file.patch:
            file.patch = None


def narrowed_views(record: PullRequest) -> list[WarningCode]:
    """Return the codes of the record's warnings that report a narrowed view."""
    return [code for code in NARROWED_VIEWS if any(warning.code == code for warning in record.page.warnings)]


def _mark_narrowed(record: PullRequest, code: WarningCode) -> None:
    """Add a narrowed view's warning and partial fields to the record, unless it already has them."""
    if code in narrowed_views(record):
        return
    page = record.page
    page.warnings.append(PageWarning(code, NARROWED_VIEWS[code]))
    page.partial += [path for path in _INEXACT[code] if path not in page.partial + page.missing]
    if code == "hidden-whitespace":  # such hunks would not apply
        for file in record.files:
            file.patch = None


def _check_line_totals(record: PullRequest) -> None:
    """Mark the files as partial if their line counts do not add up to the header's.

    In a copy of the page, this may be the only remaining sign of a narrowed view.
    """
    page, stated = record.page, (record.additions, record.deletions)
    if None in stated or not {"files", "additions", "deletions"}.isdisjoint(page.partial):
        return
    added = sum(file.additions or 0 for file in record.files)
    removed = sum(file.deletions or 0 for file in record.files)
    if (added, removed) != stated:
        page.partial.append("files")
        message = f"the page counts +{stated[0]} −{stated[1]} lines, but its files have +{added} −{removed}"
        page.warnings.append(PageWarning("miscounted", message))
