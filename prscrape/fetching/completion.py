"""The completion of a fetched page with the fragments that a browser would load into it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import partial

from bs4 import BeautifulSoup

from prscrape.errors import NotAPullRequest, PrscrapeError
from prscrape.fetching.downloads import Download, Downloads, Result
from prscrape.fetching.loaders import LOADERS, Loader
from prscrape.fetching.markup import Placeholder, cut_at_placeholders, joined, page_soup, reply_soup
from prscrape.inputs import limit
from prscrape.inputs.client import FRAGMENT_HEADERS, resolve
from prscrape.inputs.dumps import InMemory
from prscrape.inputs.page import open_page

MOST_FAILURES_IN_A_ROW = 8  # after this many, a loader's other placeholders are not requested
_ITEM_KINDS = b"issuecomment|pullrequestreview|event|review-thread-or-comment-id|diff"
_ITEM_ID = re.compile(rb"""<[a-z][^<>]{0,2000}?\sid=["']((?:%s)-[0-9a-f]++)["']""" % _ITEM_KINDS)
_UNKNOWN_MARKUP = "the reply is of unknown markup"


class Completion:
    """A page whose placeholders are being replaced by the server's replies, once those are validated.

    `failures` has the reason for each placeholder that could not be filled completely.
    """

    def __init__(self, url: str, page: bytes, loaders: Collection[Loader], downloads: Downloads) -> None:
        self.failures: defaultdict[Loader, list[str]] = defaultdict(list)
        self._url, self._loaders, self._downloads = url, loaders, downloads
        self._pieces = cut_at_placeholders(page, page_soup(page), loaders)
        self._postponed = list(_placeholders(self._pieces))
        self._is_wanted: Callable[[Placeholder], bool] = lambda _: False
        self._size, self._is_full = len(page), False
        self._item_ids = set(_ITEM_ID.findall(page))
        self._failures_in_a_row: Counter[Loader] = Counter()

    @property
    def markup(self) -> bytes:
        """The page's HTML with all replies so far in place."""
        return joined(self._pieces)

    def load(self, is_wanted: Callable[[Placeholder], bool]) -> None:
        """Start the downloads for the wanted placeholders, including any that turn up in the replies."""
        self._is_wanted = is_wanted
        postponed, self._postponed = self._postponed, []
        for placeholder in sorted(postponed, key=lambda each: LOADERS.index(each.loader)):
            self._request(placeholder)

    def _request(self, placeholder: Placeholder) -> None:
        """Start the download for a placeholder, or set it aside if it is not wanted yet."""
        if not self._is_wanted(placeholder):
            self._postponed.append(placeholder)
            return
        try:
            url = resolve(self._url, placeholder.address)
            if placeholder.address in placeholder.earlier:
                raise PrscrapeError("the replies lead in a circle")
        except PrscrapeError as error:
            self.failures[placeholder.loader].append(str(error))
            return
        then = partial(self._receive, placeholder)
        check = partial(self._check_still_wanted, placeholder.loader)
        rank = 1 + LOADERS.index(placeholder.loader)  # after the tabs
        self._downloads.start(Download(url, then, FRAGMENT_HEADERS, rank, check))

    def _check_still_wanted(self, loader: Loader) -> None:
        """Raise `PrscrapeError` if the page is at its size limit or this loader keeps failing."""
        if self._is_full:
            raise PrscrapeError(f"the page would be {limit.TOO_LARGE}")
        if self._failures_in_a_row[loader] >= MOST_FAILURES_IN_A_ROW:
            raise PrscrapeError(f"not asked for, after {MOST_FAILURES_IN_A_ROW} failures in a row")

    def _receive(self, placeholder: Placeholder, result: Result) -> None:
        """Fill a placeholder with the result of its download, or note the failure."""
        try:
            if isinstance(result, PrscrapeError):
                raise result
            self._fill(placeholder, _text_of(result))
            self._failures_in_a_row[placeholder.loader] = 0
        except PrscrapeError as error:
            self.failures[placeholder.loader].append(str(error))
            self._failures_in_a_row[placeholder.loader] += 1

    def _fill(self, placeholder: Placeholder, reply: bytes) -> None:
        """Validate a reply, put it in place of its placeholder, and request the placeholders inside it."""
        loader = placeholder.loader
        size = self._size + len(reply) - len(joined(placeholder.pieces))
        if size > limit.MAX_BYTES:
            self._is_full = True
            raise PrscrapeError(f"the page would be {limit.TOO_LARGE}")
        soup = reply_soup(reply)
        if not soup.select_one(loader.reply_selector):
            raise PrscrapeError(_UNKNOWN_MARKUP)
        item_ids = set(_ITEM_ID.findall(reply))
        if loader.is_chained and not item_ids.isdisjoint(self._item_ids):
            raise PrscrapeError("the reply repeats what the page already has")

        pieces = cut_at_placeholders(reply, soup, self._loaders)
        placeholder.pieces = [loader.wrapper[0], *pieces, loader.wrapper[1]]
        self._size = size
        self._item_ids |= item_ids
        inner = list(_placeholders(pieces))
        following = [each for each in inner if each.loader is loader]
        if shortfall := _shortfall(placeholder, reply, soup, following):
            self.failures[loader].append(shortfall)
        for each in inner:
            each.earlier = placeholder.earlier | {placeholder.address}
            self._request(each)


def _placeholders(pieces: list[bytes | Placeholder]) -> Iterator[Placeholder]:
    return (piece for piece in pieces if isinstance(piece, Placeholder))


def _text_of(reply: InMemory) -> bytes:
    """Return a reply as UTF-8. Raise `PrscrapeError` if it is not markup or its encoding is in doubt."""
    try:
        utf8, doubt = open_page(reply.load())
    except NotAPullRequest as refusal:  # JSON, or a binary file
        raise PrscrapeError(_UNKNOWN_MARKUP) from refusal
    if doubt:
        raise PrscrapeError(doubt)
    return utf8


def _shortfall(
    placeholder: Placeholder, reply: bytes, soup: BeautifulSoup, following: list[Placeholder]
) -> str | None:
    """Return a message if a reply has fewer comments or items than were announced, or else None.

    If the reply ends in another "Load more" button with no count, the remainder is expected from that one.
    """
    ids = set(placeholder.comment_ids)
    if ids and (lacking := ids.difference(re.findall(r"\d++", reply.decode()))):
        return f"the reply has {len(ids) - len(lacking)} of its {len(ids)} comments"
    loader = placeholder.loader
    if not loader.counter:
        return None
    promised = placeholder.promised or loader.stated(soup)
    later = sum(each.promised for each in following)
    counts = [count + later for count in loader.counter(soup)]
    if promised <= later or promised in counts:
        return None
    found = max(count for count in counts if count < promised)
    if uncounted := next((each for each in following if not each.promised), None):
        uncounted.promised = promised - found
        return None
    return f"the reply accounts for {found} of {promised}"
