"""The stages that turn a dump into records, run in order: read, classify, extract and audit. No I/O."""

from collections.abc import Iterator
from itertools import islice

import msgspec

from prscrape.audit import audit
from prscrape.audit.diff_view import doubt_the_indentation
from prscrape.classify import ClassifiedPage, classify
from prscrape.classify.glance import refuse_at_a_glance
from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.extract import extract
from prscrape.inputs.page import Unindented, open_page
from prscrape.model import PageWarning, PullRequest
from prscrape.readers import read
from prscrape.readers.lines import Explained
from prscrape.signed_addresses import unsigned_lines, unsigned_record


def parse_all(data: bytes | str) -> Iterator[PullRequest]:
    """Yield every pull request in a dump. If some rows of a list cannot be read, raise after the others."""
    pages = read_pages(data)
    for page in pages:
        yield from page.records
    refuse_unread_rows(pages)


def refuse_unread_rows(pages: "list[ReadPage]") -> None:
    """Raise `PrscrapeError` if a list has rows that gave no record."""
    for page in pages:
        if page.classified.tab == "list":
            from prscrape.extract.list_rows import unread_rows_error

            if error := unread_rows_error(page.classified, len(page.records)):
                raise error


def parse(data: bytes | str) -> PullRequest:
    """Return the one pull request in a dump. Raise `PrscrapeError` if there is none or several."""
    records = list(islice(parse_all(data), 2))
    if not records:
        raise NotAPullRequest("an empty list of pull requests")
    if len(records) > 1:
        raise PrscrapeError("holds several pull requests; use parse_all")
    return records[0]


def explain(data: bytes | str) -> list[Explained]:
    """Return every line of a dump with its class and the rule that decided it."""
    lines = [
        Explained(
            page.dump.file_lines.get(line.number, line.number),
            block.rule.kind,
            str(block.event_type or block.rule),
            line.text,
            page.text.vetoes.get(at),
        )
        for page in (each.classified for each in read_pages(data))
        for block in page.blocks
        for at, line in enumerate(block.lines, block.start)
        if line.role not in ("item", "thread")
    ]
    texts = unsigned_lines([line.text for line in lines])
    return [msgspec.structs.replace(line, text=text) for line, text in zip(lines, texts, strict=True)]


class ReadPage(msgspec.Struct, frozen=True):
    """A page's classified lines, and the records that were made of them."""

    classified: ClassifiedPage
    records: list[PullRequest]


def read_pages(data: bytes | str) -> list[ReadPage]:
    """Return every page in a dump, with its records.

    Raises `NotAPullRequest` if the dump has only other kinds of page, and `PrscrapeError` for bad input.
    """
    utf8, doubt = open_page(data)
    refuse_at_a_glance(utf8)
    results = [_with_records(classify(dump)) for dump in read(utf8)]
    pages = [result for result in results if isinstance(result, ReadPage)]
    refusals = [result for result in results if isinstance(result, PrscrapeError)]
    if not pages:
        raise refusals[0]
    for record in (record for page in pages for record in page.records):
        if doubt:
            record.page.warnings.append(PageWarning("encoding", doubt))
        if isinstance(data, Unindented):
            doubt_the_indentation(record)
    for record in pages[0].records:
        record.page.warnings += (
            PageWarning("skipped-part", f"a part of this input is {why}") for why in refusals
        )
    return pages


def _with_records(page: ClassifiedPage | NotAPullRequest) -> ReadPage | PrscrapeError:
    """Extract and audit a page's records. Return any error instead, since other pages may be readable."""
    if isinstance(page, NotAPullRequest):
        return page
    try:
        return ReadPage(page, [unsigned_record(audit(page, found)) for found in extract(page)])
    except PrscrapeError as refusal:
        return refusal
