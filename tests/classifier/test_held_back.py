"""What keeps a term from being accepted, however sure the model is."""

import uuid

import pytest

from classifier.models import NearMatch, Suggestion
from classifier.review.cards import card_for
from classifier.review.deciding import accepted_approve
from classifier.review.queue import Queue
from classifier.review.screens import screen_confirm, screen_next
from classifier.standing import Standing
from termsmith.actions.demo import demo_create
from tests.helpers import add, decide, domain, placed, term, work
from thesaurus.decisions import batch_undo
from thesaurus.editing.retiring import term_deprecate
from thesaurus.jobs.runner import batch_run, jobs_due
from thesaurus.models import Term


def test_a_term_is_not_accepted_into_a_domain_that_a_person_unticked(admin):
    demo = demo_create(by=admin)
    work(demo)
    surest = demo.suggestions.filter(route="accept").latest("confidence")
    screen_confirm(domain=surest.domain, shown=[surest.pk], ticked=[], by=admin, token=uuid.uuid4())
    assert placed(demo, surest.term.label).standing == Standing.REVIEW
    work(demo)
    assert placed(demo, surest.term.label).standing == Standing.REVIEW


def test_undoing_a_screen_takes_back_its_unticks(kitchen, curator):
    fruit, mango, plum = domain(kitchen, "Fruit"), term(kitchen, "mango"), term(kitchen, "plum")
    for _ in range(2):
        batch = screen_confirm(
            domain=fruit,
            shown=[mango.pk, plum.pk],
            ticked=[plum.pk],
            by=curator,
            token=uuid.uuid4(),
        )
        assert mango.suggestion not in screen_next(
            queue=Queue(kitchen), domain=fruit, reviewer=curator
        )
        batch_undo(batch=batch, by=curator)
        assert mango.suggestion in screen_next(queue=Queue(kitchen), domain=fruit, reviewer=curator)


def test_a_near_match_ends_acceptance_without_waiting_for_a_training(kitchen):
    add(kitchen, "term\nviolins")
    key = term(kitchen, "violins").pk
    music = domain(kitchen, "Music")
    Suggestion.objects.create(
        term_id=key, thesaurus=kitchen, domain=music, confidence=1, route="accept", priority=0
    )
    assert batch_run(jobs_due().filter(kind="match"))
    assert placed(kitchen, "violins").standing == Standing.REVIEW


def test_a_deprecated_term_is_not_offered_as_a_near_match(kitchen):
    term_deprecate(term=term(kitchen, "violin"), replacements=[], by=None)
    add(kitchen, "term\nviolins")
    work(kitchen)
    assert not NearMatch.objects.exists()


@pytest.mark.parametrize("end", ["rejected", "deprecated"])
def test_a_near_match_lapses_when_the_other_term_goes_out_of_use(kitchen, curator, end):
    add(kitchen, "term\nviolins")
    work(kitchen)
    if end == "rejected":
        decide(kitchen, "violin", state=Term.State.REJECTED)
    else:
        term_deprecate(term=term(kitchen, "violin"), replacements=[], by=None)
    violins = term(kitchen, "violins")
    screen = screen_next(queue=Queue(kitchen), domain=domain(kitchen, "Music"), reviewer=curator)
    assert card_for(violins).near_match is None
    assert violins in [suggestion.term for suggestion in screen]


def test_approving_the_sure_terms_leaves_the_suggestions_for_the_rest(admin):
    demo = demo_create(by=admin)
    work(demo)
    rest = demo.suggestions.exclude(route="accept").values_list("term", "domain", "route")
    before = set(rest)
    assert accepted_approve(thesaurus=demo, terms=demo.terms.all(), by=admin).size > 100
    work(demo)
    assert before
    assert set(rest.all()) == before
