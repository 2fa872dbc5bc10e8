"""What merging terms, or a newer edition, does to what was decided."""

import pytest

from tests.editing.helpers import ZOO, skos
from tests.helpers import add, decide, domains_of, term
from thesaurus.editing.retiring import terms_merge
from thesaurus.editing.undoing import step_undo
from thesaurus.exchange.imports import import_store
from thesaurus.exchange.models import Import
from thesaurus.models import Term


@pytest.mark.parametrize(
    ("state", "had", "merged"),
    [
        ("assigned", ["Machines"], ("assigned", ["Machines"])),
        ("no domain", [], ("no domain", [])),
        ("approved", ["Machines"], ("approved", ["Animals", "Machines"])),
        ("undecided", [], ("approved", ["Animals"])),
    ],
)
def test_an_approved_guess_becomes_no_example_by_a_merge(thesaurus, state, had, merged):
    skos(thesaurus, ZOO + ':crane a s:Concept ; s:prefLabel "Crane"@en .')
    decide(thesaurus, "Crane", *had, state=state)
    add(thesaurus, "term\ncranes")
    decide(thesaurus, "cranes", "Animals", state=Term.State.APPROVED)
    terms_merge(duplicate=term(thesaurus, "cranes"), into=term(thesaurus, "Crane"), by=None)
    assert (term(thesaurus, "Crane").state, domains_of(thesaurus, "Crane")) == merged


def test_a_label_names_the_term_in_use_and_not_its_merged_duplicate(thesaurus):
    add(thesaurus, "id,term,domain\n1,oak,Trees\n2,oak,Trees")
    duplicate, into = thesaurus.terms.order_by("notation")
    terms_merge(duplicate=duplicate, into=into, by=None)
    for text in "term\noak", "term,domain\nOak,Trees":
        assert list(add(thesaurus, text).listed_terms) == [into]


def test_undoing_an_edition_leaves_no_example_without_a_domain(thesaurus):
    for name in "Trees", "Woods":
        content = f"id,term,domain\n1,oak,{name}\n2,cod,Fish".encode()
        import_store(record=Import(thesaurus=thesaurus, name="list.csv"), content=content)
    assert not thesaurus.domains.filter(name="Trees").exists()
    step_undo(batch=thesaurus.batches.latest("pk"), by=None)
    assert term(thesaurus, "oak").state == "undecided"


def test_a_persons_choice_outlives_a_merge_into_an_approved_term(thesaurus):
    add(thesaurus, "term,domain\ncrane,\ncranes,Birds\nhoist,Machines")
    decide(thesaurus, "crane", "Machines", state=Term.State.APPROVED)
    terms_merge(duplicate=term(thesaurus, "cranes"), into=term(thesaurus, "crane"), by=None)
    assert (term(thesaurus, "crane").state, domains_of(thesaurus, "crane")) == (
        "assigned",
        ["Birds"],
    )
