"""Fetch the one page at a URL that the user named."""

import re
import time
from email.utils import mktime_tz, parsedate_tz
from string import punctuation
from urllib.parse import quote, unquote, urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3 import BaseHTTPResponse, exceptions

from prscrape.errors import PrscrapeError
from prscrape.inputs.deadline import Deadline
from prscrape.inputs.decoding import charset_of, to_utf8
from prscrape.inputs.dumps import MAY_BE_PRIVATE, Failed, InMemory, cause
from prscrape.inputs.limit import check_size
from prscrape.model import Source
from prscrape.version import __version__

CONNECT_SECONDS = 10.0
SILENCE_SECONDS = 30.0
DOWNLOAD_SECONDS = 120.0
MAX_REDIRECTS = 10
PAUSES = (0.5, 2.0)  # Before each retry, unless the server names a time.
MAX_RETRY_AFTER = 60.0
WHOLE_PAGE = (200, 203)  # The second is from a proxy that says it may have changed the page.
PASSING_TROUBLE = (429, 500, 502, 503, 504)
PRIVATE_OR_GONE = (401, 403, 404)
CHUNK_BYTES = 64 * 1024
HEADERS = {
    "User-Agent": f"prscrape/{__version__}",
    "Accept": "text/html, text/*;q=0.9, */*;q=0.1",
    "Accept-Encoding": "gzip",
}


class _TryAgain(PrscrapeError):
    """A failure that may pass; `after` is how many seconds the server asked for."""

    def __init__(self, reason: str, after: float | None = None) -> None:
        super().__init__(reason)
        self.after = after


def fetch(url: str) -> InMemory | Failed:
    source = Source(url=_without_credentials(to_utf8(url).decode()))
    try:
        return InMemory(source, *_get_with_retries(source.url or url))
    except PrscrapeError as error:
        return Failed(source, str(error))


def _without_credentials(url: str) -> str:
    """They are never sent, and must not end up in records and logs."""
    return re.sub(r"\A(\w++://)[^/?#]*@", r"\1", url)


def _get_with_retries(url: str) -> tuple[bytes, str | None]:
    deadline = Deadline(DOWNLOAD_SECONDS, SILENCE_SECONDS)
    for pause in PAUSES:
        try:
            return _get(url, deadline)
        except _TryAgain as trouble:
            seconds = pause if trouble.after is None else trouble.after
            if seconds > MAX_RETRY_AFTER:
                raise
            time.sleep(seconds)
            deadline.postpone(seconds)
    return _get(url, deadline)


def _get(url: str, deadline: Deadline) -> tuple[bytes, str | None]:
    """The body and its charset, with the library's errors put into words."""
    try:
        return _follow_redirects(url, deadline)
    except exceptions.ProxyError as error:
        raise PrscrapeError(f"could not connect through the proxy: {_root_cause(error)}") from error
    except exceptions.NewConnectionError as error:
        raise _TryAgain(f"could not connect: {_root_cause(error)}") from error
    except (exceptions.TimeoutError, TimeoutError) as error:
        if deadline.has_passed:
            raise PrscrapeError(
                f"timed out: the page was not complete after {DOWNLOAD_SECONDS:.0f} s"
            ) from error
        raise PrscrapeError("timed out waiting for the server") from error
    except exceptions.ProtocolError as error:
        raise _TryAgain("the connection broke before the page was complete") from error
    except (exceptions.HTTPError, OSError, ValueError) as error:
        raise PrscrapeError(f"could not be fetched: {_root_cause(error)}") from error


def _root_cause(error: Exception) -> str:
    while isinstance(error.__cause__, Exception):
        error = error.__cause__
    return cause(error)


def _follow_redirects(url: str, deadline: Deadline) -> tuple[bytes, str | None]:
    # urllib3 could follow them, but it would read their bodies without limit and keep the first hop's proxy.
    for _ in range(MAX_REDIRECTS + 1):
        timeout = urllib3.Timeout(connect=min(CONNECT_SECONDS, deadline.longest_wait()), read=SILENCE_SECONDS)
        client = _client_for(url)
        deadline.impose_on(client.connection_from_url(url))
        with (
            client,
            client.request(
                "GET",
                url,
                headers=HEADERS,
                timeout=timeout,
                retries=False,
                redirect=False,
                preload_content=False,
            ) as response,
        ):
            location = response.get_redirect_location()
            if not location:
                _check_status(response)
                return _download(response), charset_of(response.headers.get("Content-Type", ""))
        # Headers are read as Latin-1, so this gives back the bytes that were sent, which are mostly UTF-8.
        url = urljoin(url, quote(location.encode("latin-1"), safe=punctuation))
        if urlsplit(url).path == "/login":
            raise PrscrapeError(f"the server asks to sign in. {MAY_BE_PRIVATE}")
    raise PrscrapeError(f"more than {MAX_REDIRECTS} redirects")


def _client_for(url: str) -> urllib3.PoolManager:
    """A client that heeds `https_proxy`, `http_proxy`, `all_proxy` and `no_proxy`."""
    target = urlsplit(url)
    proxies = getproxies()
    proxy = proxies.get(target.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(target.netloc):
        return urllib3.PoolManager()
    address = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
    login = urllib3.make_headers(proxy_basic_auth=unquote(address.auth)) if address.auth else None
    return urllib3.ProxyManager(address.url, proxy_headers=login)


def _check_status(response: BaseHTTPResponse) -> None:
    if response.status in WHOLE_PAGE:
        return
    status = f"HTTP {response.status} {response.reason or ''}".rstrip()
    asked = response.headers.get("Retry-After", "").strip()
    seconds = _seconds_to_wait(asked)
    # GitHub also answers a rate limit with 403 and a time to wait.
    if seconds is not None and response.status in (*PASSING_TROUBLE, 403):
        wait = f"{asked} s" if asked.isdecimal() else f"until {asked}"
        raise _TryAgain(f"{status}; the server asks to wait {wait}", seconds)
    if response.status in PASSING_TROUBLE:
        raise _TryAgain(status)
    raise PrscrapeError(f"{status}. {MAY_BE_PRIVATE}" if response.status in PRIVATE_OR_GONE else status)


def _seconds_to_wait(retry_after: str) -> float | None:
    """The header has seconds or a date. urllib3's own reading of it stops at six hours."""
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        date = parsedate_tz(retry_after)
        return date and max(mktime_tz(date) - time.time(), 0)
    except (ValueError, OverflowError):
        return None


def _download(response: BaseHTTPResponse) -> bytes:
    if (declared := response.headers.get("Content-Length", "")).isdecimal():
        check_size(int(declared))
    body = bytearray()
    while chunk := response.read1(CHUNK_BYTES, decode_content=True):
        body += chunk
        check_size(len(body))
    return bytes(body)
