"""Wikipedia's full-text search, at the pace that Wikimedia's robot policy sets."""

import html
import os
import re
from collections.abc import Iterator
from urllib.parse import quote

import httpx2

from classifier.core.evidence import Failure, SourceError
from classifier.core.sources.web.service import (
    MISSHAPEN,
    PRODUCT,
    Hit,
    Service,
    address_read,
    hits_read,
    plain,
)
from classifier.core.sources.web.transport import Response
from thesaurus.core.errors import InputError
from thesaurus.core.language import primary_language

_ADDRESS = "https://{language}.wikipedia.org"
_API = "/w/api.php"
_EDITIONS = {"nb": "no", "fil": "tl"}  # where an edition is not named after its language's code
_CONTACT = re.compile(r"[!-~]+@[!-~]+\.[!-~]+|https?://[!-~]+\.[!-~]+")
_TAG = re.compile(r"<[^<>]*>")
_BUSY = ("maxlag", "ratelimited", "cirrussearch-too-busy-error", "cirrussearch-backend-error")
_BAD_QUERY = ("cirrussearch-query-too-long", "cirrussearch-parse-error")


class Wikipedia(Service):
    interval = 0.31  # 200 requests a minute
    least_wait = 5
    statuses = {403: "It refuses this server's requests. Check the contact address."}

    def __init__(self, language: str, setting: str) -> None:
        super().__init__(language, setting)
        if not _CONTACT.fullmatch(setting):
            raise InputError("The contact should be an e-mail address or a web address.")
        code = primary_language(language)
        if not re.fullmatch("[a-z]{2,3}", code):
            raise InputError(f"Wikipedia has no edition in the language “{language}”.")
        address = os.environ.get("TERMSMITH_WIKIPEDIA_URL") or _ADDRESS
        self.endpoint = address_read(address.replace("{language}", _EDITIONS.get(code, code)), _API)

    def request(self, query: str, limit: int) -> httpx2.Request:
        search = {"srsearch": query, "srnamespace": "0", "srlimit": str(limit), "srprop": "snippet"}
        form = {"format": "json", "formatversion": "2", "maxlag": "5"}
        return httpx2.Request(
            "GET",
            self.endpoint,
            params={"action": "query", "list": "search", **search, **form},
            headers={"User-Agent": f"{PRODUCT} ({self.setting})"},
        )

    def hits(self, response: Response) -> Iterator[Hit]:
        match response.body:
            case {"error": {"code": code}} if code in _BUSY:
                raise self.busy(f"It is busy ({code}).", response)
            case {"error": {"code": code}}:
                failure = Failure.INVALID_TERM if code in _BAD_QUERY else Failure.NEEDS_OPERATOR
                raise SourceError(f"It refused the search ({plain(code)}).", failure)
            case {"warnings": _, "query": {"search": []}}:
                raise self.busy("Its search was cut short.", response)
            case {"query": {"search": list(results)}} if "error" not in response.body:
                return map(self._article, hits_read(results, text="snippet", url="title"))
        raise SourceError(MISSHAPEN)

    def rest(self, elapsed: float) -> float:
        return self.least_wait if elapsed > 1 else super().rest(elapsed)

    def _article(self, hit: Hit) -> Hit:
        # Tags go first, or an escaped “<” in the article would be taken for one.
        text = html.unescape(_TAG.sub("", hit.text)) if isinstance(hit.text, str) else ""
        site = str(self.endpoint.copy_with(userinfo=b"")).removesuffix(_API)
        return Hit(text, hit.title, f"{site}/wiki/{quote(plain(hit.title, 255).replace(' ', '_'))}")
