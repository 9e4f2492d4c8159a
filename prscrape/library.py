"""The functions that `prscrape` exports. The commands call them too."""

from prscrape.pipeline import parse, parse_all, read_pages

__all__ = ["clean", "parse", "parse_all"]


def clean(data: bytes | str) -> str:
    """The dump's text without GitHub's menus, buttons and prompts."""
    from prscrape.outputs.document import as_document

    return "\n".join(as_document(page.classified, page.records) for page in read_pages(data))
