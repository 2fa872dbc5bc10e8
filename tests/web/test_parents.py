"""The queue of new terms that lack a broader term."""

from datetime import timedelta

import pytest
from django.utils import timezone

from classifier.jobs import parents as parents_job
from classifier.models import Lease, ParentSuggestion
from tests.editing.helpers import ZOO, linked, skos, triples
from tests.helpers import add, decide, domains_of, said, term, url, work
from thesaurus.editing.terms import term_broader_add
from thesaurus.intakes.withdraw import intake_withdraw
from thesaurus.jobs.models import Job
from thesaurus.models import ParentChoice, Term


@pytest.fixture
def zoo(thesaurus):
    skos(thesaurus, ZOO)
    add(thesaurus, "term,domain\nSea birds,Animals\nChain hoist,Machines\nStork,\n")
    work(thesaurus)
    return thesaurus


@pytest.fixture
def client(client_of, curator):
    return client_of(curator)


def card(client, thesaurus):
    return client.get(url(thesaurus, "parents")).context


def offered(client, thesaurus):
    return [offer.parent.label for offer in card(client, thesaurus)["offers"]]


def found(client, thesaurus, label, query):
    fields = {"term": term(thesaurus, label).pk, "q": query}
    hits = client.get(url(thesaurus, "parents-search"), fields).context["hits"]
    return [hit.term.label for hit in hits]


def choose(client, thesaurus, label, parent=None):
    fields = {"parent": term(thesaurus, parent).pk} if parent else {"top": "on"}
    return client.post(url(thesaurus, "parents-choose", term(thesaurus, label).pk), fields)


def undo(client, thesaurus):
    return client.post(url(thesaurus, "parents-undo", card(client, thesaurus)["recent"][0].pk))


def test_a_card_offers_five_parents_with_their_paths_and_children(zoo, client):
    shown = card(client, zoo)
    assert (shown["term"].label, shown["waiting"], len(shown["offers"])) == ("Sea birds", 2, 5)
    offers = {offer.parent.label: offer for offer in shown["offers"]}
    assert next(iter(offers)) == "Birds"
    assert offers["Waders"].path == ["Animals", "Birds"]
    assert offers["Waders"].children == ["Aigrette", "Heron"]


def test_only_decided_terms_of_intakes_wait(zoo, client):
    decide(zoo, "Stork", "Animals", state=Term.State.APPROVED)
    assert card(client, zoo)["waiting"] == 3
    decide(zoo, "Stork", state=Term.State.REJECTED)
    Term.objects.filter(label="Sea birds").update(deprecated=True)
    assert card(client, zoo)["waiting"] == 1


def test_a_choice_is_exported_and_can_be_undone(zoo, client):
    before = triples(zoo)
    choose(client, zoo, "Sea birds", "Birds")
    assert linked(zoo, "Sea birds", "broader") == ["Birds"]
    assert any("#broader> <http://example.org/birds>" in line for line in triples(zoo) - before)
    assert card(client, zoo)["term"].label == "Chain hoist"
    undo(client, zoo)
    assert triples(zoo) == before
    assert card(client, zoo)["term"].label == "Sea birds"


def test_a_top_term_leaves_the_queue_until_that_is_undone(zoo, client):
    choose(client, zoo, "Sea birds")
    assert card(client, zoo)["waiting"] == 1
    assert "Kept as a top term" in client.get(url(zoo, "history")).text
    undo(client, zoo)
    assert card(client, zoo)["term"].label == "Sea birds"


def test_a_top_term_is_exported_as_a_top_concept(thesaurus, client):
    groups = """
    :nature a s:Collection ; s:prefLabel "Nature"@en ; s:member :animals .
    :craft a s:Collection ; s:prefLabel "Craft"@en ; s:member :machines .
    """
    skos(thesaurus, ZOO + groups, grouping="collections")
    add(thesaurus, "term,domain\nPlants,Nature\n")
    before = triples(thesaurus)
    choose(client, thesaurus, "Plants")
    [added] = triples(thesaurus) - before
    assert f"#hasTopConcept> <{term(thesaurus, 'Plants').iri}>" in added
    undo(client, thesaurus)
    assert triples(thesaurus) == before


def test_a_top_term_outlives_its_intake(zoo, client):
    choose(client, zoo, "Sea birds")
    assert intake_withdraw(intake=zoo.intakes.get(), by=None).kept == 1


def test_a_change_of_domains_is_announced(zoo, client):
    assert "domains of 1 term changed" in said(choose(client, zoo, "Sea birds", "Hoist"))
    assert "Machines" in domains_of(zoo, "Sea birds")


def test_a_skipped_term_comes_last(zoo, client):
    client.post(url(zoo, "parents-skip", term(zoo, "Sea birds").pk))
    assert card(client, zoo)["term"].label == "Chain hoist"
    choose(client, zoo, "Chain hoist", "Hoist")
    assert card(client, zoo)["term"].label == "Sea birds"


def test_reviewers_get_different_terms(zoo, client, client_of, colleague):
    other = client_of(colleague)
    assert card(client, zoo)["term"] != card(other, zoo)["term"]
    choose(other, zoo, "Chain hoist", "Hoist")
    assert "Others hold the last terms" in other.get(url(zoo, "parents")).text
    Lease.objects.update(until=timezone.now() - timedelta(seconds=1))
    assert card(other, zoo)["term"].label == "Sea birds"


def test_the_second_answer_is_refused_and_a_repeated_one_is_not(zoo, client, client_of, colleague):
    choose(client, zoo, "Sea birds", "Birds")
    assert not said(choose(client, zoo, "Sea birds", "Birds"))
    assert "under “Birds”" in said(choose(client_of(colleague), zoo, "Sea birds", "Fowl"))
    assert linked(zoo, "Sea birds", "broader") == ["Birds"]
    assert ParentChoice.objects.count() == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda zoo: Term.objects.filter(label="Birds").update(deprecated=True),
        lambda zoo: decide(zoo, "Birds", state=Term.State.REJECTED),
        lambda zoo: Term.objects.filter(label="Birds").update(
            state=Term.State.UNDECIDED, intake=zoo.intakes.get()
        ),
        lambda zoo: term(zoo, "Birds").broader.add(term(zoo, "Sea birds")),
    ],
    ids=["deprecated", "rejected", "candidate", "descendant"],
)
def test_what_cannot_be_a_parent_is_not_offered_even_by_an_old_suggestion(zoo, client, spoil):
    assert "Birds" in found(client, zoo, "Sea birds", "bird")
    spoil(zoo)
    labels = offered(client, zoo)
    assert len(labels) == 5
    assert "Birds" not in labels
    assert found(client, zoo, "Sea birds", "bird") == []
    assert said(choose(client, zoo, "Sea birds", "Birds"))
    assert linked(zoo, "Sea birds", "broader") == []


def test_a_new_term_can_be_the_next_ones_parent(zoo, client):
    choose(client, zoo, "Sea birds", "Birds")
    choose(client, zoo, "Chain hoist", "Hoist")
    add(zoo, "term,domain\nElectric chain hoist,Machines\n")
    work(zoo)
    assert "Chain hoist" in offered(client, zoo)[:2]


def test_a_card_does_not_wait_for_its_suggestions(zoo, client, monkeypatch):
    monkeypatch.setattr(parents_job, "AHEAD", 1)
    ParentSuggestion.objects.all().delete()
    client.post(url(zoo, "parents-skip", term(zoo, "Sea birds").pk))
    assert "on their way" in client.get(url(zoo, "parents")).text
    work(zoo)
    offers = client.get(url(zoo, "parents-offers", term(zoo, "Chain hoist").pk)).context["offers"]
    assert offers[0].parent.label == "Hoist"


def test_a_failed_job_is_shown_and_not_restarted(zoo, client):
    ParentSuggestion.objects.all().delete()
    zoo.jobs.filter(kind="parents").update(state=Job.State.FAILED)
    assert "Suggesting has stopped" in client.get(url(zoo, "parents")).text


def test_the_overview_leads_there_only_if_there_is_a_hierarchy(kitchen, client):
    assert url(kitchen, "parents") not in client.get(url(kitchen, "overview")).text
    assert "No hierarchy" in client.get(url(kitchen, "parents")).text
    assert not kitchen.jobs.filter(kind="parents").exists()
    term_broader_add(term=term(kitchen, "pear"), broader=term(kitchen, "apple"), by=None)
    assert url(kitchen, "parents") in client.get(url(kitchen, "overview")).text


@pytest.mark.parametrize("fields", [{}, {"parent": "x"}, {"parent": 10**30}, {"parent": 10**9}])
def test_a_bad_form_changes_nothing(zoo, client, fields):
    response = client.post(url(zoo, "parents-choose", term(zoo, "Sea birds").pk), fields)
    assert response.status_code in (302, 404)
    assert not ParentChoice.objects.exists()


def test_only_curators_place_terms(zoo, client_of, viewer, stranger):
    for user in (viewer, stranger):
        assert client_of(user).get(url(zoo, "parents")).status_code in (403, 404)
        assert choose(client_of(user), zoo, "Sea birds", "Birds").status_code in (403, 404)


def test_a_card_takes_a_fixed_number_of_queries(zoo, client, django_assert_max_num_queries):
    choose(client, zoo, "Chain hoist", "Hoist")
    with django_assert_max_num_queries(32):
        client.get(url(zoo, "parents"))
