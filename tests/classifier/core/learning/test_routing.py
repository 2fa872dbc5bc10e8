from dataclasses import replace

import numpy as np
import pytest

from classifier.core.calibration import Calibration, Signals
from classifier.core.entities import Route
from classifier.core.intervals import precision_interval
from tests.classifier.core.learning.topics import (
    DOMAINS,
    FOOD,
    MEDICINE,
    MUSIC,
    SAILING,
    entity,
    examples_of,
    key_range,
    trained,
    waiting_of,
)


def accepted(examples, waiting, **settings):
    return trained(examples, waiting, **settings)[1].routes.count(Route.ACCEPT)


def test_the_note_says_when_acceptance_can_start():
    model, _ = trained(examples_of(4, [FOOD]) | examples_of(2, [MUSIC]), waiting_of(3))
    assert not model.acceptance.active
    assert "14 more examples" in model.acceptance.note
    assert "Music needs 1 more, Medicine needs 3 more" in model.acceptance.note


def test_a_domain_without_examples_takes_no_terms_unreviewed_and_they_are_asked_first():
    waiting = waiting_of(10)
    model, made = trained(examples_of(30, [FOOD, MUSIC]), waiting)
    assert Route.ACCEPT in made.routes[:20]
    assert Route.ACCEPT not in made.routes[20:]
    assert made.ranked[made.priorities.argmax(), 0] == MEDICINE
    assert "Medicine needs 3 more" in model.acceptance.note


def test_one_domain_accepts_nothing_but_knows_a_stranger():
    waiting = waiting_of(10, [FOOD, SAILING])
    model, made = trained(examples_of(30, [FOOD]), waiting, domains=DOMAINS[:1])
    assert made.routes == [Route.REVIEW] * 10 + [Route.OUT_OF_TOPIC] * 10
    assert "second domain" in model.acceptance.note


def test_a_failed_fetch_goes_to_review():
    failed = {key: replace(entity(key), fetch_failed=True) for key in (500, 3500)}
    _, made = trained(examples_of(15), [500, 3500, 501], special=failed)
    assert made.routes == [Route.REVIEW, Route.REVIEW, Route.ACCEPT]


@pytest.mark.parametrize("strangers", [1, 25])
def test_terms_of_no_domain_are_out_of_topic(strangers):
    _, made = trained(examples_of(15), waiting_of(strangers, [SAILING]) + waiting_of(20))
    assert set(made.routes[:strangers]) == {Route.OUT_OF_TOPIC}
    assert Route.OUT_OF_TOPIC not in made.routes[strangers:]


def test_none_of_these_keeps_out_the_terms_like_it():
    fringe = {key: entity(key, FOOD, SAILING) for key in range(9000, 9010)}
    waiting = [*range(9000, 9005), *waiting_of(20)]
    before = trained(examples_of(15), waiting, special=fringe)[1]
    refused = {key: [] for key in range(9005, 9010)}
    after = trained(examples_of(15) | refused, waiting, special=fringe)[1]
    assert Route.OUT_OF_TOPIC not in before.routes
    assert set(after.routes[:5]) == {Route.OUT_OF_TOPIC}
    assert Route.OUT_OF_TOPIC not in after.routes[5:]


def test_examples_that_follow_no_pattern_accept_nothing():
    examples = {key: [key % 3] for topic in range(3) for key in key_range(topic, 0, 30)}
    model, made = trained(examples, waiting_of(20))
    assert Route.ACCEPT not in made.routes
    assert "sure enough" in model.acceptance.note


def test_spot_checks_that_fall_short_tighten_routing():
    examples, waiting = examples_of(15), waiting_of(30)
    counts = [
        accepted(examples, waiting, spot_checks=[False] * wrong + [True] * (20 - wrong))
        for wrong in (0, 1, 4, 10)
    ]
    assert counts[0] == counts[1] > counts[2] > counts[3]


def test_a_higher_target_accepts_fewer():
    examples, waiting = examples_of(8), waiting_of(30)
    assert accepted(examples, waiting, target_precision=0.999) < accepted(examples, waiting)


@pytest.mark.parametrize("boldness", [0.4, 3])
def test_calibration_corrects_scores_that_are_too_shy_or_too_bold(boldness):
    chance = np.random.default_rng(0)
    odds = chance.normal(0, 2, (4000, 4))
    labels = np.eye(4, dtype=bool)[(odds + chance.gumbel(size=odds.shape)).argmax(axis=1)]
    zeros = np.zeros(len(odds))
    signals = Signals(odds * boldness, zeros, zeros + 1, zeros, zeros)
    chances = Calibration().fit(signals, labels, waiting=signals, sharpness=1).chances(signals)
    right = labels[np.arange(len(odds)), chances.ranked[:, 0]]
    for part in (chances.confidences[:, 0] < 0.7, chances.confidences[:, 0] >= 0.7):
        assert chances.confidences[part, 0].mean() == pytest.approx(right[part].mean(), abs=0.03)
    assert (chances.cautious < chances.confidences[:, 0]).all()


def test_a_domain_that_is_often_sure_and_wrong_is_trusted_less():
    suggested = np.arange(300) % 3
    truth = np.where(np.arange(300) % 6 == 0, 1, suggested)  # half of what domain 0 is given
    zeros = np.zeros(len(truth))
    signals = Signals(5 * np.eye(3)[suggested], zeros, zeros + 1, zeros, zeros)
    labels = np.eye(3, dtype=bool)[truth]
    chances = Calibration().fit(signals, labels, waiting=signals, sharpness=1).chances(signals)
    catch_all, *others = chances.confidences[:3, 0]
    assert catch_all < 0.65 < 0.9 < min(others)


def test_precision_intervals_are_wilsons():
    assert precision_interval(0, 0) == (0, 1)
    assert precision_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-3)
    assert precision_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-3)
