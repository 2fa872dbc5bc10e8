"""Trains a model on the decisions so far, and scores every undecided term with it."""

from datetime import timedelta

from django.db import transaction

from classifier.core.model import Model
from classifier.core.training import train
from classifier.evidence.sources import sources_local
from classifier.models import Report, Setup
from classifier.parents.queue import parents_refresh
from classifier.review.spot_checks import spot_checks_recent
from classifier.setup import model_current, setup_of
from classifier.training.pools import pool_for
from classifier.training.roster import Roster, roster_read
from classifier.training.suggestions import suggestions_store
from thesaurus.bulk import statistics_refresh
from thesaurus.core.memory import collector_paused
from thesaurus.jobs.models import Job
from thesaurus.jobs.queue import job_enqueue
from thesaurus.jobs.run import Run
from thesaurus.locking import thesaurus_lock

REPORT_DELAY = timedelta(seconds=5)  # one report serves a run of quick decisions
AUDIT_GROWTH = 0.05


@collector_paused()
def run(run: Run) -> bool:
    thesaurus = run.job.thesaurus  # read first, so its revision is no newer than what follows
    setup, current = setup_of(thesaurus), model_current(thesaurus)
    if current and current.revision == thesaurus.revision:
        return True
    roster = roster_read(setup)
    fetched = thesaurus.jobs.filter(kind="fetch", state=Job.State.DONE)
    if not roster.is_whole and sources_local(setup) and fetched.exists():
        job_enqueue(thesaurus, "fetch")  # the last one passed over terms that are back in use
    if not roster.domains:
        thesaurus.trained_models.only("pk").delete()
    if not (roster.domains and roster.keys):
        return True
    model, suggestions = train(
        pool_for(setup, roster, run.progress),
        domains=roster.domains,
        examples=roster.examples,
        waiting=roster.waiting,
        background=[*roster.waiting, *roster.approved],
        spot_checks=spot_checks_recent(thesaurus),
        progress=run.progress,
    )
    stored = thesaurus.suggestions.count()
    suggestions_store(thesaurus, roster, suggestions, run.progress)
    statistics_refresh(terms=len(roster.waiting) - stored)
    _switch(setup, roster, model)

    parents_refresh(thesaurus, size=len(roster.keys))
    job_enqueue(thesaurus, "group", delay=REPORT_DELAY if current else timedelta())
    audit = thesaurus.reports.filter(kind=Report.Kind.MISFILED).only("example_count").first()
    audited = audit.example_count if audit else 0
    if abs(len(roster.examples) - audited) > AUDIT_GROWTH * audited:
        job_enqueue(thesaurus, "audit", delay=REPORT_DELAY)
    return True


@transaction.atomic
def _switch(setup: Setup, roster: Roster, model: Model) -> None:
    thesaurus = setup.thesaurus
    thesaurus_lock(thesaurus)
    trained = thesaurus.trained_models.create(
        revision=thesaurus.revision,
        domain_keys=roster.domain_keys,
        example_count=len(roster.examples),
        accepting=model.acceptance.active,
        expected_precision=model.acceptance.expected_precision,
        note=model.acceptance.note,
        arrays=model.to_bytes(),
    )
    Setup.objects.filter(pk=setup.pk).update(model=trained)
    thesaurus.trained_models.exclude(pk=trained.pk).only("pk").delete()
