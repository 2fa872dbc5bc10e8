from classifier.core.entities import Route
from classifier.models import Suggestion
from tests.helpers import add, decide, domain, domains_of, placed, term, url, work

BIRDS = {"name": "Birds", "description": "Animals with feathers", "examples": "sparrow\n\neagle\n"}


def test_a_new_domain_rescores_undecided_terms(kitchen, admin, client_of):
    add(kitchen, "term\nfalcon")
    work(kitchen)
    client_of(admin).post(url(kitchen, "domain-create"), BIRDS)
    work(kitchen)
    assert domains_of(kitchen, "sparrow") == ["Birds"]
    assert placed(kitchen, "falcon").suggested == [domain(kitchen, "Birds")]


def test_a_known_example_keeps_its_other_domain(kitchen, admin, client_of):
    client_of(admin).post(url(kitchen, "domain-create"), BIRDS | {"examples": "Apple"})
    assert domains_of(kitchen, "apple") == ["Birds", "Fruit"]


def test_a_taken_name_is_refused_and_the_form_keeps_what_was_typed(kitchen, admin, client_of):
    response = client_of(admin).post(url(kitchen, "domain-create"), BIRDS | {"name": "fruit"})
    assert "already a domain called “Fruit”" in response.text and "sparrow" in response.text
    assert not kitchen.terms.filter(label="sparrow").exists()


def test_a_curator_cannot_add_one(kitchen, curator, client_of):
    assert client_of(curator).post(url(kitchen, "domain-create"), BIRDS).status_code == 403


def test_its_page_shows_its_top_words(kitchen, viewer, client_of):
    response = client_of(viewer).get(url(kitchen, "domain", domain(kitchen, "Tools").pk))
    assert "tool" in [word for word, _ in response.context["top_words"][:5]]


def test_out_of_topic_terms_become_a_domain_in_one_step(kitchen, admin, client_of):
    birds = ["sparrow", "eagle", "falcon", "heron"]
    add(kitchen, "\n".join(["term", *birds]))
    work(kitchen)
    Suggestion.objects.filter(term__label__in=birds).update(route=Route.OUT_OF_TOPIC)
    client = client_of(admin)
    groups = client.get(url(kitchen, "strays")).context["groups"]
    assert {label for _, terms in groups for _, label in terms} >= set(birds)
    keys = [term(kitchen, label).pk for label in [*birds, "apple"]]
    client.post(url(kitchen, "strays-adopt"), {"name": "Birds", "keys": keys})
    assert sorted(bird.label for bird in domain(kitchen, "Birds").terms.all()) == sorted(birds)


def test_an_example_that_was_rejected_stays_so_and_is_reported(kitchen, admin, client_of):
    decide(kitchen, "harp", state="rejected", reason="A duplicate")
    form = {"name": "Strings", "examples": "harp\nlute"}
    response = client_of(admin).post(url(kitchen, "domain-create"), form)
    assert (term(kitchen, "harp").state, domains_of(kitchen, "lute")) == ("rejected", ["Strings"])
    assert response.url == kitchen.intakes.first().get_absolute_url()


def test_the_form_can_come_back_for_another(kitchen, admin, client_of):
    address = url(kitchen, "domain-create")
    assert client_of(admin).post(address, BIRDS | {"another": "on"}).url == address
    assert domain(kitchen, "Birds")
