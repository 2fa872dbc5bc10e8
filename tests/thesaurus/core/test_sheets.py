import pytest

from thesaurus.core.errors import InputError
from thesaurus.core.reading import thesaurus_read
from thesaurus.core.vocabulary import Text


def read(text, **options):
    return thesaurus_read(text.encode(), "terms.csv", namespace="urn:t:", **options).vocabulary


def parents(vocabulary):
    name = {iri: term.label("en").text for iri, term in vocabulary.terms.items()}
    return {name[iri]: sorted(map(name.get, t.broader)) for iri, t in vocabulary.terms.items()}


@pytest.mark.parametrize(
    "text",
    [
        "id,term,parent\n3,Oak,2\n1,Plants,\n2,Trees,1\n4,Ferns,1.0",
        "Term;Broader term\nOak;trees\nTrees;Plants\nFerns;Plants",
        "level 1,level 2,level 3\nPlants,Trees,Oak\nPlants,Ferns,",
        "Our plants\n\nTier 1,Tier 2\nPlants\n,Trees\n,,Oak\n\n,Ferns",
        "Level 1,Level 2,Term\nPlants,Trees,Oak\nPlants,,Ferns",
        "Plants,,\nPlants,Trees,\nPlants,Trees,Oak\nPlants,Ferns,",
        "Plants\n\tTrees\n\t\tOak\n\tFerns",
        "Plants\n  Trees\n    Oak\n  Ferns",
        "path\nPlants > Trees > Oak\nPlants > Ferns",
        "Plants > Trees > Oak\nPlants > Ferns",
    ],
)
def test_every_layout_gives_the_same_hierarchy(text):
    vocabulary = read(text)
    assert parents(vocabulary) == {
        "Plants": [],
        "Trees": ["Plants"],
        "Oak": ["Trees"],
        "Ferns": ["Plants"],
    }
    assert [group.name for group in vocabulary.domains.values()] == ["Plants"]


def test_a_term_on_two_paths_is_one_term_in_two_domains():
    vocabulary = read("level 1,level 2\nGarden,Herbs\nKitchen,Herbs")
    assert parents(vocabulary)["Herbs"] == ["Garden", "Kitchen"]
    assert sorted(len(term.domains) for term in vocabulary.terms.values()) == [0, 0, 2]


def test_a_stray_space_is_no_indent():
    assert parents(read("Oak\n Elm\nAsh")) == {"Oak": [], "Elm": [], "Ash": []}


def test_terms_with_iris_may_share_a_label():
    vocabulary = read("<http://e.org/a>\tNone\n<http://e.org/b>\tNone\n<http://e.org/c>\t007")
    assert [term.label("en").text for term in vocabulary.terms.values()] == ["None", "None", "007"]
    assert vocabulary.namespace == "http://e.org/"


def test_iris_are_the_same_at_each_reading():
    assert read("term\nOak\nElm").terms.keys() > read("term\nElm").terms.keys()
    assert read("id,term\n1,Oak").terms.keys() == read("id,term\n1,Oaks").terms.keys()


def test_columns_in_several_languages():
    (term,) = read(
        "label_fr,label_en,Synonyms (fr),definition\nChêne,Oak,Rouvre,A tree"
    ).terms.values()
    assert set(term.labels) == {
        Text("pref", "en", "Oak"),
        Text("pref", "fr", "Chêne"),
        Text("alt", "fr", "Rouvre"),
    }
    assert term.notes == (Text("definition", "en", "A tree"),)


def test_a_domain_column_beats_the_hierarchy_unless_asked():
    text = "term,parent,domain\nTrees,,\nOak,Trees,Wood\n,,Stone"
    assert [group.name for group in read(text).domains.values()] == ["Wood", "Stone"]
    assert [group.name for group in read(text, grouping="top").domains.values()] == ["Trees"]


def test_a_language_is_not_taken_for_a_plural():
    assert read("term,term@es\nOak,Roble").languages == {"en": 1, "es": 1}


def test_columns_that_are_not_imported_are_named():
    (warning,) = read("term,height,unused\nOak,30,").warnings
    assert warning.endswith("not imported: “height”.")


def test_an_unknown_parent_id_is_reported():
    assert "“9” (line 2)" in read("id,term,parent\n1,Oak,9").warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("level 1,level 2,level 3\nPlants,,\n,,Oak", "line 3: “Oak” is indented"),
        ("id,term,parent\n1,Crane,\n2,Crane,\n3,Jib,Crane", "line 4: 2 terms are called"),
        ("term,domain\n", "holds no terms"),
        ("Oak,Trees\nElm,Trees", "no header"),
        ("term\n" + "x" * 600, "line 2"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
