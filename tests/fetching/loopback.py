"""A web server on loopback that keeps its connections open, and notes what it is asked."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Reply(NamedTuple):
    body: str = ""
    status: int = 200
    headers: dict = {}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        site = self.server
        with site.lock:
            site.requests.append((self.path, self.headers))
            site.connections.add(self.client_address)
            site.at_once += 1
            site.most_at_once = max(site.most_at_once, site.at_once)
        threading.Event().wait(site.latency)
        with site.lock:
            site.at_once -= 1
            reply = site.reply_to(self.path)
        body = reply.body.encode()
        self.send_response(reply.status)
        usual = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body)}
        for name, value in (usual | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *arguments):
        pass


class Site(ThreadingHTTPServer):
    """`replies` has a text or a `Reply` for each path, or a list of them, of which the last repeats."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies, self.requests, self.connections = {}, [], set()
        self.latency = self.at_once = self.most_at_once = 0
        self.lock = threading.Lock()

    @property
    def paths(self):
        return [path for path, _ in self.requests]

    def reply_to(self, path):
        reply = self.replies.get(path, Reply("Not Found", 404))
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        return Reply(reply) if isinstance(reply, str) else reply


@contextmanager
def serving():
    with Site() as site:
        thread = threading.Thread(target=site.serve_forever, args=(0.005,))
        thread.start()
        try:
            yield site
        finally:
            site.shutdown()
            thread.join()
