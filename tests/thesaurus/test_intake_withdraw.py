import pytest

from tests.editing.helpers import skos
from tests.helpers import add, decide, domains_of, placed, term
from thesaurus.core.errors import ConflictError
from thesaurus.decisions import batch_undo
from thesaurus.intakes.withdraw import Withdrawal, intake_withdraw
from thesaurus.models import Term


def labels(thesaurus):
    return sorted(thesaurus.terms.values_list("label", flat=True))


def test_its_terms_go_but_later_work_stays(thesaurus):
    intake = add(thesaurus, "term,domain\noak,Trees\nash,\nelm,\nyew,\nfir,")
    decide(thesaurus, "ash", "Trees")
    later = add(thesaurus, "term\nelm\nyews")
    decide(thesaurus, "yews", state=Term.State.SYNONYM, synonym_of=term(thesaurus, "yew").pk)
    assert intake_withdraw(intake=intake, by=None) == Withdrawal(removed=2, kept=3)
    assert labels(thesaurus) == ["ash", "elm", "yew", "yews"]
    assert intake.rows.count() == 6
    intake_withdraw(intake=later, by=None)
    assert labels(thesaurus) == ["ash", "yew", "yews"]


def test_domains_that_it_gave_to_older_terms_are_undone(thesaurus):
    add(thesaurus, "term\noak")
    intake_withdraw(intake=add(thesaurus, "term,domain\noak,Fish"), by=None)
    assert placed(thesaurus, "oak").standing == "unsorted"


def test_it_is_withdrawn_only_once(thesaurus):
    intake = add(thesaurus, "term,domain\noak,Trees\nash,")
    batch = decide(thesaurus, "ash", "Trees")
    intake_withdraw(intake=intake, by=None)
    batch_undo(batch=batch, by=None)
    with pytest.raises(ConflictError, match="already been withdrawn"):
        intake_withdraw(intake=intake, by=None)
    assert labels(thesaurus) == ["ash"]


def test_it_can_be_withdrawn_after_its_domains_were_undone(thesaurus):
    intake = add(thesaurus, "term,domain\noak,Trees")
    batch_undo(batch=intake.batch, by=None)
    assert intake_withdraw(intake=intake, by=None) == Withdrawal(removed=1, kept=0)


def test_domains_that_a_later_file_gave_too_stay_until_both_are_withdrawn(thesaurus):
    add(thesaurus, "term\nash")
    draft = add(thesaurus, "term,domain\noak,Trees\nash,Trees")
    final = add(thesaurus, "term,domain\noak,Trees\nash,Trees\nelm,Trees")
    intake_withdraw(intake=draft, by=None)
    assert domains_of(thesaurus, "oak") == domains_of(thesaurus, "ash") == ["Trees"]
    intake_withdraw(intake=final, by=None)
    assert (labels(thesaurus), domains_of(thesaurus, "ash")) == (["ash"], [])


def test_a_term_that_an_imported_edition_has_stays(thesaurus):
    intake = add(thesaurus, "term,domain,iri\noak,Trees,http://example.org/oak")
    skos(thesaurus, ':oak a s:Concept ; s:prefLabel "oak"@en .')
    intake_withdraw(intake=intake, by=None)
    assert labels(thesaurus) == ["oak"]


def test_definitions_that_it_gave_to_older_terms_go_with_the_last_that_gave_them(thesaurus):
    first = add(thesaurus, "term,description\noak,A tree")
    draft, final = (add(thesaurus, "term,description\noak,A fish\noak,A tree") for _ in range(2))
    notes = term(thesaurus, "oak").notes.values_list("text", flat=True)
    intake_withdraw(intake=draft, by=None)
    assert sorted(notes.all()) == ["A fish", "A tree"]
    intake_withdraw(intake=final, by=None)
    assert list(notes.all()) == ["A tree"]
    assert intake_withdraw(intake=first, by=None) == Withdrawal(removed=1, kept=0)
