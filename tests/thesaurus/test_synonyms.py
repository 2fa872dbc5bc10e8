"""A synonym whose term is decided, merged or removed in its turn."""

import pytest

from tests.editing.helpers import Form
from tests.helpers import add, decide, term
from thesaurus.core.errors import ConflictError
from thesaurus.decisions import Verdict, batch_undo, decisions_record
from thesaurus.intakes.withdraw import intake_withdraw
from thesaurus.models import Batch, Term


@pytest.fixture
def cars(thesaurus):
    add(thesaurus, "term,domain\nauto,\ncar,\nmotorcar,\nbus,Vehicles")
    return thesaurus


def synonym(thesaurus, label, of):
    return decide(thesaurus, label, state=Term.State.SYNONYM, synonym_of=term(thesaurus, of).pk)


def labels(thesaurus, label):
    return sorted(map(str, term(thesaurus, label).labels.all()))


def test_a_label_that_was_passed_on_goes_when_its_decision_is_undone(cars):
    first = synonym(cars, "auto", "car")
    synonym(cars, "car", "motorcar")
    assert labels(cars, "motorcar") == ["auto", "car", "motorcar"]
    batch_undo(batch=first, by=None)
    assert labels(cars, "motorcar") == ["car", "motorcar"]


def test_a_label_that_was_passed_on_comes_back_with_its_term(cars):
    synonym(cars, "auto", "car")
    batch_undo(batch=synonym(cars, "car", "motorcar"), by=None)
    assert (labels(cars, "car"), labels(cars, "motorcar")) == (["auto", "car"], ["motorcar"])


def test_an_undo_never_makes_two_terms_synonyms_of_each_other(cars):
    synonym(cars, "auto", "car")
    second_thoughts = decide(cars, "auto", "Vehicles")
    synonym(cars, "car", "auto")
    batch_undo(batch=second_thoughts, by=None)
    assert (term(cars, "auto").state, labels(cars, "auto")) == ("undecided", ["auto", "car"])


def test_nor_does_one_batch(cars):
    auto, car = term(cars, "auto").pk, term(cars, "car").pk
    verdicts = {
        key: Verdict(Term.State.SYNONYM, synonym_of=other)
        for key, other in ((auto, car), (car, auto))
    }
    with pytest.raises(ConflictError, match="itself a synonym"):
        decisions_record(thesaurus=cars, verdicts=verdicts, by=None, origin=Batch.Origin.EDIT)


def test_an_undo_makes_no_synonym_of_a_term_that_is_gone(cars):
    intake = add(cars, "term\njalopy")
    synonym(cars, "auto", "jalopy")
    second_thoughts = decide(cars, "auto", "Vehicles")
    intake_withdraw(intake=intake, by=None)
    batch_undo(batch=second_thoughts, by=None)
    assert term(cars, "auto").is_candidate


def test_a_synonyms_corrected_label_is_corrected_on_its_term(cars, curator, client_of):
    synonym(cars, "auto", "car")
    Form(client_of(curator), cars, "auto").retype("auto", "automobile").save()
    assert labels(cars, "car") == ["automobile", "car"]
