import base64
import gzip
import itertools
import socket
import threading

import pytest

import prscrape
from prscrape.inputs import fetch as fetching
from prscrape.inputs.dumps import InMemory
from prscrape.inputs.fetch import fetch
from prscrape.inputs.page import open_page
from prscrape.inputs.sources import load_one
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


def url_of(idle):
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
    assert fetch(url).reason.startswith("could not be fetched")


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
    assert pauses == [pause]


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
    assert fetch(url_of(idle_socket)).reason.startswith(
        ("could not connect: connection refused", "timed out")
    )


def test_a_silent_server(idle_socket, monkeypatch):
    monkeypatch.setattr(fetching, "SILENCE_SECONDS", 0.05)
    idle_socket.listen()
    assert fetch(url_of(idle_socket)).reason == "timed out waiting for the server"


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
