"""The sources that one thesaurus takes its snippets from, by the name on their evidence."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from classifier.core.evidence import Credit, Source
from classifier.core.sources import LOCAL_SOURCES, WEB_SOURCES, SourceEntry
from classifier.evidence.corpora import corpus_source
from classifier.models import Setup
from thesaurus.core.progress import Progress


@dataclass(frozen=True)
class LocalSource:
    credit: Credit
    open: Callable[[Progress], Source]


def sources_local(setup: Setup) -> dict[str, LocalSource]:
    """Those that work on this machine. The others are in classifier.evidence.web."""
    thesaurus = setup.thesaurus
    sources = {
        corpus.source_name: LocalSource(Credit(corpus.name), partial(corpus_source, corpus))
        for corpus in thesaurus.corpora.all()
    }
    for name, entry in LOCAL_SOURCES.items():
        if name in setup.sources and entry.serves(thesaurus.language):
            sources[name] = LocalSource(entry.credit, partial(_listed, entry))
    return sources


def sources_in_use(setup: Setup) -> dict[str, Credit]:
    local = {name: source.credit for name, source in sources_local(setup).items()}
    return local | {name: web.credit for name, web in WEB_SOURCES.items() if name in setup.sources}


def _listed(entry: SourceEntry, progress: Progress) -> Source:
    return entry.load()()
