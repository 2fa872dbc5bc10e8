import random
from contextlib import suppress

import pytest

from tests.editing.helpers import Form, linked, rows, triples
from tests.helpers import add, said, term, url
from thesaurus.core.errors import TermsmithError
from thesaurus.domains import domain_edit
from thesaurus.editing.facts import Fact, facts_of
from thesaurus.editing.retiring import term_deprecate, term_reinstate, terms_merge
from thesaurus.editing.terms import term_amend, term_broader_add
from thesaurus.editing.undoing import step_undo
from thesaurus.hierarchy import ancestors
from thesaurus.models import Change


def change_at_random(thesaurus, dice):
    one, other = dice.sample(list(thesaurus.terms.order_by("pk")), 2)
    word = dice.choice(["Ibis", "Hen", "Pâté", "Birds"])
    domain = dice.choice(list(thesaurus.domains.all()))
    kind = dice.choice(["pref", "alt", "hidden", "definition"])
    text = Fact(one.pk, kind, word, dice.choice(["en", "fr", ""]))
    old = dice.choice(sorted(facts_of([one.pk])))
    return dice.choice(
        [
            lambda: term_amend(term=one, add=[text], by=None),
            lambda: term_amend(term=one, remove=[old], add=[text], by=None),
            lambda: term_amend(term=one, add=[Fact(one.pk, "related", other=other.pk)], by=None),
            lambda: term_broader_add(term=one, broader=other, by=None),
            lambda: terms_merge(duplicate=one, into=other, by=None),
            lambda: term_deprecate(
                term=one, replacements=[other.pk], hand_over=dice.random() < 0.5, by=None
            ),
            lambda: term_reinstate(term=one, by=None),
            lambda: domain_edit(domain=domain, name=word, description=kind, by=None),
        ]
    )()


@pytest.mark.parametrize("seed", range(8))
def test_undoing_every_change_restores_the_rows(zoo, seed):
    add(zoo, "term\nChook\nWinch\n")
    dice, exported, made = random.Random(seed), triples(zoo), []
    for _ in range(25):
        before, change = rows(zoo), None
        with suppress(TermsmithError):
            change = change_at_random(zoo, dice)
        if change:
            made.append((change, before))
        else:
            assert rows(zoo) == before
    assert len(made) > 5
    assert not any(key in ancestors([key]) for key in zoo.terms.values_list("pk", flat=True))
    for change, before in reversed(made):
        step_undo(batch=change.batch, by=None)
        assert rows(zoo) == before, change
    assert triples(zoo) == exported


def undo_first(client, thesaurus):
    return said(client.post(url(thesaurus, "undo", Change.objects.order_by("pk")[0].pk)))


def test_later_edits_of_other_values_stay(zoo, client):
    Form(client, zoo, "Hen").retype("Hen", "Hens").save()
    Form(client, zoo, "Hens").add("alt", "Chicken").save()
    undo_first(client, zoo)
    assert linked(zoo, "Hen", "labels") == ["Chicken", "Hen", "Poule"]
    assert "already been undone" in undo_first(client, zoo)


@pytest.mark.parametrize(("first", "reason"), [("Cocotte", "changed since"), ("", "both be")])
def test_an_undo_never_overwrites_a_later_edit(zoo, client, first, reason):
    Form(client, zoo, "Hen").retype("Poule", first).save()
    form = Form(client, zoo, "Hen")
    (form.retype(first, "Poulette") if first else form.add("pref", "Poulette", "fr")).save()
    assert reason in undo_first(client, zoo)
    assert linked(zoo, "Hen", "labels") == ["Hen", "Poulette"]


def test_an_undo_makes_no_cycle(zoo, client):
    Form(client, zoo, "Hen").link("broader").save()
    Form(client, zoo, "Fowl").link("broader", term(zoo, "Hen")).save()
    assert "below itself" in undo_first(client, zoo)
    assert linked(zoo, "Hen", "broader") == []


def test_a_link_to_a_removed_term_cannot_come_back(zoo, client):
    Form(client, zoo, "Hen").link("broader").save()
    term(zoo, "Fowl").delete()
    assert "“Fowl” has been removed" in undo_first(client, zoo)
