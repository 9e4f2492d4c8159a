import base64
import gzip
import itertools
import socket
import threading
import time

import pytest

import prscrape
from prscrape.errors import PrscrapeError
from prscrape.inputs import client as fetching
from prscrape.inputs.addresses import is_url, pull_address, url_of
from prscrape.inputs.client import Client, resolve
from prscrape.inputs.dumps import InMemory
from prscrape.inputs.page import open_page
from prscrape.inputs.sources import find_pages, load_one
from prscrape.model import Source


@pytest.fixture(autouse=True)
def pauses(monkeypatch, server):
    """The waits between attempts, which are noted and not waited for."""
    seconds = []
    monkeypatch.setattr(fetching.time, "sleep", seconds.append)
    return seconds


@pytest.fixture
def idle_socket():
    with socket.socket() as idle:
        idle.bind(("127.0.0.1", 0))
        yield idle


def fetch(url):
    with Client() as client:
        return client.page(url_of(url))


def address(idle):
    return f"http://127.0.0.1:{idle.getsockname()[1]}"


def test_one_request_with_an_honest_user_agent(server):
    url = server.reply("/pull/1", b'<img src="/logo.png">')
    assert fetch(url) == InMemory(Source(url=url), b'<img src="/logo.png">')
    assert [request.headers["User-Agent"] for request in server.requests] == [
        f"prscrape/{prscrape.__version__}"
    ]


def test_gzip_and_the_charset_of_the_response(server):
    headers = {"Content-Encoding": "gzip", "Content-Type": "text/html; charset=koi8-r"}
    url = server.reply("/", gzip.compress("Исправить".encode("koi8-r")), headers=headers)
    assert open_page(load_one(url)).utf8.decode() == "Исправить"


def test_a_password_in_the_url_is_neither_sent_nor_recorded(server):
    url = server.reply("/", b"page")
    assert fetch(url.replace("://", "://me:secret@")).source.url == url
    assert "Authorization" not in server.requests[0].headers


def test_a_redirect_is_followed_and_its_body_is_not_read(server):
    server.reply("/new/1", b"page")
    url = server.reply("/old/1", itertools.repeat(b"x" * 1000), 301, {"Location": "../new/1"})
    assert fetch(url).data == b"page"


def test_a_redirect_loop(server):
    assert fetch(server.reply("/", status=302, headers={"Location": "/"})).reason == "more than 10 redirects"


def test_a_redirect_to_a_file_is_refused(server, tmp_path):
    (tmp_path / "page").write_text("page")
    url = server.reply("/", status=302, headers={"Location": (tmp_path / "page").as_uri()})
    assert fetch(url).reason.startswith("it leads to another site")


def test_a_redirect_to_another_server_is_not_followed(server, other_server):
    target = other_server.reply("/", b"page")
    assert fetch(server.reply("/", status=302, headers={"Location": target})).reason.endswith(target)
    assert other_server.requests == []


@pytest.mark.parametrize(
    "reference",
    [
        "//other.example/x",
        "http://git.example/x",
        "https://git.example:8443/x",
        "https://git.example@other.example/x",
        "https://git.example.other.example/x",
        "https://[/x",
        "javascript:x",
    ],
)
def test_references_that_leave_the_site(reference):
    with pytest.raises(PrscrapeError):
        resolve("https://git.example/o/r/pull/1", reference)


@pytest.mark.parametrize("reference", ["/x", "https://git.example/x", "//me:secret@git.example/x"])
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_references_that_stay_on_it(scheme, reference):
    assert resolve(f"{scheme}://git.example/o/r/pull/1", reference).endswith("://git.example/x")


@pytest.mark.parametrize(("status", "headers"), [(404, {}), (401, {}), (302, {"Location": "/login?to=1"})])
def test_a_page_that_may_be_private(server, status, headers):
    url = server.reply("/pull/1", status=status, headers=headers)
    message = str(fetch(url))
    assert message.startswith(f"{url}: ")
    assert "may be private" in message
    assert "browser" in message
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("status", "retry_after", "pause"),
    [(429, "7", 7), (403, "3", 3), (503, "Mon, 01 Jan 2001 00:00:00 GMT", 0), (503, "soon", 0.5)],
)
def test_retry_after_is_honoured(server, pauses, status, retry_after, pause):
    server.reply("/", status=status, headers={"Retry-After": retry_after})
    assert fetch(server.reply("/", b"page")).data == b"page"
    assert sum(pauses) == pytest.approx(pause, abs=0.4)


def test_a_bare_429_waits_a_minute(server, pauses):
    server.reply("/", status=429)
    assert fetch(server.reply("/", b"page")).data == b"page"
    assert pauses == [pytest.approx(60, abs=1)]


@pytest.mark.parametrize("reset", [None, 30])
def test_a_used_up_limit_is_waited_for(server, pauses, reset):
    headers = {"x-ratelimit-remaining": "0"}
    if reset:
        headers["x-ratelimit-reset"] = str(int(time.time()) + reset)
    server.reply("/", status=403, headers=headers)
    assert fetch(server.reply("/", b"page")).data == b"page"
    assert pauses == [pytest.approx(reset or 60, abs=2)]


@pytest.mark.parametrize(
    ("status", "headers"),
    [(429, {"Retry-After": "3600"}), (403, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "9" * 11})],
)
def test_a_long_limit_holds_for_the_host_and_no_other(server, other_server, status, headers):
    urls = [server.reply(f"/{number}", status=status, headers=headers) for number in range(20)]
    *limited, other = find_pages([*urls, other_server.reply("/", b"page")])
    assert (len(server.requests), len(limited), other.data) == (1, 20, b"page")
    assert all(f"HTTP {status}" in failed.reason and "private" not in failed.reason for failed in limited)


def test_a_host_that_stays_closed_is_not_waited_for_again_and_again(server, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: clock.append(clock.pop() + seconds))
    failures = list(find_pages([server.reply(f"/{number}", status=429) for number in range(20)]))
    assert (len(failures), len(server.requests), clock) == (20, 3, [120])


def test_a_long_retry_after_is_reported_not_waited_for(server, pauses):
    failed = fetch(server.reply("/", status=429, headers={"Retry-After": "3600"}))
    assert (failed.reason, pauses) == ("HTTP 429 Too Many Requests; the server asks to wait 3600 s", [])


def test_retries_are_bounded(server):
    assert fetch(server.reply("/", status=502)).reason == "HTTP 502 Bad Gateway"
    assert len(server.requests) == 3


def test_half_a_page_is_not_taken_for_a_whole_one(server):
    failed = fetch(server.reply("/", b"half", headers={"Content-Length": "8"}))
    assert failed.reason == "the connection broke before the page was complete"


def test_nobody_listens(idle_socket, monkeypatch):
    monkeypatch.setattr(fetching, "CONNECT_SECONDS", 0.5)  # Some systems let such an attempt time out.
    assert fetch(address(idle_socket)).reason.startswith(
        ("could not connect: connection refused", "timed out")
    )


def test_a_silent_server(idle_socket, monkeypatch):
    monkeypatch.setattr(fetching, "SILENCE_SECONDS", 0.05)
    idle_socket.listen()
    assert fetch(address(idle_socket)).reason == "timed out waiting for the server"


def test_a_download_that_takes_too_long(server, monkeypatch):
    monkeypatch.setattr(fetching, "DOWNLOAD_SECONDS", 0.01)
    assert fetch(server.reply("/", itertools.repeat(b"x"))).reason.startswith("timed out")


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (itertools.repeat(b"x" * 1000), {}),
        (b"", {"Content-Length": "20000"}),
        (gzip.compress(b"x" * 20_000), {"Content-Encoding": "gzip"}),
    ],
    ids=["endless", "declared", "packed"],
)
def test_the_size_limit(server, small_limit, body, headers):
    assert "limit of 64 MiB" in fetch(server.reply("/", body, headers=headers)).reason


@pytest.mark.parametrize("url", ["http://", "http://[", "http://127.0.0.1:port/"])
def test_a_malformed_url(url):
    assert fetch(url).reason.startswith("could not be fetched")


def test_proxy_variables(server, proxy, monkeypatch):
    url = server.reply("/", b"direct")
    proxy.reply(url, b"by proxy")
    monkeypatch.setenv("http_proxy", proxy.url.replace("://", "://me:p%40ss@"))
    assert fetch(url).data == b"by proxy"
    assert (
        proxy.requests[0].headers["Proxy-Authorization"] == "Basic " + base64.b64encode(b"me:p@ss").decode()
    )
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert fetch(url).data == b"direct"


def test_https_asks_the_proxy_for_a_tunnel(server, proxy, monkeypatch):
    monkeypatch.setenv("https_proxy", proxy.url)
    failed = fetch(server.url.replace("http:", "https:"))
    assert [request.command for request in proxy.requests] == ["CONNECT"]
    assert failed.reason.startswith("could not connect through the proxy")


@pytest.mark.parametrize(
    ("asked", "said"), [("86400", "86400 s"), ("Fri, 01 Jan 2100 00:00:00 GMT", "until Fri, 01 Jan 2100")]
)
def test_the_wait_is_reported_as_the_server_gave_it(server, asked, said):
    assert (
        f"asks to wait {said}" in fetch(server.reply("/", status=503, headers={"Retry-After": asked})).reason
    )


def test_retry_after_does_not_hide_a_page_that_is_gone(server):
    failed = fetch(server.reply("/", status=404, headers={"Retry-After": "3600"}))
    assert ("may be private" in failed.reason, len(server.requests)) == (True, 1)


def test_early_hints_and_a_page_from_a_proxy(server):
    final = b"HTTP/1.1 203 Non-Authoritative Information\r\nContent-Length: 4\r\n\r\npage"
    assert fetch(server.reply("/", final, 103, {"Link": "</a.css>; rel=preload"})).data == b"page"


def test_a_redirect_to_an_address_in_utf8(server):
    server.reply("/caf%C3%A9/%20?a=%E2%9C%93", b"page")
    location = "/café/%20?a=✓".encode().decode("latin-1")
    assert fetch(server.reply("/", status=302, headers={"Location": location})).data == b"page"


def test_headers_that_drip_in_count_against_the_limit(server, monkeypatch):
    def drip():
        yield b"HTTP/1.1 200 OK\r\nServer: "
        while not threading.Event().wait(0.02):
            yield b"x"

    monkeypatch.setattr(fetching, "DOWNLOAD_SECONDS", 0.3)
    assert fetch(server.reply("/", drip(), 100)).reason.startswith("timed out: the page was not complete")


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("acorn/shelf.js#12", "https://github.com/acorn/shelf.js/pull/12"),
        ("https://www.github.com/acorn/shelf/pull/12", "https://github.com/acorn/shelf/pull/12"),
        ("HTTP://git.example/x#12", "HTTP://git.example/x#12"),
    ],
)
def test_what_a_name_stands_for(name, url):
    assert (is_url(name), url_of(name)) == (True, url)


def test_names_that_are_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "acorn").mkdir()
    (tmp_path / "acorn" / "shelf#12").touch()
    assert not any(map(is_url, ["acorn/shelf#12", "./shelf#1", "a/b/c#1", "a/b#1.html", "a/b#", "shelf#1"]))


@pytest.mark.parametrize(
    ("end", "files"),
    [
        ("", "/files"),
        ("/#issuecomment-1", "/files"),
        (".diff", "/files"),
        ("/commits?page=2", "/files"),
        ("/files/?w=1", "/files"),
        ("/changes", "/changes"),
    ],
)
def test_an_address_leads_to_the_other_tabs(end, files):
    pull = "https://git.example/o/pull/pull/7"
    tabs = [pull_address(pull + end).of_tab(tab) for tab in ("conversation", "checks", "files")]
    assert tabs == [pull, pull + "/checks", pull + files]


@pytest.mark.parametrize(
    "end", ["/commits/4be1c09", "/files/4be1c09..77aa0c1", "/changes/4be1c09", "/checks?sha=4be1c09", "x"]
)
def test_an_address_of_some_commits_is_not_that_of_the_pull_request(end):
    assert pull_address("https://git.example/o/r/pull/7" + end) is None
