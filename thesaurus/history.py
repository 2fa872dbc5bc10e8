"""The history: decisions and edits, one step after another."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from django.contrib.auth.models import User
from django.db.models import F, Prefetch, Q, QuerySet, prefetch_related_objects

from thesaurus.bulk import rows_insert
from thesaurus.core.chunks import chunks
from thesaurus.core.tables.writer import Cell
from thesaurus.models import Batch, Change, Decision, Edit, Term, Thesaurus

EDITS_SHOWN = 4
COLUMNS = (
    *("step", "when", "who", "action", "term", "iri"),
    *("change", "property", "language", "value", "value_iri", "previous"),
)


@dataclass(frozen=True)
class Step:
    batch: Batch
    change: Change | None
    decision: Decision | None  # its only one, or the one on the term in question
    edits: list[Edit]  # the first few
    has_more: bool

    @property
    def is_undone(self) -> bool:
        return hasattr(self.batch, "undone_by")

    @property
    def can_undo(self) -> bool:
        return not (
            self.batch.undoes_id or self.is_undone or (self.change and self.change.is_final)
        )


def arrivals_record(
    thesaurus: Thesaurus,
    *,
    file: str,
    added: Mapping[int, str],
    deleted: Mapping[str, str],
    by: User | None,
) -> None:
    """One step for the terms that a file added, by key, and deleted, by IRI, with their labels."""
    if not (added or deleted):
        return
    batch = thesaurus.batches.create(by=by, origin=Batch.Origin.FILE, size=0)
    done = " and ".join(verb for verb, some in (("added", added), ("deleted", deleted)) if some)
    Change.objects.create(batch=batch, title=f"Terms {done}", subject=file, is_final=True)
    rows: list[tuple[Cell, ...]] = [(key, True, label) for key, label in added.items()]
    # No term is left to point at, so the text keeps the IRI.
    rows += [(None, False, f"{label} <{iri}>") for iri, label in deleted.items()]
    shared = (batch.pk, Edit.Kind.TERM.value)
    fields = ("change", "kind", "term", "is_added", "text")
    rows_insert(Edit, fields, ((*shared, *row) for row in rows))


def batches_since(thesaurus: Thesaurus, day: date | None = None) -> QuerySet[Batch]:
    """Those that did something, the newest first. A day starts at midnight, UTC."""
    batches = thesaurus.batches.exclude(size=0, change=None).order_by("-pk")
    return batches.filter(at__gte=datetime.combine(day, time(), UTC)) if day else batches


def batches_about(term: Term) -> QuerySet[Batch]:
    edits = Edit.objects.filter(Q(term=term) | Q(other=term))
    steps = Q(pk__in=edits.values("change")) | Q(pk__in=term.decisions.values("batch"))
    return Batch.objects.filter(steps).order_by("-pk")


def steps_of(batches: QuerySet[Batch], *, about: Term | None = None) -> list[Step]:
    """For a page of batches. With `about`, each step tells only what it did to that term."""
    shown = list(batches.select_related("by", "undone_by", "change", "intake"))
    changes = {batch.pk: batch.change for batch in shown if hasattr(batch, "change")}
    edits = Edit.objects.annotate(term_label=F("term__label"))
    decisions = Decision.objects.filter(batch__in=[batch for batch in shown if batch.size == 1])
    if about:
        edits = edits.filter(Q(term=about) | Q(other=about))
        decisions = about.decisions.filter(batch__in=shown)
    first = Prefetch("edits", edits[: EDITS_SHOWN + 1], to_attr="first_edits")
    prefetch_related_objects(list(changes.values()), first)
    decisions = decisions.select_related("term", "synonym_of", "suggested")
    decided = {decision.batch_id: decision for decision in decisions.prefetch_related("domains")}
    steps = []
    for batch in shown:
        change = changes.get(batch.pk)
        own = getattr(change, "first_edits", [])
        has_more = len(own) > EDITS_SHOWN
        steps.append(Step(batch, change, decided.get(batch.pk), own[:EDITS_SHOWN], has_more))
    return steps


def history_rows(thesaurus: Thesaurus, batches: QuerySet[Batch]) -> Iterator[tuple[Cell, ...]]:
    """A header, and then a row for each decision and each value, the oldest first."""
    yield COLUMNS
    names = dict(thesaurus.domains.values_list("pk", "name"))
    for chunk in chunks(batches.select_related("by", "change").order_by("pk")):
        rows = defaultdict(list)
        for key, *row in (*_edit_rows(chunk), *_decision_rows(chunk, names)):
            rows[key].append(row)
        for batch in chunk:
            change = getattr(batch, "change", None)
            action = change.title if change else f"Decided {batch.get_origin_display()}"
            when = batch.at.isoformat(timespec="seconds")
            who = str(batch.by or "Command line")
            yield from ((batch.pk, when, who, action, *row) for row in rows[batch.pk])


def _edit_rows(batches: list[Batch]) -> Iterator[tuple[Cell, ...]]:
    edits = Edit.objects.filter(change__in=[batch.pk for batch in batches]).values_list(
        *("change", "term__label", "term__iri", "change__subject", "is_added", "kind"),
        *("language", "text", "other__iri"),
    )
    for key, label, iri, subject, is_added, kind, *value in edits:
        verb = "added" if is_added else "removed"
        if kind == Edit.Kind.TERM and not iri:
            label, _, iri = value[1].removesuffix(">").rpartition(" <")
        yield key, label or subject, iri, verb, Edit.TITLES[kind], *value, ""


def _decision_rows(batches: list[Batch], names: dict[int, str]) -> Iterator[tuple[Cell, ...]]:
    decisions = Decision.objects.filter(batch__in=batches)
    domains = defaultdict(list)
    for column in ("pk", "previous"):
        links = Decision.domains.through.objects.filter(decision__in=decisions.values(column))
        for key, domain in links.values_list("decision", "domain"):
            domains[key].append(names[domain])
    rows = decisions.order_by("pk").values_list(
        *("batch", "pk", "term__label", "term__iri", "state", "reason"),
        *("synonym_of__label", "synonym_of__iri", "previous", "previous__state"),
    )
    for batch, key, label, iri, state, reason, other, other_iri, previous, was in rows:
        value = sorted(set(domains[key])) or other or reason
        before = sorted(set(domains[previous])) or was
        yield batch, label, iri, "decided", state, "", value, other_iri, before
