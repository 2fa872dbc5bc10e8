import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.helpers import add, decide, domain, term
from thesaurus.core.errors import ConflictError
from thesaurus.decisions import Verdict, batch_undo, decisions_record
from thesaurus.models import Batch, Decision, Term

LABELS = ["oak", "ash", "elm"]
STEPS = st.tuples(
    st.lists(st.sampled_from(LABELS), min_size=1, unique=True),
    st.sampled_from(
        [("assigned", ["A"]), ("assigned", ["A", "B"]), ("approved", ["B"])]
        + [(state, []) for state in ("no domain", "rejected", "synonym")]
    ),
)


@pytest.fixture
def trees(thesaurus):
    add(thesaurus, "term,domain\noak,A\nash,\nelm,\ntree,B")
    return thesaurus


def picture(thesaurus):
    terms = thesaurus.terms.values_list("label", "state", "decision", "domains", "labels__text")
    return sorted(terms, key=str)


@settings(
    max_examples=15,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(STEPS, max_size=4))
def test_undoing_in_reverse_passes_through_every_earlier_state(trees, steps):
    trail = []
    for labels, (state, names) in steps:
        before, other = picture(trees), term(trees, "tree").pk if state == "synonym" else None
        trail.append((before, decide(trees, labels, *names, state=state, synonym_of=other)))
    recorded = list(Decision.objects.order_by("pk").values())
    for before, batch in reversed(trail):
        batch_undo(batch=batch, by=None)
        assert picture(trees) == before
    assert list(Decision.objects.order_by("pk").values())[: len(recorded)] == recorded


def test_a_batch_is_undone_only_once(trees):
    batch = decide(trees, "ash", "A")
    batch_undo(batch=batch, by=None)
    with pytest.raises(ConflictError, match="already been undone"):
        batch_undo(batch=batch, by=None)


def test_nothing_of_another_thesaurus_can_be_named(trees, stranger):
    other = stranger.memberships.get().thesaurus
    add(other, "term,domain\ncod,Fish")
    for key, verdict in (
        (term(trees, "ash").pk, Verdict(Term.State.ASSIGNED, [domain(other, "Fish").pk])),
        (term(trees, "ash").pk, Verdict(Term.State.SYNONYM, synonym_of=term(other, "cod").pk)),
        (term(other, "cod").pk, Verdict(Term.State.REJECTED)),
    ):
        with pytest.raises(ConflictError):
            decisions_record(thesaurus=trees, verdicts={key: verdict}, by=None, origin="edit")
    assert not Batch.objects.filter(origin="edit").exists()


def test_two_terms_cannot_be_synonyms_of_each_other(trees):
    decide(trees, "ash", state="synonym", synonym_of=term(trees, "elm").pk)
    with pytest.raises(ConflictError):
        decide(trees, "elm", state="synonym", synonym_of=term(trees, "ash").pk)
