"""Keeps a corpus of the documents' texts, which makes them a source of snippets."""

import uuid
from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from classifier.core.evidence import Outcome
from classifier.core.sources.corpus import corpus_purge
from classifier.evidence.corpora import corpus_delete
from classifier.models import Corpus, Correction, Evidence, PassageBlock
from concepts.core.mentions import LabelFinder
from concepts.models import Content, Document, Library
from thesaurus.core.chunks import chunks
from thesaurus.models import Thesaurus
from thesaurus.revisions import revision_raise

CORPUS_NAME = "Documents"


def passages_add(thesaurus: Thesaurus) -> None:
    """Put in the documents that are not in yet. Only the terms that they mention fetch again."""
    lacking = thesaurus.documents.exclude(build=None).filter(passage=None)
    if not (keys := list(lacking.order_by("pk").values_list("pk", flat=True))):
        return
    corrections = Correction.objects.filter(term__thesaurus=thesaurus).exclude(words="")
    wordings = *thesaurus.terms.values_list("pk", "label"), *corrections.values_list("pk", "words")
    finder = LabelFinder(wordings, thesaurus.language)
    mentioned: set[int] = set()
    for text in (
        Content.objects.filter(document__in=lacking).values_list("text", flat=True).iterator(20)
    ):
        mentioned |= finder.terms_in(text)

    with transaction.atomic():
        revision_raise(thesaurus, wording=True)
        library, _ = Library.objects.get_or_create(thesaurus=thesaurus)
        if not (corpus := library.corpus):
            corpus = library.corpus = thesaurus.corpora.create(name=CORPUS_NAME)
            library.save(update_fields=["corpus"])
        for chunk in chunks(keys, 100):
            for document in lacking.filter(pk__in=chunk):
                passage = [document.content.text, document.name, document.get_absolute_url()]
                document.passage = corpus.blocks.create(passages=[passage])
                document.save(update_fields=["passage"])
        _renew(corpus, stale=mentioned)


def passages_remove(thesaurus: Thesaurus, documents: QuerySet[Document]) -> None:
    """Call in a transaction."""
    revision_raise(thesaurus, wording=True)
    if not (corpus := thesaurus.corpora.filter(library__isnull=False).first()):
        return
    addresses = {document.get_absolute_url() for document in documents}
    PassageBlock.objects.filter(document__in=documents).only("pk").delete()
    if not corpus.blocks.exists():
        corpus_delete(corpus)
        return
    found = _evidence(corpus).exclude(outcome=Outcome.EMPTY).only("term", "found")
    stale = [e.term_id for e in found.iterator() if any(s.url in addresses for s in e.snippets)]
    _renew(corpus, stale=stale)


def _renew(corpus: Corpus, *, stale: Iterable[int]) -> None:
    """A new key has every worker index the corpus again, and voids a fetch that is under way."""
    for terms in chunks(stale):
        _evidence(corpus).filter(term__in=terms).delete()
    kept, old_key = _evidence(corpus), corpus.key.hex
    corpus.key, corpus.passage_count = uuid.uuid4(), corpus.blocks.count()
    corpus.save()
    kept.update(source=corpus.source_name)
    transaction.on_commit(lambda: corpus_purge(old_key))


def _evidence(corpus: Corpus) -> QuerySet[Evidence]:
    return Evidence.objects.filter(term__thesaurus=corpus.thesaurus_id, source=corpus.source_name)
