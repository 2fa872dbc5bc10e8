import pytest

from classifier.core.evidence import Outcome
from classifier.core.sources.wordnet import WordNetSource


def search(term, limit=10):
    return WordNetSource().search(term, limit)


def test_a_phrase_gets_its_definition_and_broader_words():
    (snippet,) = search("higher education")
    assert snippet.title == "higher education"
    assert snippet.text.startswith("education provided by a college or university (education, ")
    assert not snippet.partial


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("  Crème  BRÛLÉES ", "creme brulee"),
        ("Geese", "goose"),
        ("Solar-systems", "solar system"),
        ("Ohm’s law", "ohm's law"),
        ("rain coat", "raincoat"),
    ],
)
def test_spelling_does_not_matter(typed, clean):
    assert search(typed) == search(clean)
    assert not search(typed)[0].partial


@pytest.mark.parametrize(("qualifier", "word"), [("planet", "sun"), ("metal", "element")])
def test_a_qualifier_picks_the_sense(qualifier, word):
    (whole,) = [s for s in search(f"Mercury ({qualifier})") if not s.partial]
    assert word in whole.text


def test_a_sense_that_the_qualifier_rules_out_is_no_evidence():
    assert [s.title for s in search("Python (programming language)")] == [
        "programming language, programing language"
    ]


def test_an_unknown_phrase_gets_its_longest_parts_in_turn_as_partial():
    snippets = search("Higher education in the desert")
    assert [s.title for s in snippets[:2]] == ["higher education", "desert"]
    assert all(s.partial and "inch" not in s.title for s in snippets)


def test_limit():
    assert len(search("line", 4)) == 4


@pytest.mark.parametrize("term", ["", "()", "qzxv wvvk", "of the"])
def test_nothing_found_is_not_a_failure(term):
    assert WordNetSource().fetch(term).outcome == Outcome.EMPTY
