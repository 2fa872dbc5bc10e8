import pytest

from classifier.models import Suggestion, Unticked
from classifier.standing import Standing
from concepts.models import Document
from tests.editing.helpers import linked, texts, triples
from tests.helpers import decide, domain, domains_of, placed, said, term, token, url, work
from thesaurus.decisions import batch_undo
from thesaurus.models import Change, Decision, Domain, Term


@pytest.fixture
def client(client_of, admin):
    return client_of(admin)


def pick(client, thesaurus, label, chosen):
    form = {"token": token(), "origin": "review", "pick": chosen.pk}
    address = url(thesaurus, "review-decide", term(thesaurus, label).pk)
    return client.post(f"{address}?domain={chosen.pk}", form)


def rename(client, thesaurus, old, new):
    client.post(url(thesaurus, "domain-edit", domain(thesaurus, old).pk), {"name": new})


def merge(client, thesaurus, name, into):
    address = url(thesaurus, "domain-merge", domain(thesaurus, name).pk)
    client.post(address, {"into": domain(thesaurus, into).pk})


def rankings():
    return [[s.domain_id, *(key for key, _, _ in s.runners_up)] for s in Suggestion.objects.all()]


def test_a_renamed_domain_keeps_its_queue_and_its_open_forms(kitchen, client):
    fruit, before = domain(kitchen, "Fruit"), rankings()
    rename(client, kitchen, "Fruit", "Produce")
    assert rankings() == before
    assert placed(kitchen, "mango").suggested[0].name == "Produce"
    pick(client, kitchen, "plum", fruit)
    assert domains_of(kitchen, "apple") == domains_of(kitchen, "plum") == ["Produce"]


def test_a_rename_is_undone_by_an_admin_alone(zoo, client, client_of, curator):
    before = triples(zoo)
    rename(client, zoo, "Animals", "Fauna")
    assert linked(zoo, "Birds", "broader") == ["Fauna"]
    assert len(triples(zoo) ^ before) == 2
    undo = url(zoo, "undo", Change.objects.get().pk)
    assert client_of(curator).post(undo).status_code == 403
    client.post(undo)
    assert triples(zoo) == before


def test_a_merged_domains_decisions_and_suggestions_move(kitchen, client):
    tools, music = domain(kitchen, "Tools"), domain(kitchen, "Music")
    decide(kitchen, "mallet", "Tools", "Music", suggested=tools.pk)
    later = decide(kitchen, "hammer", "Fruit")
    Unticked.objects.create(
        term=term(kitchen, "wrench"), domain=music, batch=kitchen.batches.first()
    )
    document = Document.objects.create(thesaurus=kitchen, domain=tools, suggested=tools)
    merge(client, kitchen, "Tools", "Music")

    assert domains_of(kitchen, "chisel") == domains_of(kitchen, "mallet") == ["Music"]
    assert placed(kitchen, "wrench").suggested == [music]
    assert len(rankings()) == 12
    assert all(
        sorted(keys) == sorted([music.pk, domain(kitchen, "Fruit").pk]) for keys in rankings()
    )
    assert Decision.objects.get(term__label="mallet").suggested == music
    assert not Unticked.objects.exists()
    document.refresh_from_db()
    assert document.domain == document.suggested == music
    batch_undo(batch=later, by=None)
    assert domains_of(kitchen, "hammer") == ["Music"]
    assert "cannot be undone" in said(client.post(url(kitchen, "undo", Change.objects.get().pk)))


def test_merging_top_concepts_merges_the_hierarchy(zoo, client):
    merge(client, zoo, "Machines", "Animals")
    assert linked(zoo, "Hoist", "broader") == domains_of(zoo, "Hoist") == ["Animals"]
    (broader,) = (
        t for t in triples(zoo) if t.startswith("<http://example.org/hoist>") and "#broader" in t
    )
    assert "animals" in broader


def test_a_deleted_domain_loses_no_term(kitchen, client):
    tools = domain(kitchen, "Tools")
    decide(kitchen, "mallet", "Tools", "Music")
    later = decide(kitchen, "hammer", "Fruit")
    address = url(kitchen, "domain-delete", tools.pk)
    assert texts(client.get(address), "main dd strong")[:2] == ["3 terms", "2 terms"]
    client.post(address)

    assert kitchen.terms.count() == 21
    assert domains_of(kitchen, "mallet") == ["Music"]
    assert placed(kitchen, "wrench").standing == Standing.REVIEW
    assert not any(tools.pk in keys for keys in rankings())
    batch_undo(batch=later, by=None)
    work(kitchen)
    for label in ("chisel", "pliers", "hammer"):
        assert placed(kitchen, label).standing in (Standing.REVIEW, Standing.OUT_OF_TOPIC)
    assert "Domain deleted" in client.get(url(kitchen, "history")).text


def test_deleting_a_top_concepts_domain_leaves_the_hierarchy(zoo, client):
    before = triples(zoo)
    client.post(url(zoo, "domain-delete", domain(zoo, "Machines").pk))
    (changed,) = triples(zoo) ^ before
    assert "hasTopConcept" in changed


def test_an_old_form_that_names_a_deleted_domain_is_refused(kitchen, client):
    tools, wrench = domain(kitchen, "Tools"), term(kitchen, "wrench").pk
    client.post(url(kitchen, "domain-delete", tools.pk), follow=True)
    assert "deleted or merged" in said(pick(client, kitchen, "wrench", tools))
    screen = {"token": token(), "shown": wrench, "ticked": wrench}
    response = client.post(url(kitchen, "batch-confirm", tools.pk), screen)
    assert "deleted or merged. Nothing was recorded" in said(response)
    assert term(kitchen, "wrench").state == Term.State.UNDECIDED


def test_merging_knows_all_that_points_at_a_domain():
    """A new foreign key needs a line in `domain_merge`, or a merge would drop its rows."""
    links = (f for f in Domain._meta.get_fields(include_hidden=True) if f.one_to_many)
    assert {f"{link.related_model.__name__}.{link.field.name}" for link in links} == {
        *("Change.domain", "Decision.suggested", "Decision_domains.domain", "Term_domains.domain"),
        *("Document.domain", "Document.suggested", "Suggestion.domain", "Unticked.domain"),
    }


@pytest.mark.parametrize("page", ["domain-merge", "domain-delete"])
def test_only_admins_remove_domains(zoo, client_of, curator, page):
    assert client_of(curator).post(url(zoo, page, domain(zoo, "Animals").pk)).status_code == 403
