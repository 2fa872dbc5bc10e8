"""Sends the queued terms to one web source. Each source has its own job, and so its own waits."""

import time
from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet

from classifier.core.evidence import MOST_SNIPPETS, SNIPPETS_PER_TERM, Failure, Findings
from classifier.core.sources.web.client import ATTEMPTS, NotYetError
from classifier.evidence.fetching import evidence_store, fetch_revision_raise
from classifier.evidence.web.clients import client_open
from classifier.models import Search, Setup, WebSetup
from classifier.setup import setup_of
from thesaurus.core.errors import InputError
from thesaurus.jobs.models import Job
from thesaurus.jobs.queue import job_enqueue
from thesaurus.jobs.run import Run
from thesaurus.models import Term

BATCH_TERMS = 500
BATCH_SECONDS = 1
NOTABLE_WAIT = 10  # seconds


class Question(NamedTuple):
    term: int
    wording: str
    query: str


def run(run: Run) -> bool:
    job = run.job
    setup = setup_of(job.thesaurus)
    web = job.thesaurus.web_setups.get(source=job.subject)
    if not (questions := _questions(setup, _queue(web)[:BATCH_TERMS])):
        web.searches.exclude(pk__in=_queue(web)).delete()
        return True
    done = job.checkpoint.get("done", 0)
    run.progress(f"Asking {web}", done, done + web.searches.count())
    limit = MOST_SNIPPETS if web.entry.one_page else max(setup.snippets_per_term, SNIPPETS_PER_TERM)

    if answers := _ask(run, web, questions, limit):
        done += _store(job, web, answers, limit)
        job.checkpoint["done"] = done
    waits = run.rest.total_seconds() > NOTABLE_WAIT
    run.progress(f"Waiting for {web}" if waits else job.stage, done, job.total)
    if web.searches.exists():
        return False
    job_enqueue(job.thesaurus, "train")
    return True


def _queue(web: WebSetup) -> QuerySet[Search]:
    searches = web.searches.filter(Term.in_use("term"))
    return searches.order_by("rank", "attempts", "term")


def _questions(setup: Setup, searches: QuerySet[Search]) -> list[Question]:
    expansion = setup.expansion
    rows = searches.values_list("term", "term__label", "term__correction__words")
    return [
        Question(key, words or label, words or expansion.query(label)) for key, label, words in rows
    ]


def _ask(
    run: Run, web: WebSetup, questions: list[Question], limit: int
) -> dict[Question, Findings]:
    """As many as the batch's time and the rate limit allow."""
    # An admin may correct the setting meanwhile, and the old one's failure must not pause that.
    unchanged = WebSetup.objects.filter(pk=web.pk, setting=web.setting)
    try:
        client = client_open(web)
    except InputError as error:  # this worker's environment lacks the setting
        unchanged.update(paused=str(error))
        return dict.fromkeys(questions, Findings((), str(error), Failure.NEEDS_OPERATOR))

    answers = {}
    deadline = time.monotonic() + BATCH_SECONDS
    for question in questions:
        try:
            answers[question] = client.fetch(question.query, limit)
        except NotYetError as turn:
            run.rest = timedelta(seconds=turn.wait)
            break
        run.progress(run.job.stage, run.job.done + 1, run.job.total)
        if time.monotonic() > deadline:
            break
    if (client.failures, client.paused) != (web.failures, web.paused):
        unchanged.update(failures=client.failures, paused=client.paused)
    return answers


@transaction.atomic
def _store(job: Job, web: WebSetup, answers: Mapping[Question, Findings], limit: int) -> int:
    """Returns how many terms have left the queue. One that was reworded meanwhile stays."""
    revision = fetch_revision_raise(job)
    asked = web.searches.filter(term__in=[question.term for question in answers])
    fetched = {
        question.term: (question.wording, answers[question])
        for question in _questions(setup_of(job.thesaurus), asked)
        if question in answers
    }
    evidence_store(source=web.source, fetched=fetched, limit=limit, revision=revision)

    later = [key for key, (_, found) in fetched.items() if found.failure == Failure.TRY_LATER]
    answered = web.searches.filter(term__in=fetched)
    if later:
        again = answered.filter(term__in=later)
        again.update(attempts=F("attempts") + 1)
        again.exclude(rank=Search.Rank.ASKED_FOR).update(rank=Search.Rank.FAILED_BEFORE)
    return answered.exclude(term__in=later, attempts__lt=ATTEMPTS).delete()[0]
