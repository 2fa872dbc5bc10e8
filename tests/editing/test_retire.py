import pytest

from tests.editing.helpers import linked, rows, texts
from tests.helpers import add, decide, domains_of, said, term, url
from thesaurus.models import Term


def merge(client, thesaurus, duplicate, into):
    address = url(thesaurus, "term-merge", term(thesaurus, duplicate).pk)
    address += f"?into={term(thesaurus, into).pk}"
    assert texts(client.get(address), ".sides h2") == [duplicate, into]
    return client.post(address)


def deprecate(client, thesaurus, label, *replacements, **more):
    keys = [term(thesaurus, other).pk for other in replacements]
    address = url(thesaurus, "term-deprecate", term(thesaurus, label).pk)
    return client.post(address, {"replacements": keys, **more}, follow=True)


def test_the_kept_term_gains_all_that_the_duplicate_had(zoo, client):
    merge(client, zoo, "Fowl", "Birds")
    assert set(term(zoo, "Birds").labels.values_list("kind", "text")) == {
        *(("pref", "Birds"), ("pref", "Oiseaux"), ("pref", "Geflügel")),
        *(("alt", "Fowl"), ("alt", "Poultry")),
    }
    assert linked(zoo, "Birds", "narrower") == ["Hen", "Waders"]
    assert linked(zoo, "Birds", "notes") == ["Farm birds."]
    assert linked(zoo, "Hoist", "related") == ["Birds"]
    assert term(zoo, "Fowl").deprecated
    assert linked(zoo, "Fowl", "replaced_by") == ["Birds"]
    assert linked(zoo, "Animals", "narrower") == ["Birds"]


def test_merging_brings_domains_and_synonyms_along(zoo, client):
    add(zoo, "term\nWinch\n")
    decide(zoo, "Winch", state=Term.State.SYNONYM, synonym_of=term(zoo, "Hoist").pk)
    merge(client, zoo, "Hoist", "Hen")
    assert domains_of(zoo, "Hen") == ["Animals", "Machines"]
    assert "Winch" in linked(zoo, "Hen", "labels")
    assert "Winch" not in linked(zoo, "Hoist", "labels")


def test_a_parent_merges_into_its_child(zoo, client):
    merge(client, zoo, "Birds", "Waders")
    assert linked(zoo, "Waders", "broader") == ["Animals"]


def test_a_candidate_becomes_a_synonym(zoo, client):
    add(zoo, "term\nChook\n")
    merge(client, zoo, "Chook", "Hen")
    assert term(zoo, "Chook").state == Term.State.SYNONYM
    assert linked(zoo, "Hen", "labels") == ["Chook", "Hen", "Poule"]


@pytest.mark.parametrize(
    ("duplicate", "into", "reason"),
    [
        ("Birds", "Heron", "below itself"),
        ("Hen", "Hen", "itself"),
        ("Animals", "Machines", "also a domain"),
        ("Hen", "Chook", "only a candidate"),
    ],
)
def test_a_merge_is_refused(zoo, client, duplicate, into, reason):
    add(zoo, "term\nChook\n")
    before = rows(zoo)
    assert reason in said(merge(client, zoo, duplicate, into))
    assert rows(zoo) == before


def test_deprecating_and_reinstating(zoo, client):
    before = rows(zoo)
    page = deprecate(client, zoo, "Fowl", "Birds", "Hen")
    assert texts(page, "#term .notice p") == ["Deprecated. Use Birds or Hen"]
    assert linked(zoo, "Hen", "broader") == ["Fowl"]
    client.post(url(zoo, "term-reinstate", term(zoo, "Fowl").pk))
    assert rows(zoo) == before


def test_links_are_handed_to_one_replacement(zoo, client):
    assert "exactly one" in deprecate(client, zoo, "Fowl", hand_over="on").text
    deprecate(client, zoo, "Fowl", "Birds", hand_over="on")
    assert linked(zoo, "Hen", "broader") == linked(zoo, "Hoist", "related") == ["Birds"]


def test_a_deprecated_term_replaces_nothing(zoo, client):
    deprecate(client, zoo, "Fowl", "Birds")
    assert "“Fowl” is deprecated" in deprecate(client, zoo, "Birds", "Fowl").text
    assert not term(zoo, "Birds").deprecated
