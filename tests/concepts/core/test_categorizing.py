import random
from statistics import mean

import pytest

from concepts.core.categorizing import METHODS, Document, documents_categorize
from concepts.core.categorizing.telling import telling_blocks
from concepts.core.graph import graph_build
from thesaurus.core.errors import InputError

WORDS = {
    "music": "violin cello viola flute oboe clarinet trumpet trombone sonata symphony",
    "fruit": "apple pear plum cherry peach apricot grape melon lemon lime",
    "birds": "eagle hawk falcon vulture owl sparrow finch duck goose swan",
}


def documents(count, seed, domains=tuple(WORDS)):
    chance = random.Random(seed)
    return [
        (Document(", ".join(["report", *chance.sample(WORDS[domain].split(), 6)])), domain)
        for domain in domains
        for _ in range(count)
    ]


def categorize(tests, examples, method="text"):
    return documents_categorize([d for d, _ in tests], examples=examples, method=method)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("domains", [("music", "fruit"), tuple(WORDS)])
@pytest.mark.parametrize("count", [1, 6])
def test_plain_cases_are_right_and_repeatable(method, domains, count):
    tests, examples = documents(3, 1, domains), documents(count, 0, domains)
    found = categorize(tests, examples, method)
    assert [suggestion.domain for suggestion in found] == [domain for _, domain in tests]
    assert all(1 / len(domains) <= suggestion.confidence <= 1 for suggestion in found)
    assert categorize(tests, examples, method) == found


@pytest.mark.parametrize("method", METHODS)
def test_examples_that_say_nothing_give_low_confidence(method):
    blank = [(Document(""), "a"), (Document(""), "b")] * 2
    for text in ("", "violin"):
        (found,) = documents_categorize([Document(text)], examples=blank, method=method)
        assert found.confidence == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("method", METHODS)
def test_confidence_falls_when_the_domains_are_arbitrary(method):
    chance = random.Random(0)
    real = documents(25, 0, ("music", "fruit"))
    arbitrary = [(document, chance.choice("ab")) for document, _ in real]
    tests = documents(10, 1, ("music", "fruit"))
    assert mean(s.confidence for s in categorize(tests, real, method)) > 0.9
    assert mean(s.confidence for s in categorize(tests, arbitrary, method)) < 0.75


def test_a_domain_with_one_example_is_not_drowned():
    examples = documents(30, 0, ("music", "fruit")) + documents(1, 0, ("birds",))
    assert {s.domain for s in categorize(documents(5, 1, ("birds",)), examples)} == {"birds"}


def test_srg_uses_a_graph_that_it_is_given():
    given = Document("", graph_build("violin, cello, flute, oboe"))
    (found,) = documents_categorize([given], examples=documents(4, 0), method="srg")
    assert found.domain == "music"
    assert found.confidence > 0.6


def test_refusals():
    with pytest.raises(InputError, match="two domains"):
        categorize([], documents(2, 0, ("music",)))
    with pytest.raises(InputError, match="no method"):
        categorize([], documents(2, 0), "learners")


def test_telling_blocks_leave_out_what_domains_share():
    found = telling_blocks([(graph_build(d.text), domain) for d, domain in documents(5, 0)])
    for domain, (first, *_) in found.items():
        assert set(first.words) <= set(WORDS[domain].split())
        assert first.inside > 0.4
        assert first.outside == 0
    assert list(found) == list(WORDS)
