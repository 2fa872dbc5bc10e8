"""Takes an intake back, without losing anyone's later work."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from thesaurus.bulk import rows_delete
from thesaurus.core.errors import ConflictError
from thesaurus.decisions import batch_undo
from thesaurus.intakes.definitions import definitions_withdraw
from thesaurus.models import Batch, Change, Decision, Edit, Intake, IntakeRow, Term
from thesaurus.revisions import revision_raise


@dataclass(frozen=True)
class Withdrawal:
    removed: int
    kept: int


def terms_removable(intake: Intake) -> QuerySet[Term]:
    """Its own terms, but for those that someone has decided, edited, used or added again since."""
    untouched = Q(decision=None) | Q(decision__batch=intake.batch_id or 0)
    synonyms = Decision.objects.filter(standing_for__state=Term.State.SYNONYM)
    # An intake's definitions go with it, and so are nobody's work on the term.
    edits = Edit.objects.filter(change__batch__intake=None, change__batch__undoes__intake=None)
    edits = edits.exclude(kind=Edit.Kind.TERM)
    return (
        intake.terms.filter(untouched, narrower=None, broader=None, related=None, replaces=None)
        .filter(comments=None)
        .exclude(pk__in=_other_rows(intake).values("term"))
        .exclude(pk__in=synonyms.filter(synonym_of__isnull=False).values("synonym_of"))
        .exclude(pk__in=Change.objects.filter(term__isnull=False).values("term"))
        .exclude(pk__in=edits.filter(term__isnull=False).values("term"))
        .exclude(pk__in=edits.filter(other__isnull=False).values("other"))
    )


@transaction.atomic
def intake_withdraw(*, intake: Intake, by: User | None) -> Withdrawal:
    """Remove its terms, and undo the domains and definitions that it gave. Its rows stay."""
    revision_raise(intake.thesaurus, wording=True)
    if intake.thesaurus.intakes.filter(pk=intake.pk, withdrawn_at__isnull=False).exists():
        raise ConflictError(f"{intake} has already been withdrawn.")
    removed = rows_delete(terms_removable(intake))
    if intake.batch and not Batch.objects.filter(undoes=intake.batch).exists():
        batch_undo(batch=intake.batch, by=by)
        definitions_withdraw(intake)
    kept = intake.terms.count()
    heirs = _other_rows(intake)
    intake.terms.filter(pk__in=heirs.values("term")).update(
        intake=Subquery(heirs.filter(term=OuterRef("pk")).values("intake")[:1])
    )
    intake.withdrawn_at = timezone.now()
    intake.save(update_fields=["withdrawn_at"])
    return Withdrawal(removed, kept)


def _other_rows(intake: Intake) -> QuerySet[IntakeRow]:
    others = intake.thesaurus.intakes.filter(withdrawn_at=None).exclude(pk=intake.pk)
    return IntakeRow.objects.filter(intake__in=others, term__isnull=False)
