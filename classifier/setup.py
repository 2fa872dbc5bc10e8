"""A thesaurus's settings for categorizing, and its current model."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.db import transaction

from classifier.core.sources import DEFAULT_SOURCE
from classifier.models import Setup, TrainedModel
from thesaurus.models import Thesaurus
from thesaurus.revisions import revision_raise

if TYPE_CHECKING:
    from classifier.core.model import Model


def setup_of(thesaurus: Thesaurus) -> Setup:
    setup, _ = Setup.objects.get_or_create(
        thesaurus=thesaurus, defaults={"sources": [DEFAULT_SOURCE]}
    )
    setup.thesaurus = thesaurus
    return setup


@transaction.atomic
def setup_change(*, thesaurus: Thesaurus, changes: Mapping[str, Any]) -> None:
    revision_raise(thesaurus, wording=True)
    Setup.objects.filter(pk=setup_of(thesaurus).pk).update(**changes)


def model_current(thesaurus: Thesaurus) -> TrainedModel | None:
    in_use = Setup.objects.filter(thesaurus=thesaurus).values("model")
    return TrainedModel.objects.defer("arrays").filter(pk__in=in_use).first()


def model_open(trained: TrainedModel) -> "Model | None":
    """None if a newer model has just replaced it, or if another version of Termsmith stored it."""
    from classifier.core.model import ModelVersionError  # NumPy: not every page needs it

    try:
        return _model_load(trained.pk, trained.at)
    except ModelVersionError:
        if trained.revision == trained.thesaurus.revision:  # else it is to be replaced anyway
            with transaction.atomic():
                revision_raise(trained.thesaurus)
        return None


@lru_cache(maxsize=4)
def _model_load(key: int, at: object) -> "Model | None":  # `at`: keys recur after a restore
    from classifier.core.model import Model

    arrays = TrainedModel.objects.filter(pk=key).values_list("arrays", flat=True).first()
    return Model.from_bytes(bytes(arrays)) if arrays else None
