"""One term's evidence, source by source, as people see it."""

from dataclasses import dataclass, field

from classifier.core.evidence import Snippet, snippets_restore
from classifier.core.sources import WEB_SOURCES
from classifier.evidence.sources import sources_in_use
from classifier.models import Correction, Evidence, Setup
from thesaurus.jobs.models import Job
from thesaurus.models import Term


@dataclass
class Section:
    title: str
    evidence: Evidence | None
    is_coming: bool
    snippets: list[Snippet] = field(default_factory=list)
    struck: list[Snippet] = field(default_factory=list)


@dataclass
class Dossier:
    words: str  # a curator's, searched for in place of the label
    paid: list[str]  # the sources that charge for another search
    sections: list[Section] = field(default_factory=list)

    @property
    def is_searching(self) -> bool:
        return any(section.is_coming for section in self.sections)


def dossier_for(setup: Setup, term: Term) -> Dossier:
    correction = Correction.objects.filter(term=term).first() or Correction()
    active = setup.thesaurus.jobs.filter(state=Job.State.ACTIVE)
    is_fetching = active.filter(kind="fetch").exists()
    searches = term.searches.filter(web__source__in=active.filter(kind="search").values("subject"))
    queued = set(searches.values_list("web__source", flat=True))
    stored = {evidence.source: evidence for evidence in term.evidence.all()}

    webs = [WEB_SOURCES[name] for name in setup.sources if name in WEB_SOURCES]
    dossier = Dossier(correction.words, [web.title for web in webs if web.paid])
    for name, credit in sources_in_use(setup).items():
        evidence = stored.get(name)
        is_current = evidence and evidence.query == (correction.words or term.label)
        is_coming = name in queued if name in WEB_SOURCES else is_fetching and not is_current
        section = Section(credit.source, evidence, is_coming)
        for snippet in snippets_restore(evidence.found if evidence else (), credit):
            shelf = section.struck if snippet.key in correction.struck else section.snippets
            shelf.append(snippet)
        dossier.sections.append(section)
    return dossier
