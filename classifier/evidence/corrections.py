"""A curator's two remedies for misleading evidence."""

from django.db import transaction

from classifier.evidence.fetching import terms_lacking
from classifier.evidence.web.queue import searches_queue, webs_in_use
from classifier.models import Correction
from classifier.setup import setup_of
from thesaurus.core.errors import ConflictError
from thesaurus.core.language import tidy
from thesaurus.jobs.queue import job_enqueue
from thesaurus.models import Term
from thesaurus.revisions import revision_raise


@transaction.atomic
def snippet_strike(*, term: Term, key: str, struck: bool = True) -> None:
    """Keep a snippet and its repeats from the model, or give them back."""
    revision = revision_raise(term.thesaurus)
    if not any(snippet.key == key for found in term.evidence.all() for snippet in found.snippets):
        raise ConflictError("That snippet has just been replaced. Reload the page.")
    correction, _ = Correction.objects.get_or_create(term=term)
    correction.struck = sorted(
        {*correction.struck, key} if struck else {*correction.struck} - {key}
    )
    correction.save()
    term.evidence.update(revision=revision)  # which has the model read the term again


@transaction.atomic
def term_search_again(*, term: Term, words: str) -> None:
    """Ask every source for `words`, or for the label if there are none, ahead of other terms."""
    revision_raise(term.thesaurus)
    correction, _ = Correction.objects.get_or_create(term=term)
    if (words := tidy(words)) != correction.words:
        correction.words = words
        correction.save()
        term.evidence.update(query="")
    job_enqueue(term.thesaurus, "fetch")
    setup = setup_of(term.thesaurus)
    for web in webs_in_use(setup):
        searches_queue(web, terms_lacking(setup, web.source).filter(pk=term.pk), urgent=True)
