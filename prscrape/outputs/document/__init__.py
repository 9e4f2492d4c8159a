"""Build the text that `clean` prints: a page as a readable document, without its chrome."""

from prscrape.classify import ClassifiedPage
from prscrape.model import PullRequest
from prscrape.outputs.document.items import paragraphs
from prscrape.outputs.document.summary import checks, commit, heading, row, sidebar


def as_document(page: ClassifiedPage, records: list[PullRequest], *, no_bots: bool = False) -> str:
    """Return a page as plain text: its header, its items in page order, its checks and its sidebar."""
    if page.tab == "list":
        parts = [row(record) for record in records]
    else:
        [record] = records
        if page.tab == "commits":
            items = [*map(commit, record.commits), *record.unattributed]
        else:
            items = list(paragraphs(page, record, no_bots=no_bots))
        parts = [heading(page, record), *items, checks(page, record), sidebar(record)]
    return "\n".join(f"{part}\n" for part in parts if part)
