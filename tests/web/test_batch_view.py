from classifier.models import Suggestion
from tests.editing.helpers import texts
from tests.helpers import add, decide, domain, domains_of, placed, said, term, token, url, work


def screen(client, thesaurus, name):
    response = client.get(url(thesaurus, "batch"), {"domain": domain(thesaurus, name).pk})
    is_asked = response.context["tab"].domain.name == name
    return [entity.label for _, entity in response.context["rows"] if is_asked]


def confirm(client, thesaurus, name, *, shown, ticked):
    form = {
        "token": token(),
        "shown": [term(thesaurus, label).pk for label in shown],
        "ticked": [term(thesaurus, label).pk for label in ticked],
    }
    return client.post(url(thesaurus, "batch-confirm", domain(thesaurus, name).pk), form)


def test_ticked_terms_become_examples_and_the_rest_stay_queued(kitchen, curator, client_of):
    client = client_of(curator)
    shown = screen(client, kitchen, "Fruit")
    assert {"plum", "mango"} <= set(shown)
    confirm(client, kitchen, "Fruit", shown=shown, ticked=set(shown) - {"mango"})
    assert placed(kitchen, "plum").standing == "assigned"
    assert placed(kitchen, "mango").standing == "review"
    assert screen(client, kitchen, "Fruit") == []


def test_a_decision_made_meanwhile_stands(kitchen, curator, colleague, client_of):
    decide(kitchen, "plum", "Tools", by=colleague)
    both = ["plum", "mango"]
    response = confirm(client_of(curator), kitchen, "Fruit", shown=both, ticked=both)
    assert (domains_of(kitchen, "plum"), domains_of(kitchen, "mango")) == (["Tools"], ["Fruit"])
    assert "Someone else had just decided 1 term" in said(response)


def test_two_reviewers_share_no_term(kitchen, curator, colleague, client_of):
    assert screen(client_of(curator), kitchen, "Fruit")
    assert screen(client_of(colleague), kitchen, "Fruit") == []


def test_a_thesaurus_without_examples_opens_here_and_says_when_acceptance_starts(
    thesaurus, curator, client_of
):
    add(thesaurus, "term,domain\n,Fruit\n,Music\nplum,\nmango,\ncello,\noboe,")
    work(thesaurus)
    client = client_of(curator)
    response = client.get(url(thesaurus, "review"), follow=True)
    assert response.request["PATH_INFO"] == url(thesaurus, "batch")
    assert response.context["rows"]
    assert "acceptance can start after" in client.get(url(thesaurus, "review-progress")).text


def test_unlikely_terms_start_unticked(kitchen, curator, client_of):
    Suggestion.objects.update(confidence=0.497)  # shown as 50%
    Suggestion.objects.filter(term=term(kitchen, "mango")).update(confidence=0.33)
    page = client_of(curator).get(url(kitchen, "batch"), {"domain": domain(kitchen, "Fruit").pk})
    assert texts(page, "[name=ticked]:not([checked]) + .screen-term") == ["mango"]
    assert "under 50% start unticked" in page.text
