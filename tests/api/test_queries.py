"""No operation's queries grow with what it is given or gives back."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.api.caller import TEXT
from tests.helpers import decide, domain, term, work

LISTS = ("..?", "terms/?", "terms/?q=a&", "domains/?", "review/?", "decisions/?", "documents/?")


def count(send, *arguments, **body):
    with CaptureQueriesContext(connection) as queries:
        assert send(*arguments, **body).status_code < 300
    return len(queries)


def test_reads(api, kitchen, curator, colleague):
    for label, by in ("plum", curator), ("oboe", colleague):
        decide(kitchen, label, "Fruit", by=by)
        api.post("documents/", text=f"{TEXT} {label}")
    work(kitchen)
    for address in *LISTS, "jobs/?":
        one, many = (count(api.get, f"{address}limit={limit}") for limit in (1, 100))
        assert one == many <= 8, address
    assert count(api.get, "") <= 6
    assert count(api.get, f"terms/{term(kitchen, 'plum').pk}/") <= 14


def test_writes_and_categorize(api, kitchen):
    keys = list(kitchen.suggestions.values_list("term", flat=True))
    decisions = [{"term": key, "domains": [domain(kitchen, "Fruit").pk]} for key in keys]
    terms = [f"thing {number}" for number in range(50)]
    api.post("categorize/", terms=["lime"])
    for address, name, items in (
        ("categorize/", "terms", terms),
        ("terms/", "terms", terms),
        ("decisions/batches/", "decisions", decisions),
    ):
        _, one, many = (
            count(api.post, address, **{name: part}) for part in (items[:1], items[1:2], items[2:])
        )
        assert one == many < 50, address
