import pytest

from tests.editing.helpers import Form, linked, rows, skos, texts, triples
from tests.helpers import add, domains_of, said, term, url
from thesaurus.core.errors import InputError
from thesaurus.editing.terms import term_broader_add
from thesaurus.intakes.withdraw import intake_withdraw
from thesaurus.models import Change


def test_saving_an_untouched_form_changes_nothing(zoo, client):
    before = rows(zoo)
    assert "nothing to change" in said(Form(client, zoo, "Heron").save())
    assert rows(zoo) == before
    assert not Change.objects.exists()


def test_an_edit_changes_only_its_own_triple(zoo, client):
    before = triples(zoo)
    Form(client, zoo, "Heron").retype("Heron", " Great  heron").save()
    after = triples(zoo)
    assert [line.split(" ", 2)[2] for line in before - after] == ['"Heron"@en .']
    assert [line.split(" ", 2)[2] for line in after - before] == ['"Great heron"@en .']
    heron = term(zoo, "Great heron")
    assert heron.sort_key == "great heron"
    assert heron.revision > zoo.revision


def test_notes_mappings_and_links_are_edited(zoo, client):
    form = Form(client, zoo, "Hen").link("related", term(zoo, "Heron"))
    form.add("scopeNote", "One\0\r\nTwo", "EN_gb").add("closeMatch", "<https://example.com/hen>")
    form.retype("", "H1").save()
    hen = term(zoo, "Hen")
    assert list(hen.notes.values_list("language", "text")) == [("en-gb", "One\nTwo")]
    assert (hen.mappings.get().iri, hen.notation) == ("https://example.com/hen", "H1")
    assert linked(zoo, "Heron", "related") == ["Hen"]
    Form(client, zoo, "Heron").link("related").save()
    assert linked(zoo, "Hen", "related") == []


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (("pref", "Chicken", "en"), "cannot both be preferred"),
        (("alt", "Hen", "en"), "listed twice"),
        (("alt", "Chicken", "in English"), "not a language tag"),
        (("alt", "x" * 501, "en"), "longer than 500"),
        (("exactMatch", "javascript:alert(1)", ""), "not an IRI"),
    ],
)
def test_a_bad_value_is_refused_and_stays_in_the_form(zoo, client, row, reason):
    before, form = rows(zoo), Form(client, zoo, "Hen")
    assert reason in texts(form.add(*row).save(), "main [role=alert]")[0]
    assert row[1] in form.data["text"]
    assert rows(zoo) == before


def test_the_last_preferred_label_stays(zoo, client):
    response = Form(client, zoo, "Aigrette").retype("Aigrette", "").save()
    assert "needs a preferred label" in response.text


def test_a_cycle_is_refused_and_spelt_out(zoo, client):
    before = rows(zoo)
    response = Form(client, zoo, "Birds").link("broader", term(zoo, "Heron")).save()
    assert "Birds › Waders › Heron › Birds" in response.text
    with pytest.raises(InputError, match="itself"):
        term_broader_add(term=term(zoo, "Hen"), broader=term(zoo, "Hen"), by=None)
    assert rows(zoo) == before


def test_an_ancestor_cannot_be_a_related_term(zoo, client):
    response = Form(client, zoo, "Heron").link("related", term(zoo, "Birds")).save()
    assert "one is above the other" in response.text
    assert linked(zoo, "Heron", "related") == []


def test_an_imported_fault_blocks_no_other_edit(thesaurus, client):
    skos(thesaurus, ':a a s:Concept ; s:prefLabel "A"@en, "B"@en ; s:broader :a .')
    assert Form(client, thesaurus, "A").add("alt", "C").save().status_code == 302


def test_moving_below_another_top_concept_moves_the_domains(zoo, client):
    Form(client, zoo, "Waders").link("broader", term(zoo, "Hoist")).save()
    assert domains_of(zoo, "Waders") == domains_of(zoo, "Heron") == ["Machines"]
    assert domains_of(zoo, "Birds") == ["Animals"]


def test_a_top_concepts_domain_follows_its_label(zoo, client):
    Form(client, zoo, "Animals").retype("Animals", "Fauna").save()
    assert domains_of(zoo, "Heron") == ["Fauna"]


def test_the_second_editor_is_told_and_loses_nothing(zoo, client, client_of, colleague):
    second = Form(client, zoo, "Hen").add("alt", "Chicken").retype("Poule", "Poulette")
    Form(client_of(colleague), zoo, "Hen").add("definition", "Lays eggs.").save()
    (notice,) = texts(second.save(), "main [role=alert]")
    assert "colleague" in notice and "Lays eggs." in notice
    assert linked(zoo, "Hen", "labels") == ["Hen", "Poule"]

    assert second.save().status_code == 302
    assert linked(zoo, "Hen", "labels") == ["Chicken", "Hen", "Poulette"]
    assert linked(zoo, "Hen", "notes") == ["Lays eggs."]


def test_two_new_names_are_both_offered(zoo, client, client_of, colleague):
    second = Form(client, zoo, "Hen").retype("Hen", "Hens")
    Form(client_of(colleague), zoo, "Hen").retype("Hen", "Chicken").save()
    second.save()
    assert {"Hens", "Chicken"} <= set(second.data["text"])
    assert "cannot both be preferred" in second.save().text


def test_a_form_sent_twice_makes_one_change(zoo, client):
    form = Form(client, zoo, "Hen").add("alt", "Chicken")
    assert [form.save().status_code for _ in range(2)] == [302, 302]
    assert Change.objects.count() == 1


def test_another_thesauruss_term_cannot_be_linked(zoo, client, stranger):
    other = skos(type(zoo).objects.get(name="Other"), ':x a s:Concept ; s:prefLabel "Secret" .')
    response = Form(client, zoo, "Hen").link("broader", other.terms.get()).save()
    assert "Secret" not in response.text
    assert linked(zoo, "Hen", "broader") == ["Fowl"]


@pytest.mark.parametrize("page", ["edit", "merge", "deprecate", "reinstate", "relink"])
def test_only_curators_edit(zoo, client_of, viewer, stranger, page):
    address = url(zoo, f"term-{page}", term(zoo, "Hen").pk)
    assert client_of(viewer).post(address).status_code == 403
    assert client_of(stranger).post(address).status_code == 404


@pytest.mark.parametrize(("back", "goes"), [("/a/", True), ("//example.com/", False)])
def test_saving_returns_only_to_a_page_of_ours(zoo, client, back, goes):
    form = Form(client, zoo, "Hen")
    form.url += f"?next={back}"
    assert (form.save().url == back) == goes


def test_withdrawing_an_intake_keeps_edited_terms(thesaurus, client):
    intake = add(thesaurus, "term\nplum\nmango\n")
    Form(client, thesaurus, "plum").add("alt", "damson").save()
    intake_withdraw(intake=intake, by=None)
    assert [str(kept) for kept in thesaurus.terms.all()] == ["plum"]


def test_taking_another_terms_label_is_saved_with_a_link_to_merge(zoo, client):
    hen, heron = term(zoo, "Hen"), term(zoo, "Heron")
    response = Form(client, zoo, "Hen").retype("Hen", "heron").save()
    assert term(zoo, "heron") == hen
    link = f'<a href="{url(zoo, "term-merge", hen.pk)}?into={heron.pk}">Compare and merge</a>'
    assert link in client.get(response.url).text


@pytest.mark.parametrize("label", ["Poultry", "Palan", "HEN"])
def test_an_alternative_foreign_or_own_label_is_no_namesake(zoo, client, label):
    assert "also called" not in said(Form(client, zoo, "Hen").retype("Hen", label).save())
