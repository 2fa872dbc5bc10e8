"""Compiled WordNet, held to NLTK's reading of the same files."""

import random

import pytest

from benchmarks.nltk_walk import reader_open
from classifier.core.wordnet import Link, Pos, wordnet

LETTERS = dict(zip(Pos, "nvar", strict=True))


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    return reader_open(tmp_path_factory.mktemp("nltk"))


def test_senses_words_and_links_are_nltks(reader):
    net = wordnet()
    for lemma in ["club", "turkey", "galore", *random.Random(0).sample(net.lemmas, 300)]:
        for pos in (Pos.NOUN, Pos.VERB):
            theirs = {
                own.key(): own for own in reader.lemmas(lemma.replace(" ", "_"), LETTERS[pos])
            }
            senses = net.senses(lemma, pos)
            assert [net.key(sense) for sense in senses] == list(theirs)
            for sense in senses:
                synset, their = net.sense_synset[sense], theirs[net.key(sense)].synset()
                assert net.sense_by_key(net.key(sense)) == sense
                assert [w.replace(" ", "_") for w in net.words(synset)] == their.lemma_names()
                assert net.gloss(synset).startswith(net.definition(synset))
                assert net.definition(synset)[:10] == their.definition()[:10]
                broader = [
                    net.words(s)[0].replace(" ", "_") for s in net.linked(synset, Link.BROADER)
                ]
                above = their.hypernyms() + their.instance_hypernyms()
                assert sorted(broader) == sorted(s.lemma_names()[0] for s in above)


@pytest.mark.parametrize(
    "form", ["geese", "glasses", "churches", "axes", "ran", "baking", "taller"]
)
def test_base_forms_are_nltks(reader, form):
    for pos, letter in LETTERS.items():
        assert wordnet().base_forms(form, pos) == reader._morphy(form, letter)


def test_spelling_keeps_the_capitals_of_a_sense():
    net = wordnet()
    assert [net.spelling(sense) for sense in net.senses("turkey", Pos.NOUN)[:2]] == [
        "turkey",
        "Turkey",
    ]


@pytest.mark.parametrize("key", ["", "club", "club%1:99:00::", "qzx%1:06:00::"])
def test_an_unknown_key_has_no_sense(key):
    assert wordnet().sense_by_key(key) is None


def test_arrays_are_read_only():
    with pytest.raises(ValueError, match="read-only"):
        wordnet().sense_count[0] = 1
