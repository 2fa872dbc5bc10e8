"""Keeps the label indexes of the last few thesauri in this process's memory."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from threading import Lock

from classifier.core.synonyms.lookup import Hit, LabelIndex
from thesaurus.models import Thesaurus


@dataclass
class _Kept:
    index: LabelIndex
    revision: int = -1
    last_label: int = 0
    lock: Lock = field(default_factory=Lock)


def labels_find(thesaurus: Thesaurus, texts: Iterable[str]) -> list[dict[int, Hit]]:
    """For each text, the hits by label key. Some may be of labels that are gone or unpublished.

    Label rows are added and deleted, but never changed, so catching up means reading the new ones.
    """
    kept = _kept(thesaurus.pk, thesaurus.created_at, thesaurus.languages)
    with kept.lock:
        if kept.revision != thesaurus.revision:
            added = thesaurus.labels.filter(pk__gt=kept.last_label).order_by("pk")
            for key, text, language in added.values_list("pk", "text", "language"):
                kept.index.add(key, text, language)
                kept.last_label = key
            kept.revision = thesaurus.revision
        return [kept.index.find(text) for text in texts]


@lru_cache(maxsize=4)
def _kept(key: int, created_at: datetime, languages: tuple[str, ...]) -> _Kept:
    """`created_at` tells apart two thesauri that had the same key in turn."""
    return _Kept(LabelIndex(languages))
