from classifier.core.entities import Route
from classifier.counts import standings_count, thesaurus_standings_count
from classifier.evidence.entities import entities_load
from classifier.models import Suggestion, Vector
from classifier.review.cards import card_for
from classifier.setup import model_current, setup_of
from classifier.standing import Standing
from classifier.training import pools
from classifier.training.vectors import StoredVectors
from termsmith.actions.demo import demo_create
from termsmith.actions.domain_removal import domain_delete
from tests.helpers import add, decide, placed, term, url, work
from thesaurus.decisions import batch_undo
from thesaurus.domains import domain_create
from thesaurus.jobs.runner import batch_run, jobs_due
from thesaurus.models import Term
from thesaurus.revisions import revision_raise


def test_the_demo_has_accepted_terms_and_a_queue(admin):
    demo = demo_create(by=admin)
    work(demo)
    counts = thesaurus_standings_count(demo)
    assert counts == standings_count(demo.terms.all())
    assert counts[Standing.ACCEPTED] > counts[Standing.REVIEW] >= 30
    assert not counts[Standing.UNSORTED]


def test_old_terms_are_not_embedded_again_even_by_a_new_worker(kitchen, monkeypatch):
    assert Vector.objects.count() == kitchen.terms.count()
    embedded = []
    monkeypatch.setattr(StoredVectors, "save", lambda _, encoder, vectors: embedded.extend(vectors))
    pools._held.clear()
    decide(kitchen, "plum", "Fruit")
    domain_create(thesaurus=kitchen, name="Birds")
    add(kitchen, "term\nfalcon")
    work(kitchen)
    assert embedded == [term(kitchen, "falcon").pk]


def test_training_on_the_same_lessons_writes_no_suggestion(kitchen):
    Suggestion.objects.update(runners_up=["untouched"])
    revision_raise(kitchen)
    work(kitchen)
    assert kitchen.trained_models.get().revision == kitchen.revision
    assert {s.runners_up[0] for s in Suggestion.objects.all()} == {"untouched"}


def test_an_accepted_term_goes_back_to_review_when_a_later_model_doubts_it(kitchen):
    Suggestion.objects.filter(term__label="plum").update(route=Route.ACCEPT)
    decide(kitchen, "peach", "Tools")
    work(kitchen)
    assert placed(kitchen, "plum").standing == Standing.REVIEW


def test_a_description_is_evidence_even_if_it_comes_later(kitchen):
    add(kitchen, "term\nzxqv")
    work(kitchen)
    add(kitchen, "term,description\nzxqv,A stringed musical instrument played with a bow")
    work(kitchen)
    key = term(kitchen, "zxqv").pk
    assert "stringed" in entities_load(setup_of(kitchen), [key])[key].snippets[0].text
    assert [domain.name for domain in placed(kitchen, "zxqv").suggested] == ["Music"]


def test_a_term_that_comes_back_into_use_gets_the_evidence_that_it_missed(kitchen):
    add(kitchen, "term\nbanjo")
    rejection = decide(kitchen, "banjo", state=Term.State.REJECTED)
    work(kitchen)
    batch_undo(batch=rejection, by=None)
    work(kitchen)
    assert [domain.name for domain in placed(kitchen, "banjo").suggested] == ["Music"]


def test_an_accepted_term_that_has_lost_its_evidence_is_judged_again(kitchen):
    Suggestion.objects.filter(term__label="plum").update(route=Route.ACCEPT)
    term(kitchen, "plum").evidence.all().delete()
    revision_raise(kitchen)
    assert batch_run(jobs_due().filter(kind="train"))
    assert placed(kitchen, "plum").standing == Standing.REVIEW


def test_a_model_of_another_version_is_trained_again(kitchen, curator, client_of, monkeypatch):
    old = kitchen.trained_models.get()
    monkeypatch.setattr("classifier.core.model.VERSION", 0)
    assert client_of(curator).get(url(kitchen, "review")).context["card"].choices
    work(kitchen)
    assert kitchen.trained_models.get() != old
    assert card_for(term(kitchen, "plum")).words


def test_no_model_outlasts_the_last_domain(kitchen):
    for domain in kitchen.domains.all():
        domain_delete(domain=domain, by=None)
    work(kitchen)
    assert model_current(kitchen) is None
