"""Which evidence a thesaurus lacks, and storing what was fetched."""

from collections.abc import Mapping
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Coalesce, NullIf
from django.utils import timezone

from classifier.core.evidence import MOST_SNIPPETS, Failure, Findings, Outcome
from classifier.models import Evidence, Setup
from thesaurus.jobs.models import Job
from thesaurus.models import Term, Thesaurus
from thesaurus.revisions import revision_raise

_SHORTEST_PATIENCE = timedelta(seconds=2)
_LONGEST_PATIENCE = timedelta(minutes=1)


def terms_searchable(thesaurus: Thesaurus) -> QuerySet[Term]:
    """Each with its `wording`: the words that a curator gave it, or else its label."""
    words = NullIf("correction__words", Value(""), output_field=TextField())
    terms = thesaurus.terms.filter(Term.in_use())
    return terms.annotate(wording=Coalesce(words, "label"))


def terms_lacking(setup: Setup, source: str) -> QuerySet:
    """Those without an answer to their present wording. A failure that may pass is no answer."""
    enough = ~Q(outcome=Outcome.FAILED) & Q(limit__gte=setup.snippets_per_term)
    answered = Evidence.objects.filter(
        enough | Q(failure=Failure.INVALID_TERM),
        term=OuterRef("pk"),
        source=source,
        query=OuterRef("wording"),
    )
    return terms_searchable(setup.thesaurus).exclude(Exists(answered))


def terms_unknown(thesaurus: Thesaurus) -> QuerySet[Term]:
    """Those that no source knows as a whole."""
    telling = Evidence.objects.filter(term=OuterRef("pk"), is_telling=True)
    return terms_searchable(thesaurus).exclude(Exists(telling))


def fetch_revision_raise(job: Job) -> int:
    """Suggestions appear during a long fetch, at intervals that double to keep training cheap."""
    patience = min(max(timezone.now() - job.started_at, _SHORTEST_PATIENCE), _LONGEST_PATIENCE)
    return revision_raise(job.thesaurus, patience=patience)


def evidence_store(
    *, source: str, fetched: Mapping[int, tuple[str, Findings]], limit: int, revision: int
) -> None:
    """By term: the wording, and what it found. A failure leaves earlier snippets in place."""
    existing = Term.objects.filter(pk__in=fetched).values_list("pk", flat=True)
    rows = [_row(key, source, *fetched[key], limit, revision) for key in existing]
    always = ["query", "outcome", "failure", "error", "revision", "at"]
    for failed, fields in (True, always), (False, [*always, "limit", "is_telling", "found"]):
        Evidence.objects.bulk_create(
            [row for row in rows if bool(row.error) == failed],
            update_conflicts=True,
            unique_fields=["term", "source"],
            update_fields=fields,
        )


def _row(
    term: int, source: str, wording: str, findings: Findings, limit: int, revision: int
) -> Evidence:
    snippets = findings.snippets
    return Evidence(
        term_id=term,
        source=source,
        query=wording,
        limit=limit if len(snippets) == limit else MOST_SNIPPETS,  # or the source had no more
        outcome=findings.outcome,
        failure=findings.failure or "",
        is_telling=any(not snippet.partial for snippet in snippets),
        found=[snippet.row for snippet in snippets],
        error=findings.error,
        revision=revision,
    )
