"""The operator's own SearXNG, which asks several search engines at once."""

import re

import httpx2

from classifier.core.evidence import SourceError
from classifier.core.sources.web.service import MISSHAPEN, Hit, Service, address_read, hits_read
from classifier.core.sources.web.transport import Response
from thesaurus.core.language import primary_language

# In lower case, these get a built-in answer instead of a search.
_ANSWERED = re.compile(r"^(?:random|min|max|avg|sum|prod|range)(?!\S)")


class SearXNG(Service):
    statuses = {
        403: "It refuses to answer in JSON. Add json to search.formats in its settings.yml.",
        429: "Its limiter refuses this server. Turn that off, or add this server to pass_ip.",
    }

    def __init__(self, language: str, setting: str) -> None:
        super().__init__(language, setting)
        self.endpoint = address_read(setting, "/search")

    def query_clean(self, query: str) -> str:
        return _ANSWERED.sub(lambda word: word[0].capitalize(), super().query_clean(query))

    def request(self, query: str, limit: int) -> httpx2.Request:
        language = primary_language(self.language)
        wanted = {"categories": "general", "language": language, "pageno": "1"}
        return httpx2.Request("GET", self.endpoint, params={"q": query, "format": "json", **wanted})

    def hits(self, response: Response) -> list[Hit]:
        match response.body:
            case {"results": [], "unresponsive_engines": []}:
                return []
            case {"results": [], "unresponsive_engines": [_, *_]}:
                raise self.busy("Its search engines did not answer.", response)
            case {"results": [_, *_] as results}:
                return hits_read(results, text="content", url="url")
        raise SourceError(MISSHAPEN)
