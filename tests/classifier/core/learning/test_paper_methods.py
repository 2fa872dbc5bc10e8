"""Each figure here is worked out from the formulas in section 2 of the paper."""

from math import log, sqrt

import numpy as np
import pytest

from classifier.core.entities import Entity
from classifier.core.evidence import Snippet
from classifier.core.lexicons import Vocabulary, words_of
from classifier.core.methods import METHODS
from classifier.core.options import Options
from classifier.core.pool import Pool

# A label counts as a snippet. These hold no word, so each term has its snippets plus an empty one.
TERMS = {
    0: ["goal goal league", "goal"],  # soccer
    1: ["league tour"],  # soccer
    2: ["guitar tour"],  # music
    3: ["goal tour tour"],  # to be categorized
    4: ["cheese goal"],  # food
}


def learnt(method, examples=((0, 0), (1, 0), (2, 1)), **options):
    options = Options(method, **options)
    pool = Pool(options)
    pool.put({key: Entity(str(key), [*map(Snippet, texts)]) for key, texts in TERMS.items()})
    keys, domains = zip(*examples, strict=True)
    model = METHODS[method].load()(options)
    model.learn(pool.features(keys), np.eye(max(domains) + 1, dtype=bool)[list(domains)])
    return model, pool


def by_word(matrix, row, vocabulary):
    values = matrix.toarray()[row]
    return {word: value for word, value in zip(vocabulary.words, values, strict=True) if value}


def test_a_lexicon_counts_words_and_snippets_without_stop_words():
    vocabulary = Vocabulary(["en", "it"])
    entity = Entity("Inter", [Snippet("The goal, the GOAL della lega!"), Snippet("A goal in 1908")])
    words, snippets = vocabulary.lexicons([entity])
    assert by_word(words, 0, vocabulary) == {"inter": 1, "goal": 3, "lega": 1}
    assert by_word(snippets, 0, vocabulary) == {"inter": 1, "goal": 2, "lega": 1}


@pytest.mark.parametrize(
    ("text", "words"),
    [("l'Été 2024", ["été"]), ("हिन्दी भाषा", ["हिन्दी", "भाषा"]), ("音楽 mp3", ["音", "楽", "mp3"])],
)
def test_words_of_other_scripts(text, words):
    assert words_of(text) == words


RARE, COMMON = 1 + log(4 / 2), 1 + log(4 / 3)  # the idf of a word in one, and two, of 3 examples


@pytest.mark.parametrize(
    ("weighting", "soccer"),
    [
        ("binary", {"goal": 1, "league": 1, "tour": 1}),
        ("tf", {"goal": 3 / 6, "league": 2 / 6, "tour": 1 / 6}),
        ("tf-idf", {"goal": 3 / 6 * RARE, "league": 2 / 6 * COMMON, "tour": 1 / 6 * COMMON}),
        ("sf-icf", {"goal": 2 / 5, "league": 2 / 5, "tour": 1 / 5 / 2}),
    ],
)
def test_ccl_weightings(weighting, soccer):
    model, pool = learnt("ccl", weighting=weighting)
    assert by_word(model.profiles_, 0, pool.vocabulary) == pytest.approx(soccer)


# The term is (goal 1/2, tour 1/4), soccer (goal 2/5, league 2/5, tour 1/10), and music
# (guitar 1/2, tour 1/4). So the products are 0.225 and 0.0625, and the squared distances
# 0.1925 and 0.5.
@pytest.mark.parametrize(
    ("similarity", "scores"),
    [
        ("euclidean", [1 / sqrt(0.1925), 1 / sqrt(0.5)]),
        ("cosine", [0.225 / sqrt(0.3125 * 0.33), 0.0625 / 0.3125]),
        ("gravity", [0.225 / 0.1925, 0.0625 / 0.5]),
    ],
)
def test_ccl_similarities(similarity, scores):
    model, pool = learnt("ccl", similarity=similarity)
    assert model.raw_scores(pool.features([3]))[0] == pytest.approx(scores, rel=1e-5)


def test_a_new_domain_leaves_the_other_lexicons_as_they_are():
    before, _ = learnt("ccl")
    after, _ = learnt("ccl", examples=((0, 0), (1, 0), (2, 1), (4, 2)))
    assert (after.lexicons_.word_counts[:2] != before.lexicons_.word_counts).nnz == 0
    assert (after.lexicons_.snippet_counts[:2] != before.lexicons_.snippet_counts).nnz == 0
    assert after.lexicons_.snippets.tolist() == [*before.lexicons_.snippets, 2]


# With one added to each of the four words' counts: "goal tour tour" by soccer's 6 words, and by
# music's 2.
SOCCER, MUSIC = 4 / 10 * (2 / 10) ** 2, 1 / 6 * (2 / 6) ** 2


def test_naive_bayes():
    model, pool = learnt("nb")
    expected = [log(SOCCER * 2 / 3), log(MUSIC / 3)]
    assert model.raw_scores(pool.features([3]))[0] == pytest.approx(expected, rel=1e-5)


def test_complement_naive_bayes_asks_how_unlikely_the_other_domains_are():
    model, pool = learnt("cnb")
    expected = [-log(MUSIC * 2 / 4), -log(SOCCER * 3 / 4)]
    assert model.raw_scores(pool.features([3]))[0] == pytest.approx(expected, rel=1e-5)


def test_svm_puts_each_example_on_its_own_side():
    model, pool = learnt("svm")
    assert np.sign(model.raw_scores(pool.features([0, 2]))).tolist() == [[1, -1], [-1, 1]]
