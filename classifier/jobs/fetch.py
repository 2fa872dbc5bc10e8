"""Fetches what terms lack from the local sources, one at a time, and queues web searches."""

import time
from collections.abc import Mapping

from django.db import transaction

from classifier.core.evidence import Findings
from classifier.evidence.fetching import (
    evidence_store,
    fetch_revision_raise,
    terms_lacking,
    terms_unknown,
)
from classifier.evidence.sources import sources_local
from classifier.evidence.web.queue import searches_follow
from classifier.models import Setup
from classifier.setup import setup_of
from thesaurus.jobs.models import Job
from thesaurus.jobs.queue import job_enqueue
from thesaurus.jobs.run import Run

STAGE = "Fetching snippets"
BATCH_TERMS = 2000
BATCH_SECONDS = 2


def run(run: Run) -> bool:
    job = run.job
    setup = setup_of(job.thesaurus)
    sources = sources_local(setup)
    if not job.checkpoint:
        searches_follow(setup)
        total = sum(terms_lacking(setup, name).count() for name in sources)
        job.checkpoint = {"done": 0, "total": total, "after": {}}
    checkpoint = job.checkpoint

    for name, local in sources.items():
        lacking = terms_lacking(setup, name).filter(pk__gt=checkpoint["after"].get(name, 0))
        if not (terms := list(lacking.order_by("pk").values_list("pk", "wording")[:BATCH_TERMS])):
            continue
        run.progress(STAGE, checkpoint["done"], checkpoint["total"])
        source = local.open(run.progress)
        deadline = time.monotonic() + BATCH_SECONDS
        fetched = {}
        for key, wording in terms:
            fetched[key] = wording, source.fetch(wording, setup.snippets_per_term)
            run.progress(STAGE, checkpoint["done"] + len(fetched), checkpoint["total"])
            if time.monotonic() > deadline:
                break
        _store(job, setup, name, fetched)
        checkpoint["after"][name] = max(fetched)
        checkpoint["done"] += len(fetched)
        job.failures += sum(bool(findings.error) for _, findings in fetched.values())
        return False

    Setup.objects.filter(pk=setup.pk).update(unknown_count=terms_unknown(job.thesaurus).count())
    if checkpoint["done"]:
        job_enqueue(job.thesaurus, "train")
    return True


@transaction.atomic
def _store(
    job: Job, setup: Setup, source: str, fetched: Mapping[int, tuple[str, Findings]]
) -> None:
    revision = fetch_revision_raise(job)
    if source in sources_local(setup):  # a corpus may be deleted during the batch
        limit = setup.snippets_per_term
        evidence_store(source=source, fetched=fetched, limit=limit, revision=revision)
