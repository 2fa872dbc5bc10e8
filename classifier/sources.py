"""The sources that one thesaurus takes its snippets from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from classifier.core.evidence import Source
from classifier.core.sources import SOURCES
from classifier.corpora import corpus_source
from classifier.models import Setup
from thesaurus.core.progress import Progress


@dataclass(frozen=True)
class SourceInUse:
    title: str
    open: Callable[[Progress], Source]


def sources_in_use(setup: Setup) -> dict[str, SourceInUse]:
    """By the name that their evidence is stored under."""
    thesaurus = setup.thesaurus
    sources = {
        corpus.source_name: SourceInUse(corpus.name, partial(corpus_source, corpus))
        for corpus in thesaurus.corpora.all()
    }
    for name, entry in SOURCES.items():
        if name in setup.sources and entry.serves(thesaurus.language):
            sources[name] = SourceInUse(entry.title, partial(_listed, name, thesaurus.language))
    return sources


def _listed(name: str, language: str, progress: Progress) -> Source:
    return SOURCES[name].load(language)
