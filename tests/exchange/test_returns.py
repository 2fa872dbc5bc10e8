"""An export that comes back to its own thesaurus, which has changed in the meantime."""

import pytest

from termsmith.actions.domain_removal import domain_delete, domain_merge
from tests.exchange.files import load, sheet
from tests.exchange.test_import import rename
from tests.exchange.test_round_trips import rows_of, saved
from tests.helpers import add, decide, domain, domains_of, term
from thesaurus.decisions import batch_undo
from thesaurus.domains import domain_edit
from thesaurus.editing.facts import Fact
from thesaurus.editing.retiring import term_deprecate, term_reinstate
from thesaurus.editing.terms import term_amend
from thesaurus.exchange.vocabularies import vocabulary_of
from thesaurus.intakes.withdraw import intake_withdraw
from thesaurus.models import Term
from thesaurus.thesauri import thesaurus_create


@pytest.fixture
def shop(thesaurus):
    add(
        thesaurus,
        "term,domain,other_labels,description\napple,Fruit,aple,Round\npear,Fruit,,\n"
        "saw,Tools,,\nharp,Music,,\nrose,Flowers,,\nthing,,,\nmalus,,,",
    )
    pear, apple = term(thesaurus, "pear"), term(thesaurus, "apple")
    term_amend(term=pear, add=[Fact(pear.pk, "related", other=apple.pk)], by=None)
    return thesaurus


def remove(thesaurus, label, kind, text):
    own = term(thesaurus, label)
    term_amend(term=own, remove=[Fact(own.pk, kind, text, "en")], by=None)


def edited(rows, **changes):
    return saved([row | changes.get(row["term"], {}) for row in rows])


def whole(thesaurus):
    states = set(thesaurus.terms.values_list("pk", "state", "decision"))
    return vocabulary_of(thesaurus, thesaurus.terms.all()), states, thesaurus.batches.count()


def others(thesaurus, label):
    return sorted(term(thesaurus, label).labels.filter(kind="alt").values_list("text", flat=True))


@pytest.mark.parametrize("format", ["csv", "xlsx"])
@pytest.mark.parametrize("bring", [load, add])
def test_an_untouched_export_changes_nothing(shop, format, bring):
    later = add(shop, "term,domain\nfig,Fruit")
    term_deprecate(term=term(shop, "saw"), replacements=[], by=None)
    rejected = decide(shop, "thing", state=Term.State.REJECTED)
    lent = decide(shop, "malus", state=Term.State.SYNONYM, synonym_of=term(shop, "apple").pk)
    data = sheet(shop, format)

    remove(shop, "apple", "alt", "aple")
    remove(shop, "apple", "definition", "Round")
    rename(shop, "pear", "nashi")
    decide(shop, "nashi", "Tools")
    term_reinstate(term=term(shop, "saw"), by=None)
    for batch in rejected, lent:
        batch_undo(batch=batch, by=None)
    intake_withdraw(intake=later, by=None)
    domain_edit(domain=domain(shop, "Fruit"), name="Produce", description="", by=None)
    domain_merge(domain=domain(shop, "Music"), into=domain(shop, "Tools"), by=None)
    domain_delete(domain=domain(shop, "Flowers"), by=None)
    before = whole(shop)
    report = bring(shop, data, name=f"t.{format}", overrule=True)
    assert whole(shop) == before
    assert bring is add or not report["conflicts"]["count"]


def test_changed_cells_come_in_beside_newer_edits(shop):
    rows = rows_of(shop)
    rename(shop, "apple", "Apple")
    domain_edit(domain=domain(shop, "Fruit"), name="Produce", description="", by=None)
    data = edited(
        rows,
        apple={"other_labels": "pomme", "description": "", "related": ""},
        saw={"domain": "Fruit", "term": "quince"},
        harp={"state": "deprecated"},
        thing={"state": "rejected"},
    )
    assert not load(shop, data, "t.csv")["conflicts"]["count"]
    apple = term(shop, "Apple")
    assert (others(shop, "Apple"), apple.notes.count(), apple.related.count()) == (["pomme"], 0, 0)
    assert (domains_of(shop, "quince"), shop.domains.count()) == (["Produce"], 4)
    assert (term(shop, "harp").deprecated, term(shop, "thing").state) == (True, "rejected")
    again = load(shop, data, "t.csv")
    assert (again["changed"]["count"], again["conflicts"]["count"]) == (0, 0)


def test_what_both_sides_changed_is_a_conflict(shop):
    later = add(shop, "term\nfig")
    choice = {"domain": "Music"}
    data = edited(
        rows_of(shop), apple={"other_labels": "pomme"}, pear=choice, thing=choice, fig=choice
    )
    remove(shop, "apple", "alt", "aple")
    decide(shop, "pear", "Tools")
    decide(shop, "thing", state=Term.State.REJECTED)
    intake_withdraw(intake=later, by=None)
    before = whole(shop)
    assert load(shop, data, "t.csv")["conflicts"]["count"] == 4
    assert whole(shop) == before
    load(shop, data, "t.csv", overrule=True)
    assert others(shop, "apple") == ["pomme"]
    assert [domains_of(shop, label) for label in ("pear", "thing", "fig")] == [["Music"]] * 3


def test_a_fingerprint_counts_only_for_its_own_term_and_thesaurus(shop):
    rows, copy = rows_of(shop), thesaurus_create(name="Copy")
    assert load(copy, saved(rows), "t.csv")["added"]["count"] == len(rows)
    load(shop, saved([*rows, rows[0] | {"iri": "", "term": "plum"}]), "t.csv")
    assert domains_of(shop, "plum") == ["Fruit"]
