"""What all search services have in common."""

from abc import abstractmethod
from collections.abc import Iterable
from importlib.metadata import PackageNotFoundError, version
from typing import Any, ClassVar, NamedTuple

import httpx2

from classifier.core.evidence import Failure, Snippet, Source, SourceError, snippets_distinct
from classifier.core.sources.web.queries import QUERY_LENGTH, syntax_strip
from classifier.core.sources.web.transport import Response, exchange
from thesaurus.core.errors import InputError
from thesaurus.core.json_lines import text_repair
from thesaurus.core.language import tidy

TEXT_LENGTH = 1000
TITLE_LENGTH = 200
URL_LENGTH = 2000
MISSHAPEN = "Its reply is not a list of search results."

try:
    PRODUCT = f"Termsmith/{version('termsmith')}"
except PackageNotFoundError:  # a checkout
    PRODUCT = "Termsmith/dev"


class Hit(NamedTuple):
    """A search result as the service sent it, so of any type."""

    text: Any
    title: Any
    url: Any


class Service(Source):
    """Sends a request for every search. Wrap it in a `Client`, which has the manners."""

    interval: ClassVar[float] = 0  # seconds from the start of one request to the next
    least_wait: ClassVar[float] = 0  # after it has said that it is busy
    statuses: ClassVar[dict[int, str]] = {}  # what an HTTP status means, coming from this service
    endpoint: httpx2.URL

    def __init__(self, language: str, setting: str) -> None:
        """`setting` is what the operator supplies. Raises InputError if it cannot be right."""
        self.language = language
        self.setting = setting

    @abstractmethod
    def request(self, query: str, limit: int) -> httpx2.Request: ...

    @abstractmethod
    def hits(self, response: Response) -> Iterable[Hit]:
        """Those of a 200 reply. It may have none only if it says, in due form, that none exist."""

    def refusal(self, response: Response) -> SourceError:
        """What any other status means."""
        status = response.status
        message = self.statuses.get(status, f"It answered with HTTP status {status}.")
        if status in (408, 429) or status >= 500:
            return self.busy(message, response)
        if 300 <= status < 400:
            message = "It redirects to another address, which is not followed."
        return SourceError(message, Failure.NEEDS_OPERATOR)

    def busy(self, message: str, response: Response) -> SourceError:
        return SourceError(message, wait=max(response.retry_after, self.least_wait))

    def rest(self, elapsed: float) -> float:
        """The seconds to leave it alone, after a request that took `elapsed`."""
        return max(self.interval - elapsed, 0)

    def query_clean(self, query: str) -> str:
        query = syntax_strip(query)
        if not query:
            raise SourceError("It has no word to search for.", Failure.INVALID_TERM)
        if len(query) > QUERY_LENGTH:
            message = f"A search takes at most {QUERY_LENGTH} characters."
            raise SourceError(message, Failure.INVALID_TERM)
        return query

    def search(self, term: str, limit: int) -> list[Snippet]:
        request = self.request(self.query_clean(term), limit)
        request.headers.setdefault("User-Agent", PRODUCT)
        request.headers.update({"Accept": "application/json", "Accept-Encoding": "gzip"})
        response = exchange(request)
        if response.status != 200:
            raise self.refusal(response)
        hits = list(self.hits(response))
        # Bare titles say little, so they count only where no hit has any text.
        snippets = [snippet for hit in hits if (snippet := _snippet(hit, hit.text))] or [
            snippet for hit in hits if (snippet := _snippet(hit, hit.title, partial=True))
        ]
        if hits and not snippets:
            raise SourceError(MISSHAPEN)
        return snippets_distinct(snippets)[:limit]


def hits_read(results: list[Any], *, text: str, url: str) -> list[Hit]:
    """From a list of objects with a `title`, and these two fields."""
    if not all(isinstance(result, dict) for result in results):
        raise SourceError(MISSHAPEN)
    return [Hit(result.get(text), result.get("title"), result.get(url)) for result in results]


def address_read(address: str, path: str) -> httpx2.URL:
    """The address of `path` on a server, whether or not `address` already ends in it."""
    try:
        url = httpx2.URL(address)
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16:
            path = url.path.rstrip("/").removesuffix(path) + path
            return url.copy_with(path=path, query=None, fragment=None)
    except (httpx2.InvalidURL, UnicodeError):
        pass
    raise InputError("That is not a web address. It should start with https:// or http://.")


def plain(value: Any, length: int = TITLE_LENGTH) -> str:
    """One line that any database can store."""
    return tidy(text_repair(value[:length])) if isinstance(value, str) else ""


def _snippet(hit: Hit, text: Any, *, partial: bool = False) -> Snippet | None:
    if not (text := plain(text, TEXT_LENGTH)):
        return None
    url = plain(hit.url, URL_LENGTH + 1)
    is_link = url.startswith(("http://", "https://")) and len(url) <= URL_LENGTH
    return Snippet(text, plain(hit.title), url if is_link else "", partial)
