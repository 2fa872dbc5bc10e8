"""What every method promises."""

import numpy as np
import pytest

from classifier.core.entities import DomainBrief, Entity, Route
from classifier.core.methods import METHODS
from classifier.core.model import Model
from classifier.core.options import Options
from tests.classifier.core.learning.topics import (
    DOMAINS,
    FOOD,
    MUSIC,
    WORDS,
    entity,
    examples_of,
    topic_of,
    trained,
    waiting_of,
)
from thesaurus.core.errors import InputError

pytestmark = pytest.mark.usefixtures("embedded")
every_method = pytest.mark.parametrize("method", METHODS)

BARE = {key: Entity(label) for key, label in enumerate(["?", "the", "", "the"])}
AWKWARD = {
    "no examples": {"examples": {}, "waiting": waiting_of(3)},
    "one example": {"examples": {0: [FOOD]}, "waiting": [1]},
    "nothing waiting": {"examples": examples_of(3), "waiting": []},
    "nothing at all": {"examples": {}, "waiting": []},
    "only none of these": {"examples": {0: [], 1: []}, "waiting": [2]},
    "one domain": {
        "examples": examples_of(12, [FOOD]),
        "waiting": [50, 1000],
        "domains": DOMAINS[:1],
    },
    "every domain at once": {"examples": {key: [0, 1, 2] for key in range(6)}, "waiting": [7]},
    "no words": {
        "examples": {0: [0], 1: [1]},
        "waiting": [2, 3],
        "special": BARE,
        "domains": [DomainBrief("1"), DomainBrief("2")],
    },
    "hundreds of domains": {
        "examples": examples_of(4),
        "waiting": waiting_of(2),
        "domains": [DomainBrief(f"Subject {number}") for number in range(300)],
    },
}


@every_method
def test_it_learns_from_examples(method):
    waiting = waiting_of(20)
    model, made = trained(examples_of(15), waiting, method=method)
    assert made.ranked[:, 0].tolist() == [topic_of(key) for key in waiting]
    assert made.routes.count(Route.ACCEPT) > 45
    assert model.acceptance.active
    assert model.acceptance.expected_precision >= 0.95
    assert {word for word, _ in model.top_words(MUSIC, 5)} <= {"music", *WORDS["Music"].split()}


@every_method
@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.filterwarnings("error")
def test_awkward_input_gives_sound_suggestions_and_accepts_nothing(method, case):
    model, made = trained(**AWKWARD[case], method=method)
    domains = len(AWKWARD[case].get("domains", DOMAINS))
    shape = len(AWKWARD[case]["waiting"]), min(domains, 5)
    assert made.ranked.shape == made.confidences.shape == made.also.shape == shape
    assert len(made.routes) == len(made.priorities) == shape[0]
    for shares in (made.confidences, made.priorities):
        assert ((shares >= 0) & (shares <= 1)).all()
    assert (np.diff(made.confidences) <= 0).all()
    assert Route.ACCEPT not in made.routes
    assert model.acceptance.note
    assert Model.from_bytes(model.to_bytes()).explain(entity(5), 0).snippet_order


@every_method
def test_the_same_input_gives_the_same_answer(method):
    first, second = (trained(examples_of(4), waiting_of(5), method=method)[1] for _ in range(2))
    assert first.confidences.tolist() == second.confidences.tolist()


@pytest.mark.parametrize("method", ["hybrid", "hybrid-fast"])
def test_a_domain_works_from_its_name_or_its_description(method):
    waiting = waiting_of(10)
    domains = [*DOMAINS[:2], DomainBrief("Section C", "Diseases and how they are treated")]
    _, made = trained({}, waiting, domains=domains, method=method)
    assert made.ranked[:, 0].tolist() == [topic_of(key) for key in waiting]


def test_a_batch_of_one_subject_is_not_spread_over_the_domains():
    _, made = trained(examples_of(2), waiting_of(150, [MUSIC]))
    assert set(made.ranked[:, 0]) == {MUSIC}


def test_a_term_is_suggested_for_several_domains_where_the_examples_have_several():
    blends = {key: entity(key, FOOD, MUSIC) for key in range(9000, 9013)}
    examples = examples_of(15) | {key: [FOOD, MUSIC] for key in range(9001, 9013)}
    _, made = trained(examples, [9000, *waiting_of(10)], special=blends)
    assert set(made.ranked[0, :2]) == {FOOD, MUSIC}
    assert made.also[0].tolist() == [False, True, False]
    assert not made.also[1:].any()


def test_a_doubt_between_two_domains_does_not_suggest_both():
    _, made = trained(examples_of(15), [9000], special={9000: entity(9000, FOOD, MUSIC)})
    assert set(made.ranked[0, :2]) == {FOOD, MUSIC}
    assert not made.also.any()


def test_the_queue_starts_with_terms_between_two_domains_and_varies():
    torn = {9000: entity(9000, FOOD, MUSIC), 9002: entity(9002, MUSIC, 2)}
    torn[9001] = torn[9000]
    waiting = [9000, 9001, 9002, *waiting_of(10)]
    _, made = trained(examples_of(4), waiting, special=torn)
    head = {waiting[place] for place in np.argsort(-made.priorities)[:2]}
    assert head in ({9000, 9002}, {9001, 9002})


def test_there_must_be_a_domain():
    with pytest.raises(InputError, match="Add a domain"):
        trained({}, [1], domains=[])


def test_an_unknown_method_is_refused_with_the_choices():
    with pytest.raises(InputError, match="hybrid-fast"):
        Options(method="magic")
