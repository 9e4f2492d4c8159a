"""The HTTP client.

urllib3 keeps the connections, and handles TLS, proxies, time-outs and decompression. This module adds the
limits that it lacks: on a response's size, on the time of a whole download, on where a redirect may lead, on
the number of requests, and a rate limit for each host. Retries and redirects count against the last two, so
they are made here as well.
"""

import time
from collections.abc import Callable
from string import punctuation
from threading import Lock
from typing import Self
from urllib.parse import quote, unquote, urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3 import BaseHTTPResponse, exceptions

from prscrape.errors import PrscrapeError
from prscrape.inputs.addresses import without_credentials
from prscrape.inputs.content_type import charset_of
from prscrape.inputs.deadline import Deadline, heed_deadlines
from prscrape.inputs.dumps import MAY_BE_PRIVATE, Failed, InMemory, cause
from prscrape.inputs.limit import check_size
from prscrape.inputs.rate_limits import RateLimits, requested_wait
from prscrape.model import Source
from prscrape.version import __version__

MOST_CONNECTIONS = 4
CONNECT_SECONDS = 10.0
SILENCE_SECONDS = 30.0
DOWNLOAD_SECONDS = 120.0
MAX_REDIRECTS = 10
RETRY_PAUSES = (0.5, 2.0)  # Seconds before each retry, unless the server names a time.
WHOLE_PAGE = (200, 203)  # The second is from a proxy that says it may have changed the page.
TEMPORARY_ERRORS = (500, 502, 503, 504)
PRIVATE = (401, 403)
CHUNK_BYTES = 64 * 1024
PAGE_HEADERS = {
    "User-Agent": f"prscrape/{__version__}",
    "Accept": "text/html, text/*;q=0.9, */*;q=0.1",
    "Accept-Encoding": "gzip",
}
FRAGMENT_HEADERS = {**PAGE_HEADERS, "Accept": "text/html", "X-Requested-With": "XMLHttpRequest"}
_DEFAULT_PORTS = {"http": 80, "https": 443}


class NotPublic(PrscrapeError):
    """The server answered as GitHub does for a page that is private or does not exist."""


class NotFound(NotPublic):
    """The server answered with status 404."""


class _TryAgain(PrscrapeError):
    """A temporary failure, which is worth a retry."""


class _RateLimited(_TryAgain):
    """The server asked the client to wait. The next request to that host does the waiting."""


class Client:
    """An HTTP client that holds the connections and rate limits of one run. Threads may share it."""

    def __init__(self) -> None:
        self.rate_limits = RateLimits()
        self._managers: dict[str | None, urllib3.PoolManager] = {}  # by proxy
        self._lock = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for manager in self._managers.values():
            manager.clear()

    def page(self, url: str) -> InMemory | Failed:
        """Download the page at a URL that the user named. Return `Failed`, with the reason, on an error."""
        source = Source(url=url)
        try:
            reply = self.get(url)
        except PrscrapeError as error:
            return Failed(source, with_advice(error))
        return InMemory(source, reply.data, reply.charset)

    def get(
        self, url: str, headers: dict[str, str] = PAGE_HEADERS, on_request: Callable[[], None] = lambda: None
    ) -> InMemory:
        """Download a URL, with retries, or raise `PrscrapeError`. The result has the URL after redirects.

        `on_request` is called before each request, also a retry or a redirect, and may raise to prevent it.
        """
        deadline = Deadline(DOWNLOAD_SECONDS, SILENCE_SECONDS)
        for pause in RETRY_PAUSES:
            try:
                return self._attempt(url, headers, on_request, deadline)
            except _RateLimited:
                continue
            except _TryAgain:
                time.sleep(pause)
                deadline.postpone(pause)
        return self._attempt(url, headers, on_request, deadline)

    def _attempt(
        self, url: str, headers: dict[str, str], on_request: Callable[[], None], deadline: Deadline
    ) -> InMemory:
        """Try the download once, following redirects."""
        try:
            for _ in range(MAX_REDIRECTS + 1):
                deadline.postpone(self.rate_limits.wait_for(_host(url)))
                on_request()
                with deadline.in_force(), self._request(url, headers, deadline) as response:
                    location = response.get_redirect_location()
                    if not location:
                        self._check_status(_host(url), response)
                        charset = charset_of(response.headers.get("Content-Type", ""))
                        return InMemory(Source(url=url), _download(response), charset)
                url = _redirect_target(url, location)
        except (exceptions.HTTPError, OSError, ValueError) as error:
            raise _as_prscrape_error(error, deadline) from error
        raise PrscrapeError(f"more than {MAX_REDIRECTS} redirects")

    def _request(self, url: str, headers: dict[str, str], deadline: Deadline) -> BaseHTTPResponse:
        """Send one GET request, and return the response with its body still unread."""
        timeout = urllib3.Timeout(connect=min(CONNECT_SECONDS, deadline.longest_wait()), read=SILENCE_SECONDS)
        return self._manager_for(url).request(
            "GET", url, headers=headers, timeout=timeout, retries=False, redirect=False, preload_content=False
        )

    def _manager_for(self, url: str) -> urllib3.PoolManager:
        """Return a URL's pool manager, obeying `https_proxy`, `http_proxy`, `all_proxy` and `no_proxy`."""
        target, proxies = urlsplit(url), getproxies()
        proxy = proxies.get(target.scheme) or proxies.get("all")
        if proxy and proxy_bypass(target.netloc):
            proxy = None
        with self._lock:
            if proxy not in self._managers:
                self._managers[proxy] = heed_deadlines(_new_manager(proxy))
            return self._managers[proxy]

    def _check_status(self, host: str, response: BaseHTTPResponse) -> None:
        """Raise the error that fits a status other than success, and record any rate limit."""
        if response.status in WHOLE_PAGE:
            self.rate_limits.note_success(host)
            return
        status = f"HTTP {response.status} {response.reason or ''}".rstrip()
        if wait := requested_wait(response.status, response.headers):
            reason = f"{status}; {wait.reason}"
            self.rate_limits.impose(host, wait.seconds, reason)
            raise _RateLimited(reason)
        if response.status in TEMPORARY_ERRORS:
            raise _TryAgain(status)
        if response.status == 404:
            raise NotFound(status)
        if response.status in PRIVATE:
            raise NotPublic(status)
        raise PrscrapeError(status)


def with_advice(error: PrscrapeError) -> str:
    """Return the error's message, with advice on saving the page if it may be private."""
    return f"{error}. {MAY_BE_PRIVATE}" if isinstance(error, NotPublic) else str(error)


def resolve(base: str, reference: str) -> str:
    """Return the absolute URL of a link or redirect. Raise `PrscrapeError` if it leads to another site.

    Going from `http` to `https` on the default ports counts as staying on the site.
    """
    try:
        url = without_credentials(urljoin(base, reference))
        here, there = _origin(base), _origin(url)
    except ValueError as error:
        raise PrscrapeError(f"its address is malformed: {reference}") from error
    _, host, _ = here
    if there != here and (here, there) != (("http", host, 80), ("https", host, 443)):
        raise PrscrapeError(f"it leads to another site, which prscrape asks only if you name it: {url}")
    return url


def _origin(url: str) -> tuple[str | None, str | None, int | None]:
    """Return a URL's scheme, host and port.

    This uses the parser that opens the connection, since another might find a different host in an odd URL.
    """
    parts = urllib3.util.parse_url(url)
    return parts.scheme, parts.host, parts.port or _DEFAULT_PORTS.get(parts.scheme or "")


def _host(url: str) -> str:
    return urllib3.util.parse_url(url).netloc or ""


def _redirect_target(url: str, location: str) -> str:
    """Return the URL that a `Location` header leads to. Raise `NotPublic` if it is the sign-in page."""
    # Headers are read as Latin-1, so this gives back the bytes that were sent, which are mostly UTF-8.
    target = resolve(url, quote(location.encode("latin-1"), safe=punctuation))
    if urlsplit(target).path == "/login":
        raise NotPublic("the server asks to sign in")
    return target


def _new_manager(proxy: str | None) -> urllib3.PoolManager:
    """Create a pool manager that connects directly or through the given proxy."""
    if not proxy:
        return urllib3.PoolManager(maxsize=MOST_CONNECTIONS)
    address = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
    login = urllib3.make_headers(proxy_basic_auth=unquote(address.auth)) if address.auth else None
    return urllib3.ProxyManager(address.url, proxy_headers=login, maxsize=MOST_CONNECTIONS)


def _download(response: BaseHTTPResponse) -> bytes:
    """Read and decompress a response's body. Raise `PrscrapeError` if it is over the size limit."""
    if (declared := response.headers.get("Content-Length", "")).isdecimal():
        check_size(int(declared))
    body = bytearray()
    while chunk := response.read1(CHUNK_BYTES, decode_content=True):
        body += chunk
        check_size(len(body))
    return bytes(body)


def _as_prscrape_error(error: Exception, deadline: Deadline) -> PrscrapeError:
    """Convert a network error to a `PrscrapeError` with a plain message."""
    match error:
        case exceptions.ProxyError():
            return PrscrapeError(f"could not connect through the proxy: {_root_cause(error)}")
        case exceptions.NewConnectionError():
            return _TryAgain(f"could not connect: {_root_cause(error)}")
        case exceptions.TimeoutError() | TimeoutError() if deadline.has_passed:
            return PrscrapeError(f"timed out: the page was not complete after {DOWNLOAD_SECONDS:.0f} s")
        case exceptions.TimeoutError() | TimeoutError():
            return PrscrapeError("timed out waiting for the server")
        case exceptions.ProtocolError():
            return _TryAgain("the connection broke before the page was complete")
    return PrscrapeError(f"could not be fetched: {_root_cause(error)}")


def _root_cause(error: Exception) -> str:
    """Return the message of the first error in a chain of exceptions."""
    while isinstance(error.__cause__, Exception):
        error = error.__cause__
    return cause(error)
