"""Recording and undoing decisions. Nothing else writes a term's state or domains."""

import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, Q, Subquery, Value
from django.db.models.functions import Coalesce

from thesaurus.bulk import rows_insert
from thesaurus.core.chunks import chunks
from thesaurus.core.errors import ConflictError, InputError
from thesaurus.models import Batch, Decision, Domain, Term, Thesaurus
from thesaurus.revisions import revision_raise
from thesaurus.synonyms import labels_lend

WITH_DOMAINS = (Term.State.ASSIGNED, Term.State.APPROVED)

# Terms whose decision an undo must pass over.
_UNDONE = Q(decision__batch__undone_by__isnull=False)
_SYNONYM_OF_NOTHING = Q(decision__state=Term.State.SYNONYM) & (
    Q(decision__synonym_of=None) | Q(decision__synonym_of__decision__state__in=Term.SET_ASIDE)
)


@dataclass(frozen=True, slots=True)
class Verdict:
    """A decision about to be recorded. Terms and domains are given by their keys."""

    state: Term.State
    domains: Collection[int] = ()
    synonym_of: int | None = None
    reason: str = ""
    suggested: int | None = None
    confidence: float | None = None


class StaleError(ConflictError):
    """The term was decided after the page that offered it had loaded."""

    def __init__(self, term: Term) -> None:
        self.term = term
        if decision := term.decision:
            who = decision.batch.by or "An import"
            news = f"{who} has decided “{term}” in the meantime: {decision.summary}."
        else:
            news = f"The decision on “{term}” has been undone in the meantime."
        super().__init__(f"{news} Yours was not recorded.")


@transaction.atomic
def decisions_record(
    *,
    thesaurus: Thesaurus,
    verdicts: Mapping[int, Verdict],
    by: User | None,
    origin: Batch.Origin,
    token: uuid.UUID | None = None,
    seen: Mapping[int, int | None] | None = None,
) -> Batch:
    """Record a verdict for each term, all or none, as one batch.

    A repeated `token` returns the earlier batch, if that said the same. `seen` gives the decision
    that the person saw standing on a term; if another stands now, StaleError is raised.
    """
    revision_raise(thesaurus)
    if token and (earlier := thesaurus.batches.filter(token=token).first()):
        recorded = earlier.decisions.prefetch_related("domains").iterator(chunk_size=2000)
        if len(repeats_among(recorded, verdicts)) < len(verdicts):
            raise ConflictError("That form had been sent before. Nothing was recorded; try again.")
        return earlier
    _validate(thesaurus, verdicts)
    batch = thesaurus.batches.create(
        token=token or uuid.uuid4(), by=by, origin=origin, size=len(verdicts)
    )
    for keys in chunks(verdicts):
        standing = dict(thesaurus.terms.filter(pk__in=keys).values_list("pk", "decision"))
        if len(standing) < len(keys):
            raise ConflictError("A term has been removed in the meantime. Nothing was recorded.")
        for key, decision in standing.items():
            if seen and seen.get(key, decision) != decision:
                raise StaleError(Term.objects.get(pk=key))
        _append(batch, {key: verdicts[key] for key in keys}, standing)
        # Asked for the first in descending order, PostgreSQL may walk all decisions for each term.
        own = Decision.objects.filter(term=OuterRef("pk")).values("term")
        newest = own.annotate(newest=Max("pk")).values("newest")
        Term.objects.filter(pk__in=keys).update(decision=Subquery(newest))
        _terms_follow_decisions(thesaurus, keys)
    return batch


def repeats_among(decisions: Iterable[Decision], verdicts: Mapping[int, Verdict]) -> dict[int, int]:
    """Those that say what their term's verdict says, by term."""
    return {
        decision.term_id: decision.pk
        for decision in decisions
        if (verdict := verdicts.get(decision.term_id))
        and (decision.state, decision.synonym_of_id) == (verdict.state, verdict.synonym_of)
        and decision.reason == verdict.reason
        and {domain.pk for domain in decision.domains.all()} == set(verdict.domains)
    }


@dataclass(frozen=True)
class Undone:
    terms: Sequence[int]
    kept: Sequence[Term]  # decided again since, and so left alone


@transaction.atomic
def batch_undo(*, batch: Batch, by: User | None) -> Undone:
    """Give each term of the batch the last decision before it that can still stand."""
    thesaurus = batch.thesaurus
    revision_raise(thesaurus)
    if batch.undoes_id or Batch.objects.filter(undoes=batch).exists():
        raise ConflictError("That has already been undone.")
    standing = dict(batch.decisions.filter(term__decision=F("pk")).values_list("term", "pk"))
    kept = list(Term.objects.filter(decisions__batch=batch).exclude(decision__batch=batch))
    undo = thesaurus.batches.create(
        by=by, origin=Batch.Origin.UNDO, size=len(standing), undoes=batch
    )
    _step_back(standing, _UNDONE)  # first, since a synonym's term may be in the batch too
    _step_back(standing, _UNDONE | _SYNONYM_OF_NOTHING)
    for keys in chunks(standing):
        _append(undo, _verdicts_standing(keys), standing)
        _terms_follow_decisions(thesaurus, keys)
    return Undone(list(standing), kept)


@transaction.atomic
def batch_redo(*, batch: Batch, by: User | None) -> Batch:
    """Decide again as an undone batch did, but for the terms that were decided after the undo."""
    revision_raise(batch.thesaurus)
    later = Decision.objects.filter(term=OuterRef("term"), batch__gt=OuterRef("batch__undone_by"))
    undone = Decision.objects.filter(batch__undoes=batch).values("term")
    decisions = batch.decisions.filter(~Exists(later), term__in=undone).prefetch_related("domains")
    verdicts = {
        d.term_id: Verdict(Term.State(d.state), domains, d.synonym_of_id, d.reason)
        for d in decisions.iterator(chunk_size=2000)
        if (domains := [domain.pk for domain in d.domains.all()]) or d.state not in WITH_DOMAINS
    }
    if not verdicts:
        raise ConflictError("There is nothing to redo: its terms have all been decided since.")
    origin = Batch.Origin(batch.origin)
    return decisions_record(thesaurus=batch.thesaurus, verdicts=verdicts, by=by, origin=origin)


def decisions_transfer(domain: Domain, *, to: Domain) -> None:
    """Make every decision on `domain` name `to`, past ones too, since an undo may revive them."""
    for link, owner in ((Decision.domains.through, "decision"), (Term.domains.through, "term")):
        in_both = {f"{owner}__in": link.objects.filter(domain=to).values(owner)}
        link.objects.filter(domain=domain).exclude(**in_both).update(domain=to)
    Decision.objects.filter(suggested=domain).update(suggested=to)


def decisions_void(domain: Domain) -> None:
    """Before a domain goes: decisions that name it alone stop standing, now and after undos."""
    elsewhere = Decision.domains.through.objects.exclude(domain=domain)
    void = domain.decisions.exclude(Exists(elsewhere.filter(decision=OuterRef("pk")))).values("pk")
    Term.objects.filter(decision__in=void).update(decision=None, state=Term.State.UNDECIDED)
    Decision.objects.filter(previous__in=void).update(previous=None)


def _validate(thesaurus: Thesaurus, verdicts: Mapping[int, Verdict]) -> None:
    domains = set(thesaurus.domains.values_list("pk", flat=True))
    set_aside = {key for key, verdict in verdicts.items() if verdict.state in Term.SET_ASIDE}
    others = thesaurus.terms.exclude(state__in=Term.SET_ASIDE)
    for verdict in verdicts.values():
        if bool(verdict.domains) != (verdict.state in WITH_DOMAINS):
            raise InputError("Choose at least one domain.")
        if not domains.issuperset(verdict.domains):
            raise ConflictError("That domain has been deleted or merged. Choose another.")
        if verdict.state == Term.State.SYNONYM:
            other = verdict.synonym_of or 0
            if other in set_aside or not others.filter(pk=other).exists():
                raise ConflictError("The other term has been rejected or is itself a synonym.")


def _append(
    batch: Batch, verdicts: Mapping[int, Verdict], previous: Mapping[int, int | None]
) -> None:
    said = ["state", "synonym_of", "reason", "suggested", "confidence"]
    rows = ((batch.pk, key, previous[key], *attrgetter(*said)(verdicts[key])) for key in verdicts)
    rows_insert(Decision, ["batch", "term", "previous", *said], rows)
    added = Decision.objects.filter(term__in=verdicts).values_list("term").annotate(Max("pk"))
    links = ((pk, domain) for key, pk in added for domain in set(verdicts[key].domains))
    rows_insert(Decision.domains.through, ["decision", "domain"], links)


def _step_back(terms: Collection[int], void: Q) -> None:
    previous = Subquery(Decision.objects.filter(pk=OuterRef("decision")).values("previous"))
    for keys in chunks(terms):
        while Term.objects.filter(void, pk__in=keys).update(decision=previous):
            pass


def _verdicts_standing(keys: Sequence[int]) -> dict[int, Verdict]:
    domains = defaultdict(list)
    links = Decision.domains.through.objects.filter(decision__standing_for__in=keys)
    for decision, domain in links.values_list("decision", "domain"):
        domains[decision].append(domain)
    return dict.fromkeys(keys, Verdict(Term.State.UNDECIDED)) | {
        d.term_id: Verdict(Term.State(d.state), domains[d.pk], d.synonym_of_id, d.reason)
        for d in Decision.objects.filter(standing_for__in=keys)
    }


def _terms_follow_decisions(thesaurus: Thesaurus, keys: Sequence[int]) -> None:
    """Copy onto these terms what their standing decisions say."""
    terms = Term.objects.filter(pk__in=keys)
    state = Subquery(Decision.objects.filter(pk=OuterRef("decision")).values("state"))
    terms.update(state=Coalesce(state, Value(Term.State.UNDECIDED)))
    link = Term.domains.through
    link.objects.filter(term__in=keys).delete()
    chosen = terms.filter(decision__domains__isnull=False).values_list("pk", "decision__domains")
    rows_insert(link, ["term", "domain"], chosen)
    labels_lend(thesaurus, keys)
