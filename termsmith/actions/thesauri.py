from django.db import transaction

from classifier.corpora import corpus_delete
from thesaurus.core.chunks import chunks
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Term, Thesaurus


@transaction.atomic
def thesaurus_delete(thesaurus: Thesaurus) -> None:
    thesaurus_lock(thesaurus)
    for corpus in thesaurus.corpora.all():
        corpus_delete(corpus)
    # In chunks, since Django holds in memory all that one deletion reaches.
    for keys in chunks(thesaurus.terms.values_list("pk", flat=True)):
        Term.objects.filter(pk__in=keys).delete()
    thesaurus.delete()
