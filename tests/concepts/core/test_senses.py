import pytest

from concepts.core.building.senses import sense_choices
from concepts.core.graph import METHODS, graph_build
from thesaurus.core.errors import InputError


def vertex_of(word, text, **options):
    graph = graph_build(text, **options)
    return next(
        (graph.vertices[o.vertex] for o in graph.occurrences if text[o.start : o.end] == word), None
    )


@pytest.mark.parametrize(
    ("word", "text", "defined_by"),
    [
        ("bank", "The bank lends money and takes deposits.", "financial"),
        ("bank", "We fished from the muddy bank of the river.", "sloping land"),
        ("cell", "The prisoner was locked in a cell at the jail.", "prisoner"),
        ("cell", "The membrane of a cell lets proteins into the tissue.", "organisms"),
        ("china", "She set out the china for tea.", "porcelain"),
    ],
)
def test_context_chooses_the_sense(word, text, defined_by):
    assert defined_by in vertex_of(word, text).definition


def test_neighbours_tell_a_noun_from_a_verb():
    assert "%1:" in vertex_of("cook", "The cook is tired.").sense
    assert "%2:" in vertex_of("cook", "They cook the rice.").sense


@pytest.mark.parametrize("word", ["good", "makes", "course"])
def test_adjectives_light_verbs_and_idioms_get_no_sense(word):
    assert vertex_of(word, "Of course she makes good bread.") is None


@pytest.mark.parametrize("method", METHODS)
def test_a_correction_holds_for_every_form_of_the_lemma(method):
    slope = next(c for c in sense_choices("Banks") if "sloping land" in c.definition)
    text = "The bank lends money, as banks do."
    for word in ("bank", "banks"):
        assert (
            vertex_of(word, text, method=method, corrections={"bank": slope.key}).sense == slope.key
        )


def test_a_correction_to_no_sense_is_refused():
    with pytest.raises(InputError, match="no sense"):
        graph_build("bank", corrections={"bank": "bank%9"})


def test_choices_are_nouns_then_verbs():
    assert [choice.part_of_speech for choice in sense_choices("club")] == ["noun"] * 7 + [
        "verb"
    ] * 4
    assert sense_choices("qzx") == []
