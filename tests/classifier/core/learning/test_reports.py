"""The studies of a whole thesaurus: evaluation, the audit, and groups of out-of-topic terms."""

import json
from dataclasses import asdict

import numpy as np
import pytest

from classifier.core.audit import misfiled_find
from classifier.core.curves import figures_by_domain
from classifier.core.entities import DomainBrief, Entity
from classifier.core.evaluation import evaluate
from classifier.core.evidence import Snippet
from classifier.core.grouping import groups_find
from classifier.core.options import Options
from tests.classifier.core.learning.topics import (
    DOMAINS,
    FOOD,
    MEDICINE,
    MUSIC,
    SAILING,
    WORDS,
    entity,
    examples_of,
    pool_of,
    waiting_of,
)
from thesaurus.core.errors import InputError


def evaluated(examples, domains=DOMAINS, method="hybrid-fast"):
    entities = {key: entity(key) for key in examples}
    return evaluate(entities, domains=domains, examples=examples, options=Options(method))


def test_a_report_finds_the_one_wrong_example():
    report = evaluated(examples_of(12) | {1000: [FOOD]})
    assert [
        (c.actual, c.suggested, c.keys) for c in report.confusion if c.actual != c.suggested
    ] == [(FOOD, MUSIC, [1000])]
    assert [(d.examples, d.precision, d.recall) for d in report.domains] == [
        (13, 1, round(12 / 13, 4)),
        (11, round(11 / 12, 4), 1),
        (12, 1, 1),
    ]
    assert (report.tradeoff[-1].share, report.tradeoff[-1].precision) == (1, report.accuracy)
    assert (len(report.by_method), len(report.by_ccl)) == (5, 12)
    none, *_, most = report.by_snippets[0].points
    assert (none.x, most.x) == (0, 4)
    assert none.f1 < 0.7 < most.f1
    assert json.loads(json.dumps(asdict(report), allow_nan=False))["examples"] == 36


def test_a_report_copes_with_domains_of_one_example_or_none(embedded):
    examples = examples_of(9, [FOOD]) | {1000: [MUSIC], 3000: []}
    report = evaluated(examples, [*DOMAINS, DomainBrief("Sailing")], method="hybrid")
    assert [domain.examples for domain in report.domains] == [9, 1, 0, 0]
    assert report.by_method[0].name == "Hybrid"


@pytest.mark.parametrize("examples", [examples_of(3), examples_of(20, [FOOD])])
def test_too_few_examples_are_refused(examples):
    with pytest.raises(InputError, match="10 examples"):
        evaluated(examples)


def test_precision_recall_and_f1():
    figures = figures_by_domain(np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), domains=3)
    assert pytest.approx(np.array([[1, 1 / 3, 0.5], [1 / 3, 1, 0.5], [0, 0, 0]])) == figures.T


def test_the_audit_finds_a_misfiled_example_and_no_other():
    examples = examples_of(25) | {1003: [MEDICINE], 2004: [FOOD, MEDICINE], 5: []}
    found = misfiled_find(pool_of(examples), domains=DOMAINS, examples=examples)
    assert [(misfiled.key, misfiled.domain) for misfiled in found] == [(1003, MUSIC)]


@pytest.mark.parametrize("examples", [{}, {1: []}, {1: [FOOD], 2: [MUSIC]}])
def test_the_audit_says_nothing_without_grounds(examples):
    assert misfiled_find(pool_of(examples), domains=DOMAINS, examples=examples) == []


def test_out_of_topic_terms_fall_into_named_groups():
    boats, cures = waiting_of(12, [SAILING]), waiting_of(6, [MEDICINE])
    pool = pool_of([*examples_of(20, [FOOD, MUSIC]), *boats, *cures])
    groups = groups_find(pool, [*cures, *boats, 0])
    assert [sorted(group.keys) for group in groups] == [boats, cures]
    assert set(groups[0].name.lower().split(", ")) <= set(WORDS["Sailing"].split())


def test_a_member_with_none_of_its_groups_words_is_doubtful():
    boats, odd = waiting_of(12, [SAILING]), Entity("schooner", [Snippet("sloop ketch ship")])
    pool = pool_of([*examples_of(20, [FOOD, MUSIC]), *boats, 9000], {9000: odd})
    [group] = groups_find(pool, [*boats, 9000])
    assert group.doubtful == [9000]


def test_two_terms_make_no_group():
    assert groups_find(pool_of([1, 2]), [1, 2]) == []
