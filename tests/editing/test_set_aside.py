"""Rejecting a term must not tear the published hierarchy."""

import pytest

from tests.editing.helpers import triples
from tests.helpers import said, term, token, url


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
