"""Serper, which sells Google's results at a credit a query."""

import os
import re

import httpx2

from classifier.core.evidence import Failure, SourceError
from classifier.core.sources.web.service import MISSHAPEN, Hit, Service, address_read, hits_read
from classifier.core.sources.web.transport import Response
from thesaurus.core.errors import InputError
from thesaurus.core.language import primary_language

_ADDRESS = "https://google.serper.dev"
_BAD_KEY = "It refuses the key."
_NO_CREDIT = "The account has no credit left."


class Serper(Service):
    interval = 0.25  # a free account gets five requests a second
    statuses = {401: _BAD_KEY, 402: _NO_CREDIT, 403: _BAD_KEY}

    def __init__(self, language: str, setting: str) -> None:
        super().__init__(language, setting)
        if not re.fullmatch("[!-~]+", setting):
            raise InputError("That is not a key: it holds a space or an unusual character.")
        self.endpoint = address_read(os.environ.get("TERMSMITH_SERPER_URL") or _ADDRESS, "/search")

    def request(self, query: str, limit: int) -> httpx2.Request:
        # No `num`: a free account may refuse it, and the default is ten.
        body = {"q": query, "hl": primary_language(self.language)}
        return httpx2.Request("POST", self.endpoint, json=body, headers={"X-API-KEY": self.setting})

    def hits(self, response: Response) -> list[Hit]:
        match response.body:
            case {"organic": list(results)}:
                return hits_read(results, text="snippet", url="link")
        raise SourceError(MISSHAPEN)

    def refusal(self, response: Response) -> SourceError:
        """Its own words are never passed on, lest they quote the key."""
        match response.status, response.body:
            case 400, {"message": str(message)} if "credit" in message.lower():
                return SourceError(_NO_CREDIT, Failure.NEEDS_OPERATOR)
            case 400, {"message": str(message)} if "query pattern" in message.lower():
                return SourceError("It does not allow such a query.", Failure.INVALID_TERM)
        return super().refusal(response)
