"""Looks for terms that new candidates may be synonyms of."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from classifier.core.synonyms import Match, matches_find
from classifier.models import NearMatch, Setup
from classifier.review.doubts import acceptance_withdraw
from classifier.setup import setup_of
from classifier.standing import UNDECIDED
from thesaurus.core.chunks import chunks
from thesaurus.core.language import is_foreign
from thesaurus.jobs.run import Run
from thesaurus.models import Term, Thesaurus
from thesaurus.revisions import revision_raise

STAGE = "Comparing labels"


def run(run: Run) -> bool:
    thesaurus = run.job.thesaurus
    setup, revision = setup_of(thesaurus), thesaurus.revision
    candidates = thesaurus.terms.filter(
        UNDECIDED, intake__isnull=False, revision__gt=setup.matched_revision
    )
    if new := dict(candidates.values_list("pk", "label")):
        run.progress(STAGE, 0, len(new))
        matches = matches_find(new, _labels_in_use(thesaurus), language=thesaurus.language)
        for keys in chunks(new):
            _store(thesaurus, keys, matches)
        run.progress(STAGE, len(new), len(new))
    Setup.objects.filter(pk=setup.pk).update(matched_revision=revision)
    return True


def _labels_in_use(thesaurus: Thesaurus) -> list[tuple[int, str]]:
    labels = thesaurus.labels.filter(Term.in_use("term"))
    return [
        (key, text)
        for key, text, language in labels.values_list("term", "text", "language")
        if not is_foreign(language, thesaurus.language)
    ]


@transaction.atomic
def _store(thesaurus: Thesaurus, keys: Sequence[int], matches: Mapping[int, Match]) -> None:
    revision_raise(thesaurus)
    found = {key: matches[key] for key in keys if key in matches}
    involved = [*found, *(match.key for match in found.values())]
    alive = set(Term.objects.filter(pk__in=involved).values_list("pk", flat=True))
    NearMatch.objects.filter(term__in=keys).delete()
    NearMatch.objects.bulk_create(
        NearMatch(term_id=key, other_id=match.key, label=match.label)
        for key, match in found.items()
        if {key, match.key} <= alive
    )
    acceptance_withdraw(found)
