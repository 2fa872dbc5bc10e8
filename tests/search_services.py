"""Local stand-ins for Wikipedia, SearXNG and Serper, on real HTTP. Their replies are made up."""

import gzip
import json
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

KEY = "s3cr3t-serper-key"
CONTACT = "curator@example.org"


@dataclass
class Reply:
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    drip: float = 0  # seconds between bytes, the headers' too
    hang_up: bool = False


@dataclass
class Seen:
    query: str
    fields: dict
    headers: object
    at: float


class FakeService(ThreadingHTTPServer):
    """Answers with `faults` first, one a request, and `by_query` always. Else it finds `count`."""

    def __init__(self, name):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.name, self.url = name, f"http://127.0.0.1:{self.server_port}"
        self.seen, self.faults, self.by_query, self.count = [], deque(), {}, 3
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    @property
    def queries(self):
        return [seen.query for seen in self.seen]

    def found(self, *texts, title="Page", url="https://example.org/page"):
        if self.name == "wikipedia":
            hits = [{"ns": 0, "title": title, "snippet": text} for text in texts]
            return Reply({"query": {"searchinfo": {"totalhits": len(hits)}, "search": hits}})
        if self.name == "searxng":
            hits = [{"url": url, "title": title, "content": text} for text in texts]
            return Reply({"results": hits, "answers": [], "unresponsive_engines": []})
        return Reply({"organic": [{"link": url, "title": title, "snippet": t} for t in texts]})

    def answer(self, seen):
        self.seen.append(seen)
        if self.name == "serper" and (key := seen.headers["X-API-KEY"]) != KEY:
            return Reply({"message": f"Unauthorized: {key}", "statusCode": 403}, 403)
        if self.faults:
            return self.faults.popleft()
        count = min(self.count, int(seen.fields.get("srlimit", 10)))
        texts = (f"Fact {number} about {seen.query}." for number in range(count))
        return self.by_query.get(seen.query) or self.found(*texts, title=seen.query)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        fields = dict(parse_qsl(address.query))
        if self.command == "POST":
            fields = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        query = fields.get("srsearch") or fields.get("q")
        reply = self.server.answer(Seen(query, fields, self.headers, time.monotonic()))
        if not address.path.endswith(
            "/w/api.php" if self.server.name == "wikipedia" else "/search"
        ):
            reply = Reply(status=404)
        time.sleep(reply.delay)
        if not reply.hang_up:
            with suppress(ConnectionError):
                self._send(reply)

    def do_POST(self):
        self.do_GET()

    def _send(self, reply):
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        body = gzip.compress(body)
        headers = {"Content-Length": len(body), "Content-Encoding": "gzip"} | reply.headers
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        data = f"HTTP/1.0 {reply.status} Status\r\n{head}\r\n".encode() + body
        for piece in (bytes([byte]) for byte in data) if reply.drip else [data]:
            self.wfile.write(piece)
            time.sleep(reply.drip)

    def log_message(self, *arguments):
        pass
