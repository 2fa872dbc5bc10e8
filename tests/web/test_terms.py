"""The list of terms, and deciding many at once."""

import pytest

from classifier.core.entities import Route
from classifier.models import Suggestion
from tests.editing.helpers import html
from tests.helpers import add, decide, domain, domains_of, placed, said, term, token, url, work
from thesaurus.editing.retiring import term_deprecate


@pytest.fixture
def listed(kitchen, viewer, client_of):
    def labels(**filters):
        response = client_of(viewer).get(url(kitchen, "terms"), filters)
        return [placement.label for placement in response.context["placements"]]

    return labels


def test_search_ignores_case_and_accents_and_reads_other_labels(kitchen, listed):
    add(kitchen, "term,synonyms\nCrème brûlée,burnt cream\n100% juice,")
    assert listed(q="CREME bru") == listed(q="burnt") == ["Crème brûlée"]
    assert listed(q="%") == ["100% juice"]


def test_filters_combine(kitchen, listed):
    fruit = domain(kitchen, "Fruit").pk
    assert listed(domain=fruit, state="assigned") == ["apple", "cherry", "pear"]
    assert "plum" in listed(domain=fruit, state="review")
    assert listed(intake=add(kitchen, "term\nkiwi\napple").pk) == ["apple", "kiwi"]


def test_a_filter_that_makes_no_sense_is_refused(kitchen, viewer, client_of):
    assert client_of(viewer).get(url(kitchen, "terms"), {"domain": "x"}).status_code == 400


def test_ticked_terms_change_domain_at_once(kitchen, curator, client_of):
    keys = [term(kitchen, label).pk for label in ("apple", "plum")]
    form = {"token": token(), "terms": keys, "domains": [domain(kitchen, "Tools").pk]}
    client_of(curator).post(url(kitchen, "terms-decide"), form)
    assert domains_of(kitchen, "apple") == domains_of(kitchen, "plum") == ["Tools"]
    assert domains_of(kitchen, "pear") == ["Fruit"]


def test_everything_means_all_that_the_filters_match(kitchen, curator, client_of, listed):
    form = {"token": token(), "everything": "on", "action": "reject"}
    client_of(curator).post(url(kitchen, "terms-decide") + "?q=er", form)
    assert listed(state="rejected") == ["cherry", "hammer", "pliers", "screwdriver"]


def test_approving_takes_only_accepted_terms_and_makes_no_examples(kitchen, curator, client_of):
    Suggestion.objects.filter(term__label="plum").update(route=Route.ACCEPT)
    client_of(curator).post(url(kitchen, "terms-approve"), {"token": token(), "everything": "on"})
    work(kitchen)
    plum = placed(kitchen, "plum")
    assert (plum.standing, plum.assigned_by) == ("approved", "model")
    assert (domains_of(kitchen, "plum"), term(kitchen, "plum").is_candidate) == (["Fruit"], False)
    assert term(kitchen, "mango").is_candidate
    assert kitchen.trained_models.get().example_count == 9


def test_markup_in_a_label_stays_text(kitchen, curator, client_of):
    label = "<img src=x onerror=alert(1)>"
    add(kitchen, f"term,description\n{label},About {label}")
    work(kitchen)
    key = term(kitchen, label).pk
    for address in url(kitchen, "terms"), url(kitchen, "term", key), url(kitchen, "review"):
        page = client_of(curator).get(address, {"term": key}).text
        assert "&lt;img src=x" in page and "<img src=x" not in page


def test_everything_spares_terms_that_are_out_of_use_unless_they_are_asked_for(
    kitchen, curator, client_of, listed
):
    decide(kitchen, "plum", state="rejected")
    decide(kitchen, "mango", state="synonym", synonym_of=term(kitchen, "peach").pk)
    term_deprecate(term=term(kitchen, "apple"), replacements=[], by=None)
    form = {"everything": "on", "domains": [domain(kitchen, "Tools").pk]}
    response = client_of(curator).post(url(kitchen, "terms-decide"), form | {"token": token()})
    assert (listed(state="rejected"), listed(state="synonym")) == (["plum"], ["mango"])
    assert domains_of(kitchen, "apple") == ["Fruit"]
    assert "Left alone: 3 terms" in said(response)
    address = url(kitchen, "terms-decide") + "?state=rejected"
    client_of(curator).post(address, form | {"token": token()})
    assert domains_of(kitchen, "plum") == ["Tools"]


def hidden(response, form):
    inputs = html(response).css(f"{form} input[type=hidden]")
    return {node.attributes["name"]: node.attributes["value"] for node in inputs}


def test_a_decision_made_after_the_list_was_drawn_stands(kitchen, curator, colleague, client_of):
    client = client_of(curator)
    form = hidden(client.get(url(kitchen, "terms")), "#decision")
    decide(kitchen, "plum", "Fruit", by=colleague)
    form |= {"terms": [term(kitchen, label).pk for label in ("plum", "apple")], "action": "reject"}
    response = client.post(url(kitchen, "terms-decide"), form)
    assert (term(kitchen, "plum").state, term(kitchen, "apple").state) == ("assigned", "rejected")
    assert "Left alone: 1 term" in said(response)


def test_approve_all_approves_no_more_than_it_said(kitchen, curator, client_of, listed):
    client = client_of(curator)
    Suggestion.objects.filter(term__label="plum").update(route=Route.ACCEPT)
    form = hidden(client.get(url(kitchen, "overview")), "form:has(#approve-all)")
    Suggestion.objects.filter(term__label="cello").update(route=Route.ACCEPT)
    assert "Nothing was approved" in said(client.post(url(kitchen, "terms-approve"), form))
    assert listed(state="approved") == []


def test_approve_all_keeps_to_the_domain_under_review(kitchen, curator, client_of, listed):
    client = client_of(curator)
    Suggestion.objects.update(route=Route.OUT_OF_TOPIC)
    Suggestion.objects.filter(term__label__in=["plum", "cello"]).update(route=Route.ACCEPT)
    done = client.get(url(kitchen, "review"), {"domain": domain(kitchen, "Fruit").pk})
    form = "form:has(#approve-all)"
    client.post(html(done).css_first(form).attributes["action"], hidden(done, form))
    assert listed(state="approved") == ["plum"]


def test_a_spent_form_is_not_reported_as_recorded(kitchen, curator, client_of):
    client, spent = client_of(curator), token()
    for label, name in ("plum", "Fruit"), ("cello", "Music"):
        fields = {
            "token": spent,
            "terms": term(kitchen, label).pk,
            "pick": domain(kitchen, name).pk,
        }
        response = client.post(url(kitchen, "terms-decide"), fields)
    assert "Nothing was recorded" in said(response)
    assert not term(kitchen, "cello").decision
