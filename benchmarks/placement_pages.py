"""Times the queue of terms to place, in a made-up thesaurus of 100,000 terms.

python -m benchmarks.placement_pages
"""

import os
import tempfile
from functools import partial

import django

from benchmarks.editing import thesaurus_fill, timed

WAITING = 20_000


def measure() -> None:
    from django.core.management import call_command
    from django.test import Client

    from thesaurus.jobs.runner import batch_run, jobs_due
    from thesaurus.models import Term, Thesaurus
    from thesaurus.people.models import Role
    from thesaurus.people.roles import person_add

    call_command("migrate", verbosity=0)
    client = Client(HTTP_HOST="localhost")
    client.force_login(person_add(name="admin", role=Role.ADMIN))
    thesaurus_fill("tree", is_flat=False)
    thesaurus = Thesaurus.objects.get()
    first = thesaurus.terms.order_by("-pk")[WAITING - 1]
    intake = thesaurus.intakes.create(name="New", column_names=[])
    thesaurus.terms.filter(pk__gte=first.pk).update(intake=intake)
    Term.broader.through.objects.filter(from_term__intake=intake).delete()

    queue = "/t/tree/review/parents/"
    timed("A card before its suggestions", partial(client.get, queue), repeats=3)
    timed("The job", lambda: batch_run(jobs_due().filter(kind="parents")))
    timed("A card", partial(client.get, queue), repeats=3)
    search = {"term": first.pk, "q": "abc"}
    timed("A search", partial(client.get, f"{queue}search/", search), repeats=3)
    answer = {"parent": first.parent_suggestion.ranked[0][0]}
    timed("An answer", partial(client.post, f"{queue}{first.pk}/choose/", answer))
    timed("The overview", partial(client.get, "/t/tree/"), repeats=3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"TERMSMITH_DATA": folder, "DJANGO_SETTINGS_MODULE": "termsmith.settings"}
        django.setup()
        measure()
