"""A web source for commands, which have no database and can wait.

Its replies and its gate are in the user's cache directory, where commands that run at the same
time share them.
"""

import json
import sqlite3
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass

from classifier.core.evidence import (
    SNIPPETS_PER_TERM,
    Failure,
    Snippet,
    Source,
    SourceError,
    snippets_restore,
)
from classifier.core.sources.web.client import ATTEMPTS, Client, Patience, Reply, turn_await
from classifier.core.sources.web.queries import Expansion
from classifier.core.sources.web.service import Service
from thesaurus.core.cache import cache_path

PATIENCE = Patience(failures=7, longest_back_off=4)  # someone is waiting for the output
LONGEST_WAIT = 120

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS reply (key PRIMARY KEY, asked, snippets);
    CREATE TABLE IF NOT EXISTS gate (host PRIMARY KEY, open_at, busy_until);
"""


class StandaloneSource(Source):
    def __init__(self, service: Service, expansion: Expansion, *, paid: bool) -> None:
        store = _Store(service.endpoint.netloc.decode())
        self._client = Client(service, store, store.gate, PATIENCE)
        self._expansion = expansion
        self._paid = paid

    def search(self, term: str, limit: int) -> list[Snippet]:
        for _ in range(ATTEMPTS - 1):
            try:
                return self._attempt(term, limit)
            except SourceError as error:
                if error.failure != Failure.TRY_LATER:
                    raise
        return self._attempt(term, limit)

    def paid_queries(self, terms: Iterable[str]) -> int:
        queries = set()
        for term in terms if self._paid else ():
            with suppress(SourceError):  # an invalid term is never sent
                query = self._client.service.query_clean(self._expansion.query(term))
                if self._client.recall(query, SNIPPETS_PER_TERM) is None:
                    queries.add(query)
        return len(queries)

    def _attempt(self, term: str, limit: int) -> list[Snippet]:
        query = self._expansion.query(term)
        return turn_await(lambda: self._client.search(query, limit), longest=LONGEST_WAIT)


@dataclass
class _Times:
    open_at: float = 0
    busy_until: float = 0


class _Store:
    def __init__(self, host: str) -> None:
        file = cache_path("web/replies.sqlite3")
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._host = host
        self._database = sqlite3.connect(file, timeout=60, isolation_level=None)
        weakref.finalize(self, self._database.close)
        self._database.executescript(_SCHEMA)

    def get(self, key: str) -> Reply | None:
        row = self._database.execute("SELECT * FROM reply WHERE key = ?", [key]).fetchone()
        return row and Reply(row[1], snippets_restore(json.loads(row[2])))

    def put(self, key: str, reply: Reply) -> None:
        rows = json.dumps([snippet.row for snippet in reply.snippets])
        self._database.execute("REPLACE INTO reply VALUES (?, ?, ?)", [key, reply.limit, rows])

    @contextmanager
    def gate(self) -> Iterator[_Times]:
        with self._database as database:
            database.execute("BEGIN IMMEDIATE")
            row = database.execute("SELECT * FROM gate WHERE host = ?", [self._host]).fetchone()
            times = _Times(*row[1:]) if row else _Times()
            yield times
            database.execute("REPLACE INTO gate VALUES (?, ?, ?)", [self._host, *astuple(times)])
