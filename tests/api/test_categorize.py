import pytest

from classifier.answering import scorer
from classifier.core import lesson
from classifier.core.methods import METHODS
from classifier.core.wordnet import Link, Pos, wordnet
from classifier.setup import setup_change
from tests.helpers import add, decide, work


def answers(api, *terms):
    return api.post("categorize/", terms=terms).json()["results"]


def names(api, *terms):
    return [answer["domain"]["name"] for answer in answers(api, *terms)]


@pytest.fixture
def nature(thesaurus):
    """Some hundreds of words below four of WordNet's, of which every fifth is an example."""
    net, rows = wordnet(), {}
    for name in "bird", "tool", "tree", "fish":
        kinds = [int(net.sense_synset[net.senses(name, Pos.NOUN)[0]])]
        for kind in kinds:
            kinds += net.linked(kind, Link.NARROWER)
        for place, kind in enumerate(kinds[1:101]):
            rows[net.words(kind)[0]] = "" if place % 5 else name
    add(thesaurus, "term,domain\n" + "".join(f"{word},{name}\n" for word, name in rows.items()))
    return thesaurus


@pytest.mark.parametrize("method", ["hybrid-fast", "cnb"])
def test_answers_agree_with_the_workers_suggestions(api, nature, method):
    setup_change(thesaurus=nature, changes={"method": method})
    work(nature)
    stored = list(nature.suggestions.filter(term__near_match=None).select_related("term"))
    pairs = list(zip(stored, answers(api, *(own.term.label for own in stored)), strict=True))
    assert len({own.route for own in stored}) > 1
    for agree in (
        lambda own, answer: own.domain_id == answer["domain"]["id"],
        lambda own, answer: own.also_count + 1 == sum(c["suggested"] for c in answer["choices"]),
        lambda own, answer: own.route == answer["route"],
        lambda own, answer: abs(own.confidence - answer["confidence"]) < 0.02,
    ):
        assert sum(agree(*pair) for pair in pairs) > 0.95 * len(pairs)


@pytest.mark.parametrize("method", [name for name in METHODS if not METHODS[name].needs_minilm])
def test_new_terms_are_answered_in_order_and_not_stored(api, kitchen, method):
    setup_change(thesaurus=kitchen, changes={"method": method})
    work(kitchen)
    count = kitchen.terms.count()
    assert names(api, "viola", "papaya", "viola", "zzyzx")[:3] == ["Music", "Fruit", "Music"]
    assert kitchen.terms.count() == count


def test_the_callers_own_evidence_counts(api, kitchen):
    described = {"term": "zzyzx", "description": "A sweet, juicy fruit."}
    quoted = {"term": "zzyzx", "snippets": ["She played a sonata on the zzyzx in the orchestra."]}
    assert names(api, described, quoted) == ["Fruit", "Music"]
    assert [own["evidence"] for own in answers(api, "zzyzx", quoted)] == ["empty", "found"]


def test_an_example_keeps_a_persons_domains(api, kitchen):
    decide(kitchen, "harp", "Tools")
    bare, other = answers(api, "Harp", {"term": "harp", "description": "A musical instrument."})
    assert (bare["domain"]["name"], bare["assigned_by"]) == ("Tools", "person")
    assert other["assigned_by"] == "model"


def test_a_word_with_other_accents_is_not_that_example(api, kitchen):
    decide(kitchen, "harp", "Tools")
    assert answers(api, "härp")[0]["assigned_by"] == "model"


def test_it_follows_the_domains_and_works_from_their_names(admin_api, thesaurus):
    for name in "Birds", "Tools":
        domain = admin_api.post("domains/", name=name).json()
    assert names(admin_api, "hammer", "sparrow") == ["Tools", "Birds"]
    admin_api.send("delete", f"domains/{domain['id']}/")
    result = admin_api.post("categorize/", terms=["hammer"]).json()
    assert result["results"][0]["domain"]["name"] == "Birds" and "second domain" in result["note"]


def test_it_reads_a_sample_and_trains_once_for_each_model(api, nature, monkeypatch):
    work(nature)
    monkeypatch.setattr(scorer, "LANDMARKS", 100)
    monkeypatch.setattr(lesson, "UNLABELLED", (50, 50))
    sizes, pool_for = [], scorer.pool_for
    monkeypatch.setattr(
        scorer, "pool_for", lambda *given: sizes.append(len(given[1].waiting)) or pool_for(*given)
    )
    assert answers(api, "wren", "new words") == answers(api, "wren", "new words")
    decide(nature, nature.suggestions.first().term.label, "bird")
    answers(api, "wren")
    assert sizes == [100]
    work(nature)
    answers(api, "wren")
    assert sizes == [100, 100]
