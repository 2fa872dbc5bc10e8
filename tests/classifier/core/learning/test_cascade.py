from dataclasses import replace

from classifier.core import cascade
from classifier.core.entities import Route
from classifier.core.options import Options
from tests.classifier.core.learning.topics import (
    DOMAINS,
    entity,
    examples_of,
    topic_of,
    waiting_of,
)


def test_a_large_file_spends_minilm_on_a_sample_and_on_the_unsure(embedded, monkeypatch):
    monkeypatch.setattr(cascade, "LARGE", 100)
    monkeypatch.setattr(cascade, "FAIR", 10)
    examples, waiting, unsure = (
        examples_of(20),
        waiting_of(60),
        replace(entity(900), fetch_failed=True),
    )
    entities = {key: entity(key) for key in [*examples, *waiting]} | {900: unsure}
    answers, _ = cascade.answers_find(
        entities, domains=DOMAINS, examples=examples, options=Options()
    )
    assert [answers[key].domains for key in waiting] == [[topic_of(key)] for key in waiting]
    assert sum(answer.route == Route.ACCEPT for answer in answers.values()) > 160
    assert unsure.label in embedded
    assert sum(entities[key].label in embedded for key in waiting) < 40
