"""The everyday pages take a fixed number of queries, however many terms there are."""

import pytest

from classifier.setup import setup_change
from tests.helpers import add, domain, term, token, url, work

MANY = "term,domain\n" + "".join(f"plum {n},{'' if n % 3 else 'Fruit'}\n" for n in range(120))


def decision(client, thesaurus, label):
    fields = {"token": token(), "origin": "review", "pick": domain(thesaurus, "Fruit").pk}
    address = url(thesaurus, "review-decide", term(thesaurus, label).pk)
    return lambda: client.post(address, fields, headers={"HX-Request": "true"})


def term_page(client, thesaurus, label):
    address = url(thesaurus, "term", term(thesaurus, label).pk)
    return lambda: client.get(address)


def page(name, query=""):
    return lambda client, thesaurus, label: lambda: client.get(url(thesaurus, name) + query)


REQUESTS = {
    "card": (page("review"), 42),
    "decision": (decision, 71),
    "progress": (page("review-progress"), 10),
    "batch view": (page("batch"), 23),
    "search as you type": (page("browse-search", "?q=plum"), 10),
    "search of the list": (page("terms", "?q=plum"), 12),
    "term": (term_page, 44),
    "tree": (page("browse"), 6),
    "overview": (page("overview"), 24),
}


@pytest.mark.parametrize(("make", "most"), REQUESTS.values(), ids=REQUESTS)
def test_queries_do_not_grow_with_the_thesaurus(
    kitchen, admin, client_of, django_assert_max_num_queries, make, most
):
    client = client_of(admin)
    setup_change(thesaurus=kitchen, changes={"target_precision": 1})  # keeps the queue full
    for label, more in ("plum", "term\nfig"), ("peach", MANY):
        add(kitchen, more)
        work(kitchen)
        request = make(client, kitchen, label)
        with django_assert_max_num_queries(most):
            assert request().status_code == 200
