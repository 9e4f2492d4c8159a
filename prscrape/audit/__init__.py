"""Stage 5: check the record, remove values that cannot be right, and list what is missing or partial.

The audit never repairs a value. It sets it to null, adds it to `page.partial`, moves its text to
`unattributed`, or warns.
"""

from collections.abc import Iterator

from prscrape.audit.counters import contradictions
from prscrape.audit.diff_view import doubt_the_view
from prscrape.audit.ends import doubt_cut_end, doubt_joined_start
from prscrape.audit.gaps import hidden_items, timeline_gaps
from prscrape.audit.leftovers import cut_off_leftovers
from prscrape.audit.markup import unknown_markup
from prscrape.audit.missing import missing_and_partial
from prscrape.audit.shapes import remove_invalid_names
from prscrape.audit.text_gaps import text_gaps
from prscrape.classify import ClassifiedPage
from prscrape.errors import NotAPullRequest
from prscrape.extract import Extraction
from prscrape.extract.notes import Notes, joined
from prscrape.model import Page, PullRequest


def audit(page: ClassifiedPage, found: Extraction) -> PullRequest:
    """Check an extracted record, fill in its `page` and return it. The record is changed in place.

    Raises `NotAPullRequest` if the record has no fact at all.
    """
    record = found.record
    notes = joined([found.notes, *_run_checks(page, found)])
    if not _has_a_fact(record):
        raise NotAPullRequest("only the menus and notices of one")
    has_all_check_runs = "statusCheckRollup" in notes.shown and "statusCheckRollup" not in notes.partial
    if page.tab == "checks":  # which lists check runs, but no commit statuses
        notes.shown.append("statusCheckRollup")
        notes.doubt("statusCheckRollup")
    missing, partial = missing_and_partial(record, notes)
    record.page = Page(
        format=page.dump.format,
        tab=page.tab,
        missing=missing,
        partial=partial,
        hidden_items=hidden_items(page),
        warnings=page.dump.warnings + notes.warnings,
        checks_commit=found.checks_commit,
        has_all_check_runs=has_all_check_runs,
    )
    doubt_the_view(page, record)
    return record


def _run_checks(page: ClassifiedPage, found: Extraction) -> Iterator[Notes]:
    """Run the checks that apply to this format and tab, and yield their notes.

    HTML needs fewer checks: each name and text is an element of its own, so none can run into its neighbour.
    """
    is_html = page.dump.format == "html"
    if not is_html:
        yield cut_off_leftovers(page, found.record)
        yield remove_invalid_names(page, found.record)
    if page.tab != "list":
        yield timeline_gaps(page, found)
        yield contradictions(page, found)
        yield unknown_markup(page, found) if is_html else text_gaps(page, found)
    if not is_html:
        yield doubt_cut_end(page, found)
        yield doubt_joined_start(page, found.record)


def _has_a_fact(record: PullRequest) -> bool:
    return any((
        record.number, record.title, record.state, record.author, record.body, record.base_ref_name,
        record.labels,
        record.timeline, record.review_threads, record.commits, record.files, record.status_check_rollup,
        record.checks_state, record.review_decision, record.mergeable, record.assignees,
        record.review_requests,
    ))  # fmt: skip
