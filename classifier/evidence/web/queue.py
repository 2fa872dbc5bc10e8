"""Decides which terms are sent to the web.

A free source follows the terms that people add or reword on the pages. A paid source, and the
terms of the `import` command, wait until someone who has seen their number starts the search.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from classifier.core.sources import WEB_SOURCES
from classifier.evidence.fetching import terms_lacking
from classifier.models import Search, Setup, WebSetup
from classifier.setup import setup_of
from thesaurus.bulk import rows_insert
from thesaurus.core.errors import ConflictError
from thesaurus.jobs.models import Job
from thesaurus.jobs.queue import job_enqueue
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Term, Thesaurus
from thesaurus.revisions import revision_raise

FIRST_EXAMPLES = 500  # enough for good suggestions while the rest is fetched


def webs_in_use(setup: Setup) -> list[WebSetup]:
    names = [name for name in setup.sources if name in WEB_SOURCES]
    return list(setup.thesaurus.web_setups.filter(source__in=names).order_by("source"))


def search_job(web: WebSetup) -> QuerySet[Job]:
    return Job.objects.filter(thesaurus=web.thesaurus_id, kind="search", subject=web.source)


def terms_unqueued(setup: Setup, web: WebSetup) -> QuerySet[Term]:
    """Those that lack this source's answer, and are not on their way to one."""
    lacking = terms_lacking(setup, web.source)
    if not search_job(web).filter(state=Job.State.ACTIVE).exists():
        return lacking
    return lacking.exclude(Exists(web.searches.filter(term=OuterRef("pk"))))


def searches_coming(setup: Setup) -> Q:
    """The filter for terms that will be sent to the web without anyone's asking."""
    active = setup.thesaurus.jobs.filter(kind="search", state=Job.State.ACTIVE).values("subject")
    queued = Q(Exists(Search.objects.filter(term=OuterRef("pk"), web__source__in=active)))
    if all(web.entry.paid for web in webs_in_use(setup)):
        return queued
    return queued | Q(revision__gt=setup.searched_revision)


@transaction.atomic
def searches_start(*, web: WebSetup, approved: int | None = None) -> int:
    """Resume a source, and queue all that it lacks. A paid one takes the number that was shown."""
    revision_raise(web.thesaurus)
    setup = setup_of(web.thesaurus)
    if web.source not in setup.sources:
        raise ConflictError(f"{web} has been turned off.")
    terms = terms_unqueued(setup, web)
    if web.entry.paid and (count := terms.count()) > (approved or 0):
        raise ConflictError(f"Nothing was sent: it would now take {count:,} paid queries.")
    WebSetup.objects.filter(pk=web.pk).update(paused="", failures=0)
    return searches_queue(web, terms)


@transaction.atomic
def searches_follow(setup: Setup) -> None:
    """Queue, for the free sources, the terms that have been added or reworded since last time."""
    thesaurus_lock(setup.thesaurus)
    since, until = setup.searched_revision, setup.thesaurus.revision
    if Setup.objects.filter(pk=setup.pk, searched_revision__lt=until).update(
        searched_revision=until
    ):
        for web in webs_in_use(setup):
            if not web.entry.paid:
                lacking = terms_lacking(setup, web.source)
                searches_queue(web, lacking.filter(revision__gt=since, revision__lte=until))


@contextmanager
def searches_withheld(thesaurus: Thesaurus) -> Iterator[None]:
    """No term that is added or reworded in this block is queued by itself."""
    if not webs_in_use(setup_of(thesaurus)):  # spares most imports one long transaction
        yield
        return
    with transaction.atomic():
        yield
        thesaurus.refresh_from_db(fields=["revision"])
        Setup.objects.filter(thesaurus=thesaurus).update(searched_revision=thesaurus.revision)


def searches_queue(web: WebSetup, terms: QuerySet[Term], *, urgent: bool = False) -> int:
    """Call in a transaction. Returns the number of terms."""
    if not (states := dict(terms.order_by("pk").values_list("pk", "state"))):
        return 0
    if not search_job(web).filter(state=Job.State.ACTIVE).exists():
        web.searches.all().delete()  # or one more search would revive a cancelled thousand
    ranks = dict.fromkeys(states, Search.Rank.ASKED_FOR) if urgent else _ranks(states)
    rows = ((web.pk, key, rank.value) for key, rank in ranks.items())
    rows_insert(Search, ("web", "term", "rank"), rows, replace_on=("term", "web"))
    job_enqueue(web.thesaurus, "search", web.source)
    return len(states)


def _ranks(states: dict[int, str]) -> dict[int, Search.Rank]:
    ranks = {
        key: Search.Rank.UNDECIDED if state == Term.State.UNDECIDED else Search.Rank.DECIDED
        for key, state in states.items()
    }
    examples = [key for key, state in states.items() if state == Term.State.ASSIGNED]
    spread = examples[:: len(examples) // FIRST_EXAMPLES + 1]  # files are often sorted by domain
    return ranks | dict.fromkeys(spread, Search.Rank.FIRST_EXAMPLE)
