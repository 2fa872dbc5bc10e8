"""Choosing a thesaurus's sources, and how they are asked."""

from collections.abc import Collection
from functools import partial

from django.db import transaction

from classifier.core.evidence import SNIPPETS_PER_TERM, Snippet
from classifier.core.sources import WEB_SOURCES
from classifier.core.sources.web.queries import Expansion
from classifier.evidence.fetching import terms_searchable
from classifier.evidence.web.queue import search_job, searches_queue, terms_unqueued, webs_in_use
from classifier.models import Evidence, Setup, WebSetup
from classifier.setup import setup_change, setup_of
from thesaurus.core.chunks import chunks
from thesaurus.models import Thesaurus
from thesaurus.revisions import revision_raise

TRIAL_WAIT = 6  # seconds that a page may wait for its turn among the workers


@transaction.atomic
def evidence_settings_change(
    *, thesaurus: Thesaurus, sources: Collection[str], snippets_per_term: int, expansion: Expansion
) -> None:
    """`sources` are the local ones: a web source is turned on only by `web_turn_on`."""
    revision_raise(thesaurus)
    before = setup_of(thesaurus)
    changes = {
        "sources": [*sources, *(name for name in before.sources if name in WEB_SOURCES)],
        "snippets_per_term": snippets_per_term,
        "by_qualifier": expansion.by_qualifier,
        "hint": expansion.hint,
    }
    setup_change(thesaurus=thesaurus, changes=changes)
    if expansion != before.expansion:
        _evidence_outdate(before, expansion)
    if expansion != before.expansion or snippets_per_term > before.snippets_per_term:
        setup = setup_of(thesaurus)
        for web in webs_in_use(setup):
            _catch_up(setup, web)


@transaction.atomic
def web_turn_on(*, thesaurus: Thesaurus, source: str, setting: str = "") -> None:
    """Or change its setting, which also ends a pause. A free source starts at once."""
    revision_raise(thesaurus)
    web = _web_with(thesaurus, source, setting)
    web.entry.service(thesaurus.language, web.setting)  # refuses a setting that cannot be right
    web.save()
    setup = setup_of(thesaurus)
    setup.sources = list(dict.fromkeys([*setup.sources, source]))
    setup.save(update_fields=["sources"])
    _catch_up(setup, web)


@transaction.atomic
def web_turn_off(*, thesaurus: Thesaurus, source: str) -> None:
    """Forgets its setting, but keeps its snippets in case it is turned on again."""
    revision_raise(thesaurus)
    setup = setup_of(thesaurus)
    setup.sources = [name for name in setup.sources if name != source]
    setup.save(update_fields=["sources"])
    if web := thesaurus.web_setups.filter(source=source).first():
        search_job(web).delete()
        web.searches.all().delete()
        web.setting = ""
        web.save(update_fields=["setting"])


def web_try(*, thesaurus: Thesaurus, source: str, setting: str, words: str) -> list[Snippet]:
    """Send one search, which tests `setting` without saving it. Raises SourceError."""
    # Imported on use: no other page needs an HTTP library.
    from classifier.core.sources.web.client import turn_await
    from classifier.evidence.web.clients import client_open

    client = client_open(_web_with(thesaurus, source, setting))
    return turn_await(partial(client.ask, words, SNIPPETS_PER_TERM), longest=TRIAL_WAIT)


def wikipedia_decline(thesaurus: Thesaurus) -> None:
    Setup.objects.filter(thesaurus=thesaurus).update(wikipedia_declined=True)


def _web_with(thesaurus: Thesaurus, source: str, setting: str) -> WebSetup:
    """With a fresh start, and with `setting` unless that is blank. Neither is saved."""
    web, _ = thesaurus.web_setups.get_or_create(source=source)
    web.setting, web.paused, web.failures = setting or web.setting, "", 0
    return web


def _catch_up(setup: Setup, web: WebSetup) -> None:
    if not web.entry.paid:
        searches_queue(web, terms_unqueued(setup, web))


def _evidence_outdate(setup: Setup, new: Expansion) -> None:
    old = setup.expansion
    terms = terms_searchable(setup.thesaurus).exclude(correction__words__gt="")
    changed = [
        k for k, label in terms.values_list("pk", "label") if old.query(label) != new.query(label)
    ]
    for keys in chunks(changed):
        Evidence.objects.filter(term__in=keys, source__in=WEB_SOURCES).update(query="")
