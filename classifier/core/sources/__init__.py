"""The sources that a thesaurus can choose by name. Each is imported on use."""

import os
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from classifier.core.evidence import Credit, Source
from classifier.core.sources.web.queries import Expansion
from thesaurus.core.errors import InputError
from thesaurus.core.language import primary_language

if TYPE_CHECKING:
    from classifier.core.sources.web.service import Service


@dataclass(frozen=True, kw_only=True)
class SourceEntry:
    credit: Credit
    summary: str
    path: str
    """Of its class, below this package."""
    languages: frozenset[str] | None = None
    """None if it serves them all."""

    @property
    def title(self) -> str:
        return self.credit.source

    def serves(self, language: str) -> bool:
        return self.languages is None or primary_language(language) in self.languages

    def load(self) -> type:
        return resolve_name(f"{__name__}.{self.path}")


@dataclass(frozen=True)
class Setting:
    """The one thing that a web source needs from its operator."""

    label: str
    help: str
    variable: str  # in the environment, for commands and as every thesaurus's default
    is_secret: bool = False
    is_address: bool = False  # it decides where this machine connects to

    @property
    def preset(self) -> str:
        return os.environ.get(self.variable, "").strip()


@dataclass(frozen=True, kw_only=True)
class WebEntry(SourceEntry):
    """A source that terms leave the machine for."""

    recipient: str
    setting: Setting
    paid: bool = False
    one_page: bool = False  # asking it for more snippets gets no more

    def service(self, language: str, setting: str = "") -> "Service":
        if not (setting := setting or self.setting.preset):
            needed = f"{self.setting.label.lower()} ({self.setting.variable})"
            raise InputError(f"{self.title} cannot be used without its {needed}.")
        return self.load()(language, setting)


_PUBLISHERS = "© its publisher"

LOCAL_SOURCES = {
    "wordnet": SourceEntry(
        credit=Credit(
            "WordNet",
            "WordNet 3.0 licence",
            "https://wordnet.princeton.edu/license-and-commercial-use",
        ),
        summary="Definitions from an English dictionary. Works offline; knows few names.",
        path="wordnet:WordNetSource",
        languages=frozenset({"en"}),
    ),
}
WEB_SOURCES = {
    "wikipedia": WebEntry(
        credit=Credit(
            "Wikipedia", "CC BY-SA 4.0", "https://creativecommons.org/licenses/by-sa/4.0/"
        ),
        summary="Free, and in the thesaurus's language. Knows people, places and products.",
        path="web.wikipedia:Wikipedia",
        recipient="the Wikimedia Foundation",
        setting=Setting(
            "Contact address",
            "Your e-mail or web address. Wikimedia asks that it be sent with every search.",
            "TERMSMITH_CONTACT",
        ),
    ),
    "searxng": WebEntry(
        credit=Credit("SearXNG", _PUBLISHERS),
        summary="The whole web, through a search server that you run.",
        path="web.searxng:SearXNG",
        recipient="your SearXNG server and the search engines that it asks",
        setting=Setting(
            "Server address",
            "It must have the JSON format on and the limiter off, which public ones seldom do.",
            "TERMSMITH_SEARXNG_URL",
            is_address=True,
        ),
        one_page=True,
    ),
    "serper": WebEntry(
        credit=Credit("Serper", _PUBLISHERS),
        summary="Google's results, at one credit a term. You approve each run's number of queries.",
        path="web.serper:Serper",
        recipient="Serper and Google",
        setting=Setting("Key", "From your Serper account.", "TERMSMITH_SERPER_KEY", is_secret=True),
        paid=True,
        one_page=True,
    ),
}
SOURCES = LOCAL_SOURCES | WEB_SOURCES
DEFAULT_SOURCE = "wordnet"


def source_open(name: str, *, language: str, hint: str = "") -> Source:
    """For commands. In a language that it does not serve, a source finds nothing."""
    if not (entry := SOURCES.get(name)):
        raise InputError(f"There is no source named “{name}”. Choose from: {', '.join(SOURCES)}.")
    if isinstance(entry, WebEntry):
        from classifier.core.sources.web.standalone import StandaloneSource

        return StandaloneSource(entry.service(language), Expansion(hint=hint), paid=entry.paid)
    return entry.load()() if entry.serves(language) else _Silent()


class _Silent(Source):
    """Better than false friends."""

    def search(self, term: str, limit: int) -> tuple[()]:
        return ()
