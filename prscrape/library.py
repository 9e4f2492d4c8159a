"""The functions that `prscrape` exports. The commands call them too."""

from collections.abc import Iterable

from prscrape.errors import NotAPullRequest
from prscrape.inputs.signed_addresses import unsigned
from prscrape.model import PullRequest
from prscrape.pipeline import parse, parse_all, read_pages

__all__ = ["clean", "fetch", "parse", "parse_all"]


def clean(
    data: bytes | str, *, no_bots: bool = False, mask_emails: bool = False, only_prs: bool = False
) -> str:
    """The dump's text without GitHub's menus, buttons and prompts. Raises like `parse_all`.

    `no_bots` leaves out bots' comments and reviews, and threads in which only bots speak. `mask_emails` puts
    `[email]` for each e-mail address. With `only_prs`, some other page gives `""` and no `NotAPullRequest`.
    """
    from prscrape.outputs.document import as_document, emails

    try:
        pages = read_pages(data)
    except NotAPullRequest:
        if only_prs:
            return ""
        raise
    text = unsigned("\n".join(as_document(page.classified, page.records, no_bots=no_bots) for page in pages))
    return emails.without_emails(text) if mask_emails else text


def fetch(url: str, *, fields: Iterable[str] | None = None, one_page: bool = False) -> PullRequest:
    """The whole pull request at a URL or `OWNER/REPO#N`. What could not be loaded is in `page.partial`.

    With `fields`, such as `["title", "labels.name"]`, only what they need is fetched. `one_page` fetches the
    named page alone. Raises `PrscrapeError` if the first page cannot be fetched, or is no pull request.
    """
    from prscrape.fetching.records import fetch_one

    return fetch_one(url, fields, one_page=one_page)
