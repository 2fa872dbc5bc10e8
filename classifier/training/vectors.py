from collections.abc import Mapping, Sequence

from django.db import transaction

from classifier.models import Vector
from thesaurus.bulk import rows_insert
from thesaurus.core.chunks import chunks
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Term, Thesaurus


class StoredVectors:
    """The core's `VectorStore`, in the database."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self._thesaurus = thesaurus

    def load(self, encoder: str, keys: Sequence[int]) -> dict[int, bytes]:
        vectors = Vector.objects.filter(encoder=encoder).values_list("term", "data")
        return {
            key: bytes(data)
            for chunk in chunks(map(int, keys))
            for key, data in vectors.filter(term__in=chunk)
        }

    def save(self, encoder: str, vectors: Mapping[int, bytes]) -> None:
        for chunk in chunks(map(int, vectors)):
            with transaction.atomic():
                thesaurus_lock(self._thesaurus)
                keys = Term.objects.filter(pk__in=chunk).values_list("pk", flat=True)
                rows = ((key, encoder, vectors[key]) for key in keys)
                rows_insert(
                    Vector, ["term", "encoder", "data"], rows, replace_on=["term", "encoder"]
                )
