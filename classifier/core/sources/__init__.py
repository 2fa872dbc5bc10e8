"""The sources that a thesaurus can choose by name. Each is imported on use."""

from collections.abc import Callable
from dataclasses import dataclass

from classifier.core.evidence import Source
from thesaurus.core.errors import InputError
from thesaurus.core.language import primary_language


@dataclass(frozen=True, slots=True)
class SourceEntry:
    title: str
    summary: str
    load: Callable[[str], Source]
    """Called with the thesaurus's language."""
    languages: frozenset[str] | None = None
    """None if it serves them all."""

    def serves(self, language: str) -> bool:
        return self.languages is None or primary_language(language) in self.languages


def _wordnet(language: str) -> Source:
    from classifier.core.sources.wordnet import WordNetSource

    return WordNetSource()


SOURCES = {
    "wordnet": SourceEntry(
        "WordNet",
        "Definitions from an English dictionary. Works offline; knows few names.",
        _wordnet,
        languages=frozenset({"en"}),
    ),
}
DEFAULT_SOURCE = "wordnet"


def source_open(name: str, *, language: str) -> Source:
    """In a language that the source does not serve, it finds nothing rather than false friends."""
    if not (entry := SOURCES.get(name)):
        raise InputError(f"There is no source named “{name}”. Choose from: {', '.join(SOURCES)}.")
    return entry.load(language) if entry.serves(language) else _Silent()


class _Silent(Source):
    def search(self, term: str, limit: int) -> tuple[()]:
        return ()
