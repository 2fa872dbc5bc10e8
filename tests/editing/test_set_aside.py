"""Rejecting a term must not tear the published hierarchy."""

import pytest

from tests.editing.helpers import texts, triples
from tests.helpers import add, said, term, token, url


def reject(client, thesaurus, *labels):
    keys = [term(thesaurus, label).pk for label in labels]
    fields = {"token": token(), "terms": keys, "action": "reject"}
    return said(client.post(url(thesaurus, "terms-decide"), fields))


@pytest.mark.parametrize(
    ("label", "cause"), [("Waders", "has narrower terms"), ("Animals", "is also a domain")]
)
def test_a_term_that_others_hang_on_is_not_rejected(zoo, curator, client_of, label, cause):
    before = triples(zoo)
    assert cause in reject(client_of(curator), zoo, label)
    assert triples(zoo) == before


def test_a_whole_branch_can_be_rejected(zoo, curator, client_of):
    assert "2 terms: Rejected" in reject(client_of(curator), zoo, "Fowl", "Hen")


@pytest.mark.parametrize("page", ["term-decide", "review-decide"])
@pytest.mark.parametrize(("label", "is_published"), [("Hen", True), ("Duck", False)])
def test_rejecting_says_if_the_term_leaves_the_export(zoo, client, page, label, is_published):
    add(zoo, "term\nDuck")
    own = term(zoo, label)
    for shown in own.get_absolute_url(), f"{url(zoo, 'review')}?term={own.pk}":
        assert texts(client.get(shown), "#rejection a") == ["deprecate it"] * is_published
    form = {"token": token(), "origin": "edit", "seen": own.decision_id or "", "action": "reject"}
    assert ("SKOS export" in said(client.post(url(zoo, page, own.pk), form))) == is_published
    assert texts(client.get(own.get_absolute_url()), "dd:has(.standing)") == ["Rejected"]


def test_rejecting_many_counts_those_that_leave_the_export(zoo, client):
    add(zoo, "term\nDuck")
    keys = [term(zoo, label).pk for label in ("Hen", "Duck")]
    form = {"token": token(), "action": "reject", "terms": keys}
    assert "took 1 term out of the SKOS" in said(client.post(url(zoo, "terms-decide"), form))
