import csv
import io
from datetime import UTC, datetime

from tests.editing.helpers import Form, texts
from tests.helpers import decide, domains_of, said, term, url


def exported(client, thesaurus, **filters):
    content = client.get(url(thesaurus, "history-export"), filters).getvalue()
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_one_page_lists_edits_and_decisions(zoo, client, colleague):
    Form(client, zoo, "Hen").retype("Poule", "Poulette").save()
    decide(zoo, "Hen", "Machines", by=colleague)
    decision, edit, imported = texts(client.get(url(zoo, "history")), "tbody tr")
    assert decision.startswith("Hen Machines colleague")
    assert "Removed Preferred label: Poulefr Added Preferred label: Poulettefr curator" in edit
    assert "from a file" in imported
    for filters in ({"who": "colleague"}, {"only": "edits"}, {"term": term(zoo, "Hoist").pk}):
        assert len(texts(client.get(url(zoo, "history"), filters), "tbody tr")) == 1
    for batch in zoo.batches.all():
        assert "Hen" in client.get(url(zoo, "step", batch.pk)).text


def test_a_link_is_in_both_terms_histories(zoo, client):
    Form(client, zoo, "Hen").link("related", term(zoo, "Heron")).save()
    page = client.get(term(zoo, "Heron").get_absolute_url())
    assert texts(page, ".edits li") == ["Added Related term of Hen: Heron"]


def test_the_changes_since_a_date_are_exported(zoo, client, colleague):
    zoo.batches.update(at=datetime(2020, 1, 1, 23, 59, tzinfo=UTC))
    Form(client, zoo, "Hen").retype("Poule", "=SUM(A1)").save()
    decide(zoo, "Hen", "Machines", by=colleague)
    found = exported(client, zoo, since="2020-01-02")
    assert [(r["who"], r["change"], r["value"], r["previous"]) for r in found] == [
        ("curator", "removed", "Poule", ""),
        ("curator", "added", "'=SUM(A1)", ""),
        ("colleague", "decided", "Machines", "Animals"),
    ]
    assert {row["iri"] for row in found} == {"http://example.org/hen"}
    assert len(exported(client, zoo, since="2020-01-01")) == 3 + zoo.terms.count()
    assert client.get(url(zoo, "history-export"), {"since": "soon"}).status_code == 400


def test_the_page_takes_the_same_queries_however_long(zoo, client, django_assert_max_num_queries):
    for number in range(15):
        Form(client, zoo, "Hen").add("alt", f"Hen {number}").save()
        decide(zoo, "Hen", "Animals")
    with django_assert_max_num_queries(12):
        client.get(url(zoo, "history"))


def test_an_undone_step_is_redone_but_for_the_terms_decided_since(kitchen, curator, client_of):
    client, batch = client_of(curator), decide(kitchen, ["plum", "mango"], "Fruit")
    client.post(url(kitchen, "undo", batch.pk))
    decide(kitchen, "mango", "Music")
    redo = url(kitchen, "redo", batch.pk)
    assert redo in client.get(url(kitchen, "history")).text
    client.post(redo)
    assert [domains_of(kitchen, label) for label in ("plum", "mango")] == [["Fruit"], ["Music"]]
    assert "nothing to redo" in said(client.post(redo))


def test_a_step_that_stands_is_not_redone(kitchen, curator, client_of):
    batch = decide(kitchen, "plum", "Fruit")
    assert "nothing to redo" in said(client_of(curator).post(url(kitchen, "redo", batch.pk)))
