"""Asks a service politely: never twice, one request at a time, and less often when it fails.

A client never sleeps. Jobs keep its cache and its gate in the database, and commands in files.
"""

import hashlib
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from classifier.core.evidence import Failure, Snippet, Source, SourceError
from classifier.core.sources.web.service import Service
from classifier.core.sources.web.transport import TIMEOUT

ATTEMPTS = 3  # for one term; then it is left as failed, and the others go on
FIRST_BACK_OFF = 1.0
_TURN_SECONDS = TIMEOUT + 5  # how long a process that dies in mid-request keeps its turn
_LOOK_AGAIN = 0.25


class Reply(NamedTuple):
    limit: int  # how many snippets were asked for
    snippets: list[Snippet]


class Cache(Protocol):
    def get(self, key: str) -> Reply | None: ...

    def put(self, key: str, reply: Reply) -> None: ...


class Times(Protocol):
    """What all clients of one service share, in seconds since the epoch."""

    open_at: float  # no request may start earlier
    busy_until: float  # a request is in flight


Gate = Callable[[], AbstractContextManager[Times]]
"""Locks the times, and saves them afterwards."""


class Patience(NamedTuple):
    failures: int  # in a row, after which an operator is needed
    longest_back_off: float


class NotYetError(Exception):
    """It is not this client's turn. Nothing was sent, so nothing has failed."""

    def __init__(self, wait: float) -> None:
        self.wait = wait


@dataclass
class Client(Source):
    service: Service
    cache: Cache
    gate: Gate
    patience: Patience
    failures: int = 0  # in a row
    paused: str = ""  # why it sends nothing more

    def search(self, term: str, limit: int) -> list[Snippet]:
        """Also raises NotYetError."""
        if (snippets := self.recall(term, limit)) is None:
            if self.paused:
                raise SourceError(self.paused, Failure.NEEDS_OPERATOR)
            snippets = self.ask(term, limit)
        return snippets

    def recall(self, term: str, limit: int) -> list[Snippet] | None:
        """An earlier reply will do if it was as long as this one may be, or all there was."""
        reply = self.cache.get(self._key(term))
        if reply and (limit <= reply.limit or len(reply.snippets) < reply.limit):
            return reply.snippets[:limit]
        return None

    def ask(self, term: str, limit: int) -> list[Snippet]:
        """Send a request, whatever the cache holds."""
        key = self._key(term)
        self._turn_take()
        started, wait = time.monotonic(), 0.0
        try:
            snippets = self.service.search(term, limit)
        except SourceError as error:
            wait = self._failure_note(error)
            if self.paused:
                raise SourceError(self.paused, Failure.NEEDS_OPERATOR) from None
            raise
        else:
            self.cache.put(key, Reply(limit, snippets))  # at once: it may have been paid for
            self.failures = 0
            return snippets
        finally:
            self._turn_end(max(wait, self.service.rest(time.monotonic() - started)))

    def _key(self, term: str) -> str:
        service = self.service
        question = f"{service.endpoint} {service.language} {service.query_clean(term)}"
        return hashlib.sha256(question.encode()).hexdigest()[:32]

    def _failure_note(self, error: SourceError) -> float:
        """Pauses the client if need be. Returns the seconds to back off for."""
        if error.failure == Failure.NEEDS_OPERATOR:
            self.paused = str(error)
        if error.failure != Failure.TRY_LATER:
            return 0
        self.failures += 1
        if self.failures >= self.patience.failures:
            self.paused = f"{self.failures} searches in a row have failed. {error}"
            return error.wait
        back_off = FIRST_BACK_OFF * 2 ** (self.failures - 1)
        return max(error.wait, min(back_off, self.patience.longest_back_off))

    def _turn_take(self) -> None:
        with self.gate() as times:
            now = time.time()
            if now < times.open_at:
                raise NotYetError(times.open_at - now)
            if now < times.busy_until:
                raise NotYetError(_LOOK_AGAIN)
            times.busy_until = now + _TURN_SECONDS

    def _turn_end(self, rest: float) -> None:
        with self.gate() as times:
            times.open_at, times.busy_until = max(times.open_at, time.time() + rest), 0


def turn_await(search: Callable[[], list[Snippet]], *, longest: float) -> list[Snippet]:
    """For callers that have nothing else to do: sleeps, for `longest` seconds at most."""
    deadline = time.monotonic() + longest
    while True:
        try:
            return search()
        except NotYetError as turn:
            if time.monotonic() + turn.wait > deadline:
                message = f"It may not be asked again for {turn.wait + 0.5:,.0f} seconds."
                raise SourceError(message, wait=turn.wait) from None
            time.sleep(turn.wait)
