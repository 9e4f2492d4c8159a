import os
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        replies = self.server.replies.get(self.path, [(404, {}, b"Not Found")])
        status, headers, body = replies.pop(0) if len(replies) > 1 else replies[0]
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            for chunk in [body] if isinstance(body, bytes) else body:
                self.wfile.write(chunk)

    def do_CONNECT(self):
        self.do_GET()

    def log_message(self, *args):
        pass


class Server(ThreadingHTTPServer):
    """A web server, or a proxy that forwards nothing, on loopback."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies = {}
        self.requests = []

    def reply(self, path, body=b"", status=200, headers=None):
        """Queues a reply; a path's last one repeats. `body` may be an iterable of chunks."""
        self.replies.setdefault(path, []).append((status, headers or {}, body))
        return self.url + path


def serve():
    with Server() as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.005,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


@pytest.fixture
def server(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    yield from serve()


@pytest.fixture
def proxy():
    yield from serve()


@pytest.fixture
def other_server():
    yield from serve()


@pytest.fixture
def small_limit(monkeypatch):
    """Keeps the tests of the size limit quick."""
    monkeypatch.setattr("prscrape.inputs.limit.MAX_BYTES", 10_000)
    return 10_000
