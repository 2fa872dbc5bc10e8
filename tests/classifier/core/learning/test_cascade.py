from classifier.core import cascade
from classifier.core.entities import Entity, Route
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
    monkeypatch.setattr(cascade, "UNLABELLED", (10, 10))
    examples, waiting, vague = examples_of(20), waiting_of(60), Entity("Zorb")
    entities = {key: entity(key) for key in [*examples, *waiting]} | {9000: vague}
    answers, _ = cascade.answers_find(
        entities, domains=DOMAINS, examples=examples, options=Options()
    )
    assert [answers[key].domains for key in waiting] == [[topic_of(key)] for key in waiting]
    assert sum(answer.route == Route.ACCEPT for answer in answers.values()) > 160
    assert vague.label in embedded
    assert sum(entities[key].label in embedded for key in waiting) < 40
