"""Stage 5: holds the record against its page, and says in `page` what is missing, short or in doubt."""

from msgspec.structs import replace

from prscrape.audit.gaps import hidden_items, timeline_gaps
from prscrape.audit.markup import unknown_markup
from prscrape.audit.missing import missing_paths, what_follows
from prscrape.classify import ClassifiedPage
from prscrape.extract import Extraction
from prscrape.extract.notes import Path, joined
from prscrape.model import Page, PullRequest

_CHECKS = (timeline_gaps, unknown_markup)


def audit(page: ClassifiedPage, found: Extraction) -> PullRequest:
    record = found.record
    notes = joined([found.notes, *(check(page, found) for check in _CHECKS if page.tab != "list")])
    notes = joined([notes, what_follows(record, notes)])
    missing = list(missing_paths(record, page.tab, notes))
    return replace(
        record,
        page=Page(
            format=page.dump.format,
            tab=page.tab,
            missing=missing,
            partial=_shortest(notes.partial, missing),
            hidden_items=hidden_items(page),
            warnings=page.dump.warnings + notes.warnings,
        ),
    )


def _shortest(partial: list[Path], missing: list[str]) -> list[str]:
    """What is not there at all is missing, not partial. A path says nothing if the one above it is named."""
    return [
        path
        for path in dict.fromkeys(partial)
        if path not in missing and path.rpartition(".")[0] not in partial
    ]
