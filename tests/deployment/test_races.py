"""Writers that collide, on threads. On SQLite they queue; on PostgreSQL, the lock makes them."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connections

from classifier.review.deciding import terms_decide
from classifier.review.queue import Queue, leases_take, turn_next
from classifier.setup import setup_change
from termsmith.actions.thesauri import thesaurus_delete
from tests.helpers import add, decide, work
from thesaurus.core.errors import ConflictError
from thesaurus.decisions import Verdict
from thesaurus.intakes.withdraw import intake_withdraw
from thesaurus.jobs.runner import jobs_drain
from thesaurus.models import Batch, Decision, Term, Thesaurus

pytestmark = pytest.mark.django_db(transaction=True)

ROUNDS = 15


def together(*actions):
    def repeat(action):
        with closing(connections["default"]):
            for number in range(ROUNDS):
                action(number)

    with ThreadPoolExecutor(len(actions)) as pool:
        list(pool.map(repeat, actions))


def own(thesaurus):
    return Thesaurus.objects.get(pk=thesaurus.pk)


def test_reviewers_who_reach_for_the_same_terms_never_deadlock(kitchen, curator, colleague):
    keys = list(kitchen.terms.filter(state=Term.State.UNDECIDED).values_list("pk", flat=True))

    def review_as(reviewer):
        def review(number):
            thesaurus = own(kitchen)
            wanted = random.Random(f"{reviewer}{number}").sample(keys, len(keys))
            leases_take(thesaurus=thesaurus, keys=wanted, reviewer=reviewer)
            verdicts = dict.fromkeys(wanted[:6], Verdict(Term.State.UNDECIDED))
            terms_decide(
                thesaurus=thesaurus, verdicts=verdicts, by=reviewer, origin=Batch.Origin.EDIT
            )

        return review

    together(review_as(curator), review_as(colleague))
    assert Decision.objects.exclude(batch__by=None).count() == 2 * ROUNDS * 6


def test_no_term_is_served_to_two_reviewers(kitchen, curator, colleague, admin):
    add(kitchen, "term\n" + "\n".join(f"melon {number}" for number in range(3 * ROUNDS)))
    work(kitchen)
    kitchen.suggestions.update(route="review")
    served = []

    def review_as(reviewer):
        def review(_):
            thesaurus = own(kitchen)
            served.append(key := turn_next(queue=Queue(thesaurus), reviewer=reviewer).term.pk)
            verdicts = {key: Verdict(Term.State.NO_DOMAIN)}
            terms_decide(
                thesaurus=thesaurus, verdicts=verdicts, by=reviewer, origin=Batch.Origin.EDIT
            )

        return review

    together(*map(review_as, (curator, colleague, admin)))
    assert len(set(served)) == 3 * ROUNDS


def test_jobs_pass_over_terms_that_are_withdrawn_under_them(kitchen, curator, caplog):
    def come_and_go(number):
        thesaurus = own(kitchen)
        intake = add(thesaurus, "term\n" + "\n".join(f"melon {number} {n}" for n in range(50)))
        decide(thesaurus, "plum", "Fruit")
        intake_withdraw(intake=intake, by=curator)

    together(come_and_go, lambda _: jobs_drain(own(kitchen)))
    work(kitchen)
    assert set(kitchen.jobs.values_list("state", "error")) == {("done", "")}
    assert (kitchen.terms.count(), caplog.text) == (21, "")


def test_writing_to_a_thesaurus_that_has_just_been_deleted_is_refused(thesaurus):
    thesaurus_delete(own(thesaurus))
    with pytest.raises(ConflictError, match="has been deleted"):
        setup_change(thesaurus=thesaurus, changes={})
