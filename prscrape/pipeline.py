"""The library's functions: one page through the stages, with no I/O."""

from collections.abc import Iterator
from itertools import islice

from prscrape.audit import audit
from prscrape.classify import ClassifiedPage, classify
from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.extract import extract
from prscrape.inputs.page import open_page
from prscrape.model import PageWarning, PullRequest
from prscrape.outputs.clean_text import clean_text
from prscrape.readers import read
from prscrape.readers.lines import Explained


def parse_all(data: bytes | str) -> Iterator[PullRequest]:
    """Every pull request in a dump: one for a page, a row each for a list, several for joined dumps.

    Raises `NotAPullRequest` if it is some other page, and `PrscrapeError` if it cannot be read.
    """
    for page in _pages(data):
        yield from (audit(page, found) for found in extract(page))


def parse(data: bytes | str) -> PullRequest:
    """The one pull request in a dump. Raises like `parse_all`, and also if there is none or several."""
    records = list(islice(parse_all(data), 2))
    if not records:
        raise NotAPullRequest("an empty list of pull requests")
    if len(records) > 1:
        raise PrscrapeError("holds several pull requests; use parse_all")
    return records[0]


def clean(data: bytes | str) -> str:
    """The dump's text without GitHub's menus, buttons and prompts."""
    return "".join(map(clean_text, _pages(data)))


def explain(data: bytes | str) -> list[Explained]:
    """Every line with its class, and the rule that decided."""
    return [
        Explained(
            line.number,
            block.rule.kind,
            str(block.event_type or block.rule),
            line.text,
            page.text.vetoes.get(at),
        )
        for page in _pages(data)
        for block in page.blocks
        for at, line in enumerate(block.lines, block.start)
        if line.role not in ("item", "thread")
    ]


def _pages(data: bytes | str) -> list[ClassifiedPage]:
    utf8, doubt = open_page(data)
    results = [result for dump in read(utf8) for result in classify(dump)]
    pages = [result for result in results if isinstance(result, ClassifiedPage)]
    refusals = [result for result in results if isinstance(result, NotAPullRequest)]
    if not pages:
        raise refusals[0]
    if doubt:
        for page in pages:
            page.dump.warnings.append(PageWarning("encoding", doubt))
    for refusal in refusals:
        pages[0].dump.warnings.append(PageWarning("skipped-part", f"a part of this input is {refusal}"))
    return pages
