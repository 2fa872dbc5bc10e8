import pytest

from classifier.core.synonyms import Match, matches_find, variant_key


def match(new, old, language="en"):
    return matches_find({2: new}, [(1, old), (2, new)], language=language).get(2)


def test_variants_share_a_key():
    labels = ["Rye bread", "Rye breads", "rye-bread", " RYEBREAD "]
    assert len({variant_key(label, "en") for label in labels}) == 1


@pytest.mark.parametrize(("one", "other"), [("1.5", "15"), ("@", "&"), ("C", "C++")])
def test_numbers_and_symbols_keep_their_own_keys(one, other):
    assert variant_key(one, "en") != variant_key(other, "en")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Cafés", "cafe"),
        ("Harbour", "harbors"),
        ("Anaesthesia", "Anesthesia"),
        ("Bread, rye", "Rye bread"),
        ("Earth (planet)", "Planet Earth"),
        ("History of the theatre", "Theater history"),
        ("Arts and crafts", "Crafts & arts"),
        ("Irregular dwarf galaxies", "Dwarf irregular galaxies"),
        ("Student accomodation", "Student accommodation"),
        ("Educational policy", "Education policy"),
        ("Automobile industry", "Car industry"),
        ("Writers", "Authors"),
    ],
)
def test_near_matches_are_found_either_way_round(one, other):
    assert match(one, other).label == other
    assert match(other, one).label == one


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Primary education", "Secondary education"),
        ("Type 1", "Type 2"),
        ("Vitamin C", "Vitamin D"),
        ("Imports", "Exports"),
        ("Organic chemistry", "Inorganic chemistry"),
        ("Bread", "Rye bread"),
        ("Plants", "Industrial plants"),
        ("School libraries", "Library schools"),
        ("Desert", "Dessert"),
        ("Austria", "Australia"),
        ("The Wall", "Wall"),
        ("?", "!"),
    ],
)
def test_different_things_are_not_matched(one, other):
    assert match(one, other) is None
    assert match(other, one) is None


def test_other_languages_match_by_form_alone():
    assert match("Écoles maternelles", "ecole maternelle", "fr")
    assert match("car", "automobile", "fr") is None


def test_a_term_does_not_match_its_own_labels():
    assert matches_find({1: "oak"}, [(1, "oak"), (1, "oaks")], language="en") == {}


def test_of_new_terms_that_match_only_the_later_ones_are_reported():
    new = {1: "oak", 2: "oaks", 3: "Oak"}
    first = Match(1, "oak", 1.0)
    assert matches_find(new, list(new.items()), language="en") == {2: first, 3: first}


def test_a_new_term_matches_a_later_terms_other_label():
    labels = [(1, "oak"), (2, "Quercus"), (2, "oaks")]
    assert matches_find({1: "oak", 2: "Quercus"}, labels, language="en") == {1: Match(2, "oaks", 1)}


def test_the_closest_match_wins():
    labels = [(1, "automobile"), (2, "cars"), (3, "car")]
    assert matches_find({3: "car"}, labels, language="en")[3].key == 2
