import pytest

from classifier.core.evidence import Outcome
from classifier.core.sources import DEFAULT_SOURCE, SOURCES, source_open
from thesaurus.core.errors import InputError


def test_an_unknown_source_is_refused_with_the_choices():
    with pytest.raises(InputError, match=DEFAULT_SOURCE):
        source_open("oracle", language="en")


def test_a_source_serves_every_variety_of_its_language():
    assert SOURCES["wordnet"].serves("en-GB")


def test_an_english_source_gives_no_false_friends_in_french():
    assert source_open("wordnet", language="fr").fetch("pain").outcome == Outcome.EMPTY
