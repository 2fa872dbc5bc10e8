from tests.helpers import add, decide, placed, term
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
