"""The functions that `prscrape` exports. The commands call them too."""

from prscrape.errors import NotAPullRequest
from prscrape.inputs.signed_addresses import unsigned
from prscrape.pipeline import parse, parse_all, read_pages

__all__ = ["clean", "parse", "parse_all"]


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
