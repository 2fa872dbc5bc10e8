import pytest

from classifier.core.methods import METHODS
from classifier.models import Evidence
from classifier.setup import setup_change, setup_of
from tests.helpers import placed, said, url, work
from thesaurus.models import Decision, Term, Thesaurus

LEARNING = {"weighting": "tf", "similarity": "cosine", "target_precision": "97.5"}


@pytest.mark.parametrize("method", [name for name in METHODS if not METHODS[name].needs_minilm])
def test_each_method_can_be_chosen_and_fetches_nothing_again(kitchen, admin, client_of, method):
    fetched = list(Evidence.objects.values_list("pk", "at"))
    client_of(admin).post(url(kitchen, "settings-learning"), LEARNING | {"method": method})
    work(kitchen)
    assert (setup_of(kitchen).method, setup_of(kitchen).target_precision) == (method, 0.975)
    assert [own.name for own in placed(kitchen, "cello").suggested] == ["Music"]
    assert list(Evidence.objects.values_list("pk", "at")) == fetched


def test_without_minilm_the_fast_method_is_offered_but_never_chosen_silently(
    kitchen, admin, client_of, monkeypatch, tmp_path
):
    monkeypatch.setenv("TERMSMITH_MINILM", str(tmp_path))
    setup_change(thesaurus=kitchen, changes={"method": "hybrid"})
    work(kitchen)
    client = client_of(admin)
    assert "Use hybrid-fast" in client.get(url(kitchen, "overview")).text
    assert setup_of(kitchen).method == "hybrid"
    client.post(url(kitchen, "settings-fast"))
    work(kitchen)
    assert kitchen.jobs.get(kind="train").state == "done"


def test_deleting_a_thesaurus_takes_its_name(kitchen, admin, client_of):
    client, address = client_of(admin), url(kitchen, "thesaurus-delete")
    assert "Nothing was deleted" in said(client.post(address, {"name": "Tes"}))
    assert Term.objects.exists()
    client.post(address, {"name": "Test"})
    assert not any(model.objects.exists() for model in (Thesaurus, Term, Decision, Evidence))
