import subprocess
import sys

import pytest

from classifier.core import model as models
from classifier.core.entities import Entity
from classifier.core.evidence import Snippet
from classifier.core.model import Model, ModelVersionError, Reasons
from tests.classifier.core.learning.topics import MUSIC, entity, examples_of, trained, waiting_of


def stored(method="hybrid-fast", examples=None):
    examples = examples_of(10) if examples is None else examples
    return Model.from_bytes(trained(examples, waiting_of(5), method=method)[0].to_bytes())


@pytest.mark.parametrize("method", ["hybrid-fast", "ccl", "nb", "cnb", "svm"])
def test_reasons_name_the_telling_words_and_snippets(method):
    texts = ["A local soup.", "A melody for guitar and choir."]
    reasons = stored(method).explain(Entity("Fado", [*map(Snippet, texts)]), MUSIC)
    assert set(reasons.words[:3]) == {"melody", "guitar", "choir"}
    assert "soup" not in reasons.words
    assert reasons.snippet_order == [1, 0]


def test_the_nearest_examples_are_of_the_domain_and_the_closest_is_first():
    nearest = stored().explain(entity(1004), MUSIC).nearest_examples
    assert nearest[0] == 1004
    assert [key // 1000 for key in nearest] == [MUSIC] * 3


def test_the_hybrid_explains_by_meaning_a_word_that_it_never_saw():
    assert stored().explain(Entity("Orchestra"), MUSIC).words == ["orchestra"]


def test_there_may_be_nothing_to_say():
    assert stored(examples={}).explain(Entity("?"), MUSIC) == Reasons([], [], [])


def test_another_version_is_refused(monkeypatch):
    data = stored().to_bytes()
    monkeypatch.setattr(models, "VERSION", models.VERSION + 1)
    with pytest.raises(ModelVersionError):
        Model.from_bytes(data)


@pytest.mark.parametrize(
    ("module", "heavy"),
    [("options", "numpy"), ("intervals", "numpy"), ("model", "sklearn"), ("model", "onnxruntime")],
)
def test_what_pages_import_stays_light(module, heavy):
    code = f"import sys, classifier.core.{module}; sys.exit('{heavy}' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
