"""Times the REST API, in CPU time, on a copy of a data folder that holds a sorted thesaurus.

python -m benchmarks.api --data FOLDER SLUG
"""

import argparse
import os
import shutil
import tempfile
from functools import partial
from typing import Any

import django

from benchmarks.editing import timed


def measure(slug: str) -> None:
    from django.test import Client

    from classifier.review.queue import Queue
    from thesaurus.models import Thesaurus
    from thesaurus.people.credentials import token_issue
    from thesaurus.people.models import Role
    from thesaurus.people.roles import person_add

    token = token_issue(user=person_add(name="benchmark", role=Role.ADMIN))
    client = Client(headers={"Authorization": f"Bearer {token}", "Host": "localhost"})
    thesaurus, base = Thesaurus.objects.get(slug=slug), f"/api/v1/thesauri/{slug}/"
    domain = thesaurus.domains.earliest("pk").pk
    waiting = dict(Queue(thesaurus).suggestions().values_list("term", "term__label")[:1010])
    keys, labels = list(waiting), list(waiting.values())[:1000]

    def post(name: str, address: str, repeats: int = 1, **body: Any) -> None:
        timed(name, partial(client.post, base + address, body, "application/json"), repeats)

    for address in (
        *("", "terms/", "terms/?limit=1000", "terms/?q=water", "terms/?state=review"),
        *(f"terms/?domain={domain}", f"terms/{keys[0]}/", "domains/", f"domains/{domain}/"),
        *("review/", "decisions/", "documents/", "jobs/"),
    ):
        timed(f"GET {address}", partial(client.get, base + address), 3)
    deep = f"{base}terms/?limit=1000"
    while following := client.get(deep).json()["next"]:
        deep = following
    timed("GET the last page of terms", partial(client.get, deep), 3)

    post("Categorize, the first time", "categorize/", terms=labels[:1])
    post("Categorize 1", "categorize/", 3, terms=labels[:1])
    post("Categorize 1,000", "categorize/", 3, terms=labels)
    post("Next card", "review/", 3)
    for key in keys[1000:1003]:
        post("Decide 1", "decisions/", term=key, domains=[domain])
    decisions = [{"term": key, "domains": [domain]} for key in keys[:1000]]
    post("Decide 1,000", "decisions/batches/", decisions=decisions)
    timed("GET 1,000 decisions", partial(client.get, f"{base}decisions/?limit=1000"), 3)
    post("Undo 1,000", f"decisions/batches/{thesaurus.batches.latest('pk').pk}/undo/")
    post("Add a document", "documents/", text=" ".join(labels))
    for format in "csv", "ttl":
        timed(f"Export {format}", partial(client.get, f"{base}export/?format={format}"))
    for count in 1, 10_000:
        post(f"Add {count:,}", "terms/", terms=[f"new term {n}" for n in range(count)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", required=True)
    parser.add_argument("slug")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(given.data, copy, dirs_exist_ok=True)
        os.environ.update(DJANGO_SETTINGS_MODULE="termsmith.settings", TERMSMITH_DATA=copy)
        os.environ.update(TERMSMITH_DATABASE_URL="", TERMSMITH_BROKER_URL="")
        django.setup()
        from termsmith.database import database_prepare

        database_prepare()
        measure(given.slug)


if __name__ == "__main__":
    main()
