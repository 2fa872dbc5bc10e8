"""Fetches the evidence that terms lack, a source at a time."""

import time
from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from classifier.core.evidence import Findings, Outcome
from classifier.models import Evidence, Setup
from classifier.setup import setup_of
from classifier.sources import sources_in_use
from thesaurus.jobs.queue import job_enqueue
from thesaurus.jobs.run import Run
from thesaurus.models import Term
from thesaurus.revisions import revision_raise

STAGE = "Fetching snippets"
BATCH_TERMS = 2000
BATCH_SECONDS = 2


def run(run: Run) -> bool:
    job = run.job
    setup = setup_of(job.thesaurus)
    sources = sources_in_use(setup)
    if not job.checkpoint:
        total = sum(_lacking(setup, name).count() for name in sources)
        job.checkpoint = {"done": 0, "total": total, "after": {}}
    checkpoint = job.checkpoint

    for name, in_use in sources.items():
        lacking = _lacking(setup, name).filter(pk__gt=checkpoint["after"].get(name, 0))
        if not (terms := list(lacking.order_by("pk").values_list("pk", "label")[:BATCH_TERMS])):
            continue
        run.progress(STAGE, checkpoint["done"], checkpoint["total"])
        source = in_use.open(run.progress)
        deadline = time.monotonic() + BATCH_SECONDS
        fetched = {}
        for key, label in terms:
            fetched[key] = source.fetch(label, setup.snippets_per_term)
            run.progress(STAGE, checkpoint["done"] + len(fetched), checkpoint["total"])
            if time.monotonic() > deadline:
                break
        # Suggestions appear during a long fetch, at intervals that double to keep training cheap.
        patience = max(timezone.now() - job.started_at, timedelta(seconds=BATCH_SECONDS))
        _store(setup, name, terms, fetched, patience)
        checkpoint["after"][name] = max(fetched)
        checkpoint["done"] += len(fetched)
        job.failures += sum(findings.outcome == Outcome.FAILED for findings in fetched.values())
        return False

    if checkpoint["done"]:
        job_enqueue(job.thesaurus, "train")
    return True


def _lacking(setup: Setup, source: str) -> QuerySet[Term]:
    """Terms without an answer to their present label. A failure is no answer."""
    limit = setup.snippets_per_term
    answered = Evidence.objects.filter(
        Q(outcome=Outcome.EMPTY) | Q(outcome=Outcome.FOUND, limit__gte=limit),
        term=OuterRef("pk"),
        source=source,
        query=OuterRef("label"),
    )
    terms = setup.thesaurus.terms.exclude(deprecated=True).exclude(state__in=Term.SET_ASIDE)
    return terms.exclude(Exists(answered))


@transaction.atomic
def _store(
    setup: Setup,
    source: str,
    terms: Sequence[tuple[int, str]],
    fetched: Mapping[int, Findings],
    patience: timedelta,
) -> None:
    revision = revision_raise(setup.thesaurus, patience=patience)
    if source not in sources_in_use(setup):  # a corpus, deleted during the batch
        return
    labels = dict(terms)
    Evidence.objects.bulk_create(
        [
            Evidence(
                term_id=key,
                source=source,
                query=labels[key],
                limit=setup.snippets_per_term,
                outcome=fetched[key].outcome,
                found=[[s.text, s.title, s.url, s.partial] for s in fetched[key].snippets],
                error=fetched[key].error,
                revision=revision,
            )
            for key in Term.objects.filter(pk__in=fetched).values_list("pk", flat=True)
        ],
        update_conflicts=True,
        unique_fields=["term", "source"],
        update_fields=["query", "limit", "outcome", "found", "error", "revision", "at"],
    )
