from collections import defaultdict

import numpy as np
import pytest

from classifier.core.entities import DomainBrief
from classifier.core.options import Options
from classifier.core.pool import Pool
from classifier.core.ridge import Ridge
from classifier.core.training import train
from tests.classifier.core.learning.topics import (
    DOMAINS,
    MUSIC,
    entity,
    examples_of,
    pool_of,
    topic_of,
    waiting_of,
)


class Store:
    def __init__(self):
        self.blobs = defaultdict(dict)

    def load(self, encoder, keys):
        return {key: blob for key, blob in self.blobs[encoder].items() if key in keys}

    def save(self, encoder, vectors):
        self.blobs[encoder].update(vectors)


def test_only_a_changed_term_is_embedded_again(embedded):
    store = Store()
    first, second = Pool(Options(), store), Pool(Options(), store)
    first.put({1: entity(1), 2: entity(2)})
    embedded.clear()
    second.put({1: entity(1), 2: entity(77)})
    assert {text[:5] for text in embedded} == {entity(77).label}
    assert (first.features([1]).vectors == second.features([1]).vectors).all()


def test_a_decision_and_a_new_domain_embed_only_that_domain(embedded):
    waiting = waiting_of(4)
    pool = pool_of(waiting, method="hybrid")
    train(pool, domains=DOMAINS, examples={}, waiting=waiting)
    embedded.clear()
    domains = [*DOMAINS, DomainBrief("Sailing")]
    train(pool, domains=domains, examples={waiting[0]: [0]}, waiting=waiting[1:])
    assert embedded == ["Sailing"]


def test_terms_can_be_replaced_and_dropped_between_trainings():
    examples, waiting = examples_of(10), waiting_of(10)
    pool = pool_of([*examples, *waiting])
    train(pool, domains=DOMAINS, examples=examples, waiting=waiting)
    pool.drop([waiting.pop(), 123456])
    pool.put({waiting[0]: entity(waiting[0], MUSIC)})
    _, made = train(pool, domains=DOMAINS, examples=examples, waiting=waiting)
    assert len(pool) == 59
    assert made.ranked[:, 0].tolist() == [MUSIC, *map(topic_of, waiting[1:])]


def test_neighbours_are_other_terms_of_the_same_topic():
    keys = waiting_of(60)
    for key, links in zip(keys, pool_of(keys).links(keys)["key"], strict=True):
        assert key not in links
        assert set(topic_of(links)) == {topic_of(key)}


def test_leaving_rows_out_of_the_regression_equals_fitting_without_them():
    chance = np.random.default_rng(0)
    rows, targets = chance.normal(size=(2, 12, 3)).astype(np.float32)
    products, kept = rows @ rows.T, np.arange(4, 12)
    ridge = Ridge(products.copy(), np.ones(12))
    weights, predictions = ridge.without(np.arange(4)).solve(targets)
    expected = np.linalg.solve(products[np.ix_(kept, kept)] + np.eye(8), targets[kept])
    assert weights == pytest.approx(np.vstack([np.zeros((4, 3)), expected]), abs=1e-4)
    assert predictions[:4] == pytest.approx(products[:4, kept] @ expected, abs=1e-4)
