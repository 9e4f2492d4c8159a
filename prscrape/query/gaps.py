"""Whether a page showed a field in full."""

from prscrape.model import Page
from prscrape.query.paths import within


def is_whole(page: Page, path: str) -> bool:
    return not gaps_at(page, path)


def gaps_at(page: Page, path: str) -> list[str]:
    """Why a field cannot be trusted, in words: it, or one above or below it, is missing or partial."""
    return [
        f"{gap} is {fault}"
        for fault, gaps in (("not shown", page.missing), ("shown only in part", page.partial))
        for gap in gaps
        if within(gap, path) or within(path, gap)
    ]
