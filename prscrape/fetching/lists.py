"""The pagination of a list of pull requests."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from prscrape.fetching.markup import is_github_markup, page_soup
from prscrape.inputs.client import resolve

_NEXT_LINK = "a:is([rel~=next], .next_page)[href]:not([href^='#'], [aria-disabled=true])"
_EMBEDDED_DATA = 'script[data-target="react-app.embeddedData"]'


def next_page(url: str, page: bytes) -> str | None:
    """Return the URL of a list's next page, or None. Raise `PrscrapeError` if it is on another site."""
    soup = page_soup(page)
    if link := next(filter(is_github_markup, soup.select(_NEXT_LINK)), None):
        return resolve(url, str(link["href"]))
    # The React list may draw its buttons by script, from these two numbers.
    data = "".join(script.string or "" for script in soup.select(_EMBEDDED_DATA))
    numbers = {key: int(value) for key, value in re.findall(r'"(currentPage|totalPages)": ?(\d{1,9})', data)}
    if not 0 < numbers.get("currentPage", 0) < numbers.get("totalPages", 0):
        return None
    parts = urlsplit(url)
    query = [(key, value) for key, value in parse_qsl(parts.query, keep_blank_values=True) if key != "page"]
    next_query = urlencode([("page", numbers["currentPage"] + 1), *query])
    return parts._replace(query=next_query, fragment="").geturl()
