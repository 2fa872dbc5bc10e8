"""The review queue, through its pages."""

from datetime import timedelta

import pytest
from django.core.cache.backends.locmem import LocMemCache
from django.utils import timezone

from classifier.core.entities import Route
from classifier.jobs import train
from classifier.models import Lease, Suggestion
from classifier.review.spot_checks import precision_measured
from classifier.standing import Standing
from tests.helpers import add, decide, domain, domains_of, placed, said, term, token, url, work
from thesaurus.models import Batch, Decision, Term

HTMX = {"HX-Request": "true"}


class Desk:
    """One reviewer's browser tab."""

    def __init__(self, client, thesaurus, query=""):
        self.client, self.thesaurus = client, thesaurus
        self.response = client.get(url(thesaurus, "review") + query)

    @property
    def term(self):
        card = self.response.context["card"]
        return card and card.term

    def form(self, **fields):
        card, turn = self.response.context["card"], self.response.context["turn"]
        return {
            "token": token(),
            "origin": "spot check" if turn.is_spot_check else "review",
            "seen": card.term.decision_id or "",
            "suggested": [own.pk for own in card.suggested],
            "synonym_of": card.near_match.other_id if card.near_match else "",
            **fields,
        }

    def send(self, name, key, form=None):
        self.response = self.client.post(url(self.thesaurus, name, key), form, headers=HTMX)
        return self

    def press(self, **fields):
        return self.send("review-decide", self.term.pk, self.form(**fields))

    def skip(self):
        return self.send("review-skip", self.term.pk)

    def undo(self):
        return self.send("review-undo", self.response.context["recent"][0].batch.pk)


@pytest.fixture
def desk(kitchen, curator, client_of):
    return Desk(client_of(curator), kitchen)


@pytest.fixture
def other_desk(kitchen, colleague, client_of):
    return lambda query="": Desk(client_of(colleague), kitchen, query)


def test_accepting_makes_an_example_and_records_what_was_suggested(kitchen, curator, desk):
    shown, [suggested] = desk.term, desk.response.context["card"].suggested
    desk.press(action="accept")
    shown.refresh_from_db()
    assert (shown.state, list(shown.domains.all())) == (Term.State.ASSIGNED, [suggested])
    assert (shown.decision.suggested, shown.decision.batch.by) == (suggested, curator)
    assert desk.term != shown
    work(kitchen)
    assert kitchen.trained_models.get().example_count == 10


def test_several_domains_can_be_picked(kitchen, desk):
    shown = desk.term
    desk.press(action="assign", domains=[domain(kitchen, name).pk for name in ("Fruit", "Tools")])
    assert domains_of(kitchen, shown.label) == ["Fruit", "Tools"]


@pytest.mark.parametrize(("action", "state"), [("none", "no domain"), ("reject", "rejected")])
def test_ticks_left_in_the_picker_do_not_count_for_other_actions(kitchen, desk, action, state):
    shown = desk.term
    desk.press(action=action, domains=[domain(kitchen, "Fruit").pk], reason="Too vague")
    assert (placed(kitchen, shown.label).standing, domains_of(kitchen, shown.label)) == (state, [])
    assert placed(kitchen, shown.label).reason == ("Too vague" if action == "reject" else "")


def test_picking_no_domain_is_refused_in_words(kitchen, desk):
    desk.press(action="assign")
    assert (desk.response.status_code, desk.response.text) == (400, "Choose at least one domain.")


def test_undo_shows_the_term_again_and_history_keeps_both(kitchen, desk):
    shown = desk.term
    desk.press(action="accept").undo()
    assert desk.term == shown
    assert placed(kitchen, shown.label).standing == Standing.REVIEW
    assert [d.batch.origin for d in shown.decisions.order_by("pk")] == ["review", "undo"]


def test_undo_walks_back_through_several_decisions(kitchen, desk):
    first = desk.term
    desk.press(action="accept").press(action="reject").undo().undo()
    assert desk.term == first
    assert kitchen.terms.filter(state=Term.State.UNDECIDED).count() == 12


def test_undoing_a_batch_spares_and_names_what_someone_changed(
    thesaurus, curator, colleague, client_of
):
    labels = [f"term {number}" for number in range(20)]
    add(thesaurus, "term,domain\n,Fruit\n,Tools\n" + "\n".join(f"{label}," for label in labels))
    batch = decide(thesaurus, labels, "Fruit", by=curator)
    decide(thesaurus, "term 7", "Tools", by=colleague)
    response = client_of(curator).post(url(thesaurus, "undo", batch.pk))
    assert "19 terms" in said(response) and "“term 7”" in said(response)
    assert thesaurus.terms.filter(state=Term.State.UNDECIDED, domains=None).count() == 19
    assert domains_of(thesaurus, "term 7") == ["Tools"]


def test_two_reviewers_get_different_terms(desk, other_desk):
    assert other_desk().term not in (desk.term, None)


def test_reloading_keeps_the_term(kitchen, desk):
    Suggestion.objects.filter(term=desk.term).update(priority=-1)
    assert Desk(desk.client, kitchen).term == desk.term


def test_a_held_term_returns_when_its_lease_lapses(kitchen, desk, other_desk):
    others = kitchen.terms.filter(state=Term.State.UNDECIDED).exclude(pk=desk.term.pk)
    decide(kitchen, [other.label for other in others], "Fruit")
    assert other_desk().term is None
    Lease.objects.update(until=timezone.now() - timedelta(seconds=1))
    assert other_desk().term == desk.term


def test_a_stale_form_changes_nothing_until_it_is_sent_on_purpose(kitchen, desk, colleague):
    label = desk.term.label
    decide(kitchen, label, "Tools", by=colleague)
    desk.press(pick=domain(kitchen, "Music").pk)
    assert domains_of(kitchen, label) == ["Tools"]
    assert f"colleague has decided “{label}” in the meantime: Tools" in desk.response.text
    desk.press(pick=domain(kitchen, "Music").pk)
    assert domains_of(kitchen, label) == ["Music"]


def test_a_decision_made_during_training_stands(kitchen, monkeypatch):
    real_train = train.train

    def interrupted(*arguments, **options):
        monkeypatch.undo()
        result = real_train(*arguments, **options)
        decide(kitchen, "cello", "Fruit")
        return result

    decide(kitchen, ["oboe", "trumpet", "harp"], "Tools")
    decided = Suggestion.objects.filter(term__label__in=["oboe", "cello"]).order_by("pk")
    before, others_before = list(decided.values()), list(Suggestion.objects.values())
    monkeypatch.setattr(train, "train", interrupted)
    work(kitchen)
    assert (domains_of(kitchen, "cello"), domains_of(kitchen, "oboe")) == (["Fruit"], ["Tools"])
    assert list(decided.values()) == before
    assert list(Suggestion.objects.values()) != others_before
    kitchen.refresh_from_db()
    assert kitchen.trained_models.get().revision == kitchen.revision


def test_near_identical_terms_are_kept_apart(kitchen, curator, client_of):
    breads = ["Rye bread", "Rye breads", "rye-bread"]
    add(kitchen, "\n".join(["term", *breads]))
    work(kitchen)
    Suggestion.objects.filter(term__label__in=breads).update(priority=2, route=Route.REVIEW)
    desk, served = Desk(client_of(curator), kitchen), []
    while desk.term:
        served.append(desk.term.label)
        desk.press(action="accept")
    places = sorted(served.index(label) for label in breads)
    assert places[0] == 0 and places[1] - places[0] > 1 and places[2] - places[1] > 1


def test_a_skipped_term_comes_back_last_and_teaches_nothing(kitchen, desk):
    skipped, decisions = desk.term, Decision.objects.count()
    desk.skip()
    assert Decision.objects.count() == decisions
    served = []
    while desk.term:
        served.append(desk.term)
        desk.press(action="accept")
    assert served.index(skipped) == len(served) - 1 > 0


def test_a_form_sent_twice_decides_once_and_passes_over_nothing(kitchen, desk):
    first, form = desk.term, desk.form(action="accept")
    second = desk.send("review-decide", first.pk, form).term
    assert desk.send("review-decide", first.pk, form).term == second != first
    assert (first.decisions.count(), second.decisions.count()) == (1, 0)


def test_one_key_makes_a_near_match_another_label(kitchen, curator, client_of):
    add(kitchen, "term\nviolins")
    work(kitchen)
    assert placed(kitchen, "violins").standing == Standing.REVIEW
    desk = Desk(client_of(curator), kitchen, f"?term={term(kitchen, 'violins').pk}")
    labels = term(kitchen, "violin").labels.values_list("text", flat=True)
    desk.press(action="synonym")
    assert set(labels.all()) == {"violin", "violins"}
    desk.undo()
    assert set(labels.all()) == {"violin"}


def test_every_tenth_card_checks_an_accepted_term(kitchen, curator, client_of):
    Suggestion.objects.update(route=Route.REVIEW)
    Suggestion.objects.filter(term__label="plum").update(route=Route.ACCEPT)
    desk = Desk(client_of(curator), kitchen)
    for _ in range(9):
        assert not desk.response.context["turn"].is_spot_check
        desk.press(action="accept")
    assert desk.term.label == "plum"
    desk.press(pick=domain(kitchen, "Tools").pk)
    assert (precision_measured(kitchen).right, precision_measured(kitchen).total) == (0, 1)
    assert not desk.response.context["turn"].is_spot_check
    desk.undo()
    assert precision_measured(kitchen) is None


def test_an_intake_can_be_reviewed_on_its_own(kitchen, curator, client_of):
    intake = add(kitchen, "term\nbanjo")
    work(kitchen)
    assert Desk(client_of(curator), kitchen, f"?intake={intake.pk}").term.label == "banjo"


def test_the_next_card_does_not_wait_for_training(kitchen, desk):
    model = kitchen.trained_models.get()
    desk.press(action="accept")
    assert desk.term and kitchen.trained_models.get() == model
    assert kitchen.jobs.get(kind="train").is_active


def test_a_viewer_cannot_decide(kitchen, viewer, stranger, client_of):
    form = {"token": token(), "origin": "review", "action": "reject"}
    address = url(kitchen, "review-decide", term(kitchen, "plum").pk)
    assert client_of(viewer).post(address, form).status_code == 403
    assert client_of(stranger).post(address, form).status_code == 404
    assert not Batch.objects.filter(origin="review").exists()


def test_a_long_queue_is_counted_once_for_all_reviewers(
    kitchen, curator, colleague, client_of, monkeypatch
):
    monkeypatch.setattr("termsmith.web.review.cards.LONG_QUEUE", 1)
    monkeypatch.setattr("termsmith.web.review.cards.POLL_SECONDS", 3600)
    monkeypatch.setattr("termsmith.web.review.cards.cache", LocMemCache("own", {}))
    address = url(kitchen, "review-progress")
    first = client_of(curator).get(address).context["waiting"]
    decide(kitchen, "plum", "Fruit")
    assert client_of(colleague).get(address).context["waiting"] == first == 12
