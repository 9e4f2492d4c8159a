"""Stage 4: classed lines become a record. Each extractor reads the blocks of its own rules."""

from collections.abc import Iterator

from prscrape.classify import ClassifiedPage
from prscrape.extract.checks import extract_checks
from prscrape.extract.commits import extract_commits
from prscrape.extract.draft import Draft
from prscrape.extract.events import extract_events
from prscrape.extract.files import extract_files
from prscrape.extract.gaps import state_gaps
from prscrape.extract.header import extract_header
from prscrape.extract.identity import extract_identity
from prscrape.extract.outcome import deduce_outcome
from prscrape.extract.remarks import extract_remarks
from prscrape.extract.repository import extract_repository
from prscrape.extract.sidebar import extract_sidebar
from prscrape.extract.verdicts import latest_opinionated_reviews, latest_reviews
from prscrape.model import PullRequest


def _order_timeline(draft: Draft) -> None:
    draft.record.timeline = [event for _, event in sorted(draft.timeline, key=lambda item: item[0])]


def _sum_up_reviews(draft: Draft) -> None:
    record = draft.record
    record.latest_reviews = latest_reviews(record.reviews, record.author)
    record.latest_opinionated_reviews = latest_opinionated_reviews(record.reviews)


# In order: each may use what those above it found.
_EXTRACTORS = (
    extract_repository,
    extract_identity,
    extract_header,
    extract_files,
    extract_remarks,
    extract_sidebar,
    extract_events,
    extract_commits,
    extract_checks,
    _order_timeline,
    _sum_up_reviews,
    deduce_outcome,
    state_gaps,
)


def extract(page: ClassifiedPage) -> Iterator[PullRequest]:
    """The page's record, or one for each row of a list."""
    draft = Draft(page)
    if page.tab == "list":
        from prscrape.extract.listing import extract_rows

        yield from extract_rows(draft)
        return
    for extractor in _EXTRACTORS:
        extractor(draft)
    yield draft.record
