import pytest

from concepts.core.mentions import LabelFinder

LABELS = ["Bread", "Rye bread", "WHO", "St. Louis", "Children's literature", "Will", "C++", "Café"]


def found(text):
    mentions = LabelFinder(enumerate(LABELS), "en").mentions(text)
    return [(text[start:end], LABELS[term]) for start, end, term in mentions]


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("rye\nbreads", "Rye bread"),
        ("CAFES", "Café"),
        ("WHO", "WHO"),
        ("St. Louis", "St. Louis"),
        ("children’s literature", "Children's literature"),
        ("C++", "C++"),
    ],
)
def test_a_label_is_found_as_people_write_it(written, label):
    assert found(f"Think of {written}, then.") == [(written, label)]


def test_grammar_is_never_a_term():
    assert found("Who will say?") == []


@pytest.mark.parametrize("gap", [". ", "\n\n"])
def test_a_label_does_not_span_sentences(gap):
    assert found(f"We sow rye{gap}Bread follows") == [("Bread", "Bread")]
