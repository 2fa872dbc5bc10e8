"""Suggests a domain for the documents that have none, and finds each domain's telling blocks."""

from django.db import transaction
from django.db.models import QuerySet

from concepts.core import categorizing
from concepts.core.categorizing.telling import telling_blocks
from concepts.core.graph import Graph
from concepts.documents import documents_built
from concepts.models import Document, Library
from thesaurus.jobs.run import Run
from thesaurus.locking import thesaurus_lock


def run(run: Run) -> bool:
    thesaurus = run.job.thesaurus
    library, _ = Library.objects.get_or_create(thesaurus=thesaurus)
    method = library.method or categorizing.DEFAULT_METHOD
    documents = documents_built(thesaurus).order_by("pk")
    domains = dict(documents.exclude(domain=None).values_list("pk", "domain"))
    suggestions, telling = {}, {}
    if len(set(domains.values())) > 1:
        known = _load(documents.exclude(domain=None), with_graphs=True)
        unknown = _load(documents.filter(domain=None), with_graphs=method == "srg")
        examples = [(known[key], str(domain)) for key, domain in domains.items() if key in known]
        found = categorizing.documents_categorize(
            list(unknown.values()), examples=examples, method=method, progress=run.progress
        )
        suggestions = dict(zip(unknown, found, strict=True))
        telling = telling_blocks([(d.graph, domain) for d, domain in examples if d.graph])

    with transaction.atomic():
        thesaurus_lock(thesaurus)
        alive = {str(key) for key in thesaurus.domains.values_list("pk", flat=True)}
        thesaurus.documents.exclude(confidence=None).update(suggested=None, confidence=None)
        for key, (domain, confidence) in suggestions.items():
            if domain in alive:
                Document.objects.filter(pk=key).update(suggested=domain, confidence=confidence)
        Library.objects.filter(pk=library.pk).update(telling=telling)
    return True


def _load(documents: QuerySet[Document], *, with_graphs: bool) -> dict[int, categorizing.Document]:
    if not with_graphs:
        texts = documents.values_list("pk", "content__text")
        return {key: categorizing.Document(text) for key, text in texts}
    rows = documents.values_list("pk", "content__text", "content__graph").iterator(100)
    return {
        key: categorizing.Document(text, Graph.from_json(graph))
        for key, text, graph in rows
        if graph
    }
