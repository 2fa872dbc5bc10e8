from django.db import transaction

from classifier.evidence.corpora import corpus_delete
from thesaurus.bulk import rows_delete
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Thesaurus


@transaction.atomic
def thesaurus_delete(thesaurus: Thesaurus) -> None:
    thesaurus_lock(thesaurus)
    for corpus in thesaurus.corpora.all():
        corpus_delete(corpus)
    rows_delete(thesaurus.terms.all())
    thesaurus.delete()
