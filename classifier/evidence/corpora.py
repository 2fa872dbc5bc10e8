"""Corpora that admins upload: kept in the database, and indexed by each worker that needs one."""

import marshal
from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile

from django.db import transaction

from classifier.core.evidence import Source
from classifier.core.sources.corpus import Passage, corpus_index, corpus_purge
from classifier.models import Corpus, Evidence
from thesaurus.core.chunks import chunks
from thesaurus.core.errors import InputError
from thesaurus.core.progress import Progress
from thesaurus.models import Thesaurus
from thesaurus.revisions import revision_raise

PASSAGES_PER_BLOCK = 200


def corpus_add(*, thesaurus: Thesaurus, name: str, passages: Iterable[Passage]) -> Corpus:
    """Reads the passages to a scratch file first: that can take minutes, and nobody should wait."""
    with TemporaryFile() as scratch:
        sizes = []
        for block in chunks(passages, PASSAGES_PER_BLOCK):
            marshal.dump([[p.text, p.title, p.url] for p in block], scratch)
            sizes.append(len(block))
        if not sizes:
            raise InputError(f"{name} holds no text.")
        scratch.seek(0)
        with transaction.atomic():
            revision_raise(thesaurus, wording=True)
            corpus = thesaurus.corpora.create(name=name, passage_count=sum(sizes))
            for _ in sizes:
                corpus.blocks.create(passages=marshal.load(scratch))
    return corpus


@transaction.atomic
def corpus_delete(corpus: Corpus) -> None:
    """With its index, and the snippets that it gave."""
    revision_raise(corpus.thesaurus, wording=True)
    Evidence.objects.filter(term__thesaurus=corpus.thesaurus, source=corpus.source_name).delete()
    corpus.blocks.only("pk").delete()
    corpus.delete()
    transaction.on_commit(lambda: corpus_purge(corpus.key.hex))


def corpus_source(corpus: Corpus, progress: Progress) -> Source:
    def passages() -> Iterator[Passage]:
        for key in corpus.blocks.order_by("pk").values_list("pk", flat=True):
            for block in corpus.blocks.filter(pk=key):
                yield from (Passage(*fields) for fields in block.passages)

    return corpus_index(
        corpus.key.hex,
        passages,
        language=corpus.thesaurus.language,
        progress=progress,
        total=corpus.passage_count,
    )
