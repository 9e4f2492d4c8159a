"""The functions that `prscrape` exports. The commands call them too.

Every function imports its modules when it is called, so that a short program loads only what it uses.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeAlias

from prscrape import pipeline
from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.inputs.arguments import page_of
from prscrape.model import PullRequest
from prscrape.signed_addresses import unsigned

if TYPE_CHECKING:
    from bs4 import Tag
    from lxml.etree import _Element, _ElementTree

    from prscrape.query.check_verdict import CheckRows
    from prscrape.query.gate import GateRow, GateState
    from prscrape.query.threads import Feedback, Party

Data: TypeAlias = "bytes | str | os.PathLike[str] | Tag | _Element | _ElementTree[_Element]"


def parse_all(data: Data) -> Iterator[PullRequest]:
    """Yield every pull request in a dump: one for a page, one for each row of a list or each joined dump.

    Raises `NotAPullRequest` if the dump is some other page, and `PrscrapeError` if it cannot be read. If only
    some rows of a list cannot be read, the other rows are yielded before the error is raised.
    """
    with _add_path_to_errors(data) as path:
        for record in pipeline.parse_all(page_of(data)):
            record.page.source.path = path
            yield record


def parse(data: Data) -> PullRequest:
    """Return the one pull request in a dump. Raises like `parse_all`, and if there is none or several."""
    with _add_path_to_errors(data) as path:
        record = pipeline.parse(page_of(data))
    record.page.source.path = path
    return record


def clean(data: Data, *, no_bots: bool = False, mask_emails: bool = False, only_prs: bool = False) -> str:
    """Return the dump's text without GitHub's menus, buttons and prompts. Raises like `parse_all`.

    `no_bots` leaves out bots' comments and reviews, and threads in which only bots speak. `mask_emails` puts
    `[email]` for each e-mail address. With `only_prs`, some other page gives `""` and no `NotAPullRequest`.
    """
    from prscrape.outputs.document import as_document, emails

    try:
        with _add_path_to_errors(data):
            pages = pipeline.read_pages(page_of(data))
    except NotAPullRequest:
        if only_prs:
            return ""
        raise
    pipeline.refuse_unread_rows(pages)
    text = unsigned("\n".join(as_document(page.classified, page.records, no_bots=no_bots) for page in pages))
    return emails.without_emails(text) if mask_emails else text


def fetch(url: str, *, fields: Iterable[str] | None = None, one_page: bool = False) -> PullRequest:
    """Fetch the whole pull request at a URL or `OWNER/REPO#N`. `page.partial` lists what failed to load.

    With `fields`, such as `["title", "labels.name"]`, only what they need is fetched. `one_page` fetches the
    named page alone. Raises `PrscrapeError` if the first page cannot be fetched, or is no pull request.
    """
    from prscrape.fetching.records import fetch_one

    return fetch_one(url, None if fields is None else _strings(fields), one_page=one_page)


def merge(records: Iterable[PullRequest]) -> PullRequest:
    """Merge the records of several dumps of a pull request, given oldest first, into one record.

    Raises `PrscrapeError` if there is none, or if they are not known to be of the same pull request.
    """
    from prscrape.query.merge import merge_one

    return merge_one(records)


def gate(
    record: PullRequest,
    *,
    state: GateState | None = None,
    approvals: int | None = None,
    at_head: bool = False,
    resolved: bool = False,
    checks: bool = False,
    required: bool = False,
    no_statuses: bool = False,
    labels: Iterable[str] = (),
    no_labels: Iterable[str] = (),
    signed_off: bool = False,
) -> list[GateRow]:
    """Judge the conditions and return a row for each. The gate is passed if every `result` is `"pass"`.

    With no condition, the defaults are `state="open", approvals=1, resolved=True, checks=True`.
    """
    from prscrape.query.gate import Conditions, judge

    conditions = Conditions(
        state, approvals, at_head, resolved, checks, required, no_statuses, _strings(labels),
        _strings(no_labels), signed_off,
    )  # fmt: skip
    return list(judge(record, conditions))


def threads(
    record: PullRequest,
    *,
    awaiting: Party | None = None,
    all: bool = False,
    no_outdated: bool = False,
    no_bots: bool = False,
    author: str | None = None,
    paths: Iterable[str] = (),
) -> Feedback:
    """Return a list of the review threads that are not known to be resolved.

    The list's `remarks` are what reviewers wrote outside threads, and its `doubts` say why there may be more.
    """
    from prscrape.query.threads import ThreadFilters, feedback

    if awaiting not in (None, "author", "reviewer"):
        raise ValueError(f"awaiting is 'author' or 'reviewer', not {awaiting!r}")
    filters = ThreadFilters(all, no_outdated, no_bots, author, _strings(paths), awaiting)
    if "" in (author, *filters.paths):  # it would match no thread, as if none were open
        raise ValueError("author and paths cannot be empty")
    return feedback(record, filters)


def checks(record: PullRequest, *, required: bool = False, no_statuses: bool = False) -> CheckRows:
    """Return a list of the checks. Its `result` is the verdict, and `doubts` explains an `"unknown"`."""
    from prscrape.query.check_verdict import judge_checks

    return judge_checks(record, required=required, no_statuses=no_statuses)


def diff(record: PullRequest, *, exclude: Iterable[str] = (), partial: bool = False) -> str:
    """Return the change as a patch for `git apply`, without the files that match a glob in `exclude`.

    Raises `PrscrapeError` unless that is the whole, exact change. With `partial`, it returns what there is.
    """
    from prscrape.outputs.changes import as_patch
    from prscrape.query.changes import select_changes

    changes = select_changes(record, "patch", _strings(exclude))
    if not changes.is_exact and not partial:
        of_files = (f"{', '.join(paths)}: {reason}" for reason, paths in changes.lacking.items())
        raise PrscrapeError("; ".join([*changes.doubts, *of_files]))
    return as_patch(changes.files)


def markdown(record: PullRequest) -> str:
    """Return the whole pull request as a Markdown transcript."""
    from prscrape.outputs.markdown.transcript import as_transcript

    return as_transcript(record)


def digest(record: PullRequest, feedback: Feedback | None = None) -> str:
    """Return the open feedback as Markdown to act on. To filter it, pass the result of `threads`."""
    from prscrape.outputs.feedback.digest import as_digest

    return as_digest(record, threads(record) if feedback is None else feedback)


def _strings(given: Iterable[str]) -> tuple[str, ...]:
    """Return the strings as a tuple. A lone string is one item: `no_labels="wip"` is not three labels."""
    return (given,) if isinstance(given, str) else tuple(given)


@contextmanager
def _add_path_to_errors(data: Data) -> Iterator[str | None]:
    """Provide the path of `data`, or None if it is no path, and add it to any error from the block."""
    path = os.fspath(data) if isinstance(data, os.PathLike) else None
    try:
        yield path
    except PrscrapeError as error:
        error.path = path
        raise
