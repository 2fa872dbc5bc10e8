from itertools import pairwise

import pytest

from tests.editing.helpers import html, skos, terms_make, texts
from tests.helpers import add, term, url
from thesaurus import tree
from thesaurus.models import Term


def page_of(client, thesaurus, label):
    return client.get(term(thesaurus, label).get_absolute_url())


def found(client, thesaurus, query):
    return texts(client.get(url(thesaurus, "browse-search"), {"q": query}), "[data-term]")


def test_the_tree_opens_at_the_term(zoo, client):
    page = page_of(client, zoo, "Heron")
    assert texts(page, "#tree a") == [
        *("Animals", "Birds", "Waders", "Aigrette", "Heron", "Fowl", "Machines")
    ]
    assert texts(page, "[aria-selected] a") == ["Heron"]
    assert texts(page, ".crumbs p") == ["Test › Animals › Birds › Waders"]
    branch = client.get(url(zoo, "browse-branch"), {"parent": term(zoo, "Fowl").pk})
    assert texts(branch, "a") == ["Hen"]


def test_every_property_is_shown(zoo, client):
    page = page_of(client, zoo, "Heron")
    assert texts(page, ".names > *") == ["English", "HeronGrey heron", "French", "Héron"]
    (properties,) = texts(page, ".properties")
    for value in ("It fishes.", "Waders", "https://example.com/heron", "Animals", "ID7"):
        assert value in properties
    assert texts(page_of(client, zoo, "Aigrette"), "h1") == ["Aigrette French"]


def test_a_wide_branch_is_read_in_pages_both_ways(thesaurus, client, monkeypatch):
    monkeypatch.setattr(tree, "PAGE_SIZE", 4)
    monkeypatch.setattr(tree, "NEIGHBOURS", 2)
    terms = terms_make(thesaurus, sorted("abc" * 9))
    waiting, seen = [html(client.get(terms[13].get_absolute_url())).css_first("#tree")], []
    for part in waiting:
        seen += [int(node.attributes["data-term"]) for node in part.css("[data-term]")]
        for more in part.css("[data-more]"):
            address = f"{url(thesaurus, 'browse-branch')}?{more.attributes['data-more']}"
            waiting.append(html(client.get(address)))
    assert sorted(seen) == [made.pk for made in terms]
    assert len(waiting) == 7


def test_imported_cycles_are_safe(thesaurus, client):
    skos(
        thesaurus,
        """:a a s:Concept ; s:prefLabel "A" ; s:broader :b, :a .
        :b a s:Concept ; s:prefLabel "B" ; s:broader :c .
        :c a s:Concept ; s:prefLabel "C" ; s:broader :a .
        :d a s:Concept ; s:prefLabel "D" ; s:broader :a .""",
    )
    for label in "ABCD":
        assert texts(page_of(client, thesaurus, label), "[aria-selected] > span") == [label]
    assert "look for cycles" in client.get(url(thesaurus, "browse")).text


def test_a_very_deep_term_is_shown(thesaurus, client):
    chain = terms_make(thesaurus, map(str, range(1500)))
    link = Term.broader.through
    link.objects.bulk_create(link(from_term=low, to_term=high) for high, low in pairwise(chain))
    nearest = [str(number) for number in range(1500 - tree.OPEN_DEPTH, 1500)]
    assert texts(page_of(client, thesaurus, "1499"), "#tree a") == ["0", *nearest]


def test_queries_do_not_grow_with_a_terms_links(zoo, client, django_assert_max_num_queries):
    birds, many = term(zoo, "Birds"), terms_make(zoo, map(str, range(150)))
    birds.narrower.add(*many)
    birds.related.add(*many)
    with django_assert_max_num_queries(50):
        client.get(birds.get_absolute_url())


@pytest.mark.parametrize(
    ("query", "hit"),
    [
        ("ECHASS", "Waders in French: Échassiers Animals · under Birds"),
        ("poultry", "Fowl also Poultry Animals"),
        ("herron", "Heron by a hidden label Animals · under Waders"),
        ("heron gre", "Heron also Grey heron Animals · under Waders"),
        ("http://example.org/hoist", "Hoist Machines"),
    ],
)
def test_search_says_what_matched_and_where(zoo, client, query, hit):
    assert found(client, zoo, query) == [hit]


def test_the_list_of_terms_says_what_matched_too(zoo, client):
    assert texts(client.get(url(zoo, "terms"), {"q": "poul"}), ".matched") == [
        *("also Poultry", "in French: Poule")
    ]
    assert texts(client.get(url(zoo, "terms"), {"q": "heron"}), ".matched") == []


def test_homonyms_are_told_apart_and_the_closest_comes_first(thesaurus, client):
    skos(
        thesaurus,
        """:z a s:ConceptScheme ; s:hasTopConcept :b, :m .
        :b a s:Concept ; s:prefLabel "Birds" . :m a s:Concept ; s:prefLabel "Machines" .
        :0 a s:Concept ; s:prefLabel "A crane fly" ; s:broader :b .
        :1 a s:Concept ; s:prefLabel "Crane" ; s:broader :b .
        :2 a s:Concept ; s:prefLabel "Crane" ; s:broader :m .""",
    )
    hits = found(client, thesaurus, "crane")
    assert (sorted(hits[:2]), hits[2]) == (["Crane Birds", "Crane Machines"], "A crane fly Birds")
    assert found(client, thesaurus, "%") == []


def test_another_thesauruss_branch_is_not_shown(zoo, client_of, stranger):
    other = type(zoo).objects.get(name="Other")
    parent = {"parent": term(zoo, "Birds").pk}
    assert texts(client_of(stranger).get(url(other, "browse-branch"), parent), "a") == []


def test_the_tree_marks_candidates(zoo, curator, client_of):
    add(zoo, "term\nStork")
    assert texts(client_of(curator).get(url(zoo, "browse")), ".node") == [
        "Animals",
        "Machines",
        "Storkcandidate",
    ]


def test_top_concepts_do_not_count_as_out_of_topic(zoo, curator, client_of):
    assert client_of(curator).get(url(zoo, "overview")).context["out_of_topic"] == 0
