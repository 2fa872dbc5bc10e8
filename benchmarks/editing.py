"""Times browsing, editing and the health report on two made-up thesauri of 100,000 terms.

python -m benchmarks.editing
"""

import os
import random
import string
import tempfile
import time
from collections.abc import Callable
from functools import partial

import django

from thesaurus.core.language import fold

TERMS = 100_000
DOMAINS = 10
LANGUAGES = ("en", "fr", "de")


def timed(name: str, action: Callable[[], object], repeats: int = 1) -> None:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        assert getattr(action(), "status_code", 200) < 400, name
        times.append(time.process_time() - start)
    print(f"{name}: {1000 * min(times):.0f} ms")


def thesaurus_fill(name: str, *, is_flat: bool) -> None:
    """Three labels a term; unless flat, a parent each, and a related term each."""
    from django.db import transaction

    from thesaurus.bulk import rows_insert
    from thesaurus.decisions import Verdict, decisions_record
    from thesaurus.models import Batch, Label, Term
    from thesaurus.thesauri import thesaurus_create

    dice, thesaurus = random.Random(0), thesaurus_create(name=name)
    words = ["".join(dice.choices(string.ascii_lowercase, k=7)) for _ in range(20_000)]
    names = [[" ".join(dice.sample(words, 2)) for _ in LANGUAGES] for _ in range(TERMS)]
    with transaction.atomic():
        terms = ((thesaurus.pk, f"urn:t:{n}", own[0], "en", own[0]) for n, own in enumerate(names))
        rows_insert(Term, ["thesaurus", "iri", "label", "label_language", "sort_key"], terms)
        keys = list(thesaurus.terms.order_by("pk").values_list("pk", flat=True))
        labels = (
            (thesaurus.pk, key, language, text, fold(text))
            for key, own in zip(keys, names, strict=True)
            for language, text in zip(LANGUAGES, own, strict=True)
        )
        rows_insert(Label, ["thesaurus", "term", "language", "text", "folded"], labels)
        if is_flat:
            return
        tops = {
            key: thesaurus.domains.create(iri=f"urn:t:{n}", name=names[n][0]).pk
            for n, key in enumerate(keys[:DOMAINS])
        }
        parents = {key: keys[dice.randrange(n)] for n, key in enumerate(keys) if n >= DOMAINS}
        rows_insert(Term.broader.through, ["from_term", "to_term"], parents.items())
        shuffled = dice.sample(keys, TERMS)
        related = [(key, shuffled[n ^ 1]) for n, key in enumerate(shuffled)]
        rows_insert(Term.related.through, ["from_term", "to_term"], related)
        verdicts = {}
        for key, parent in parents.items():
            tops[key] = tops[parent]
            verdicts[key] = Verdict(Term.State.ASSIGNED, [tops[key]])
        decisions_record(thesaurus=thesaurus, verdicts=verdicts, by=None, origin=Batch.Origin.FILE)


def measure() -> None:
    from django.core.management import call_command
    from django.test import Client

    from termsmith.actions.domain_removal import domain_delete, domain_merge
    from thesaurus.editing.terms import term_broader_add
    from thesaurus.health import CHECKS
    from thesaurus.models import Thesaurus
    from thesaurus.people.models import Role
    from thesaurus.people.roles import person_add
    from thesaurus.thesauri import thesaurus_language_set

    call_command("migrate", verbosity=0)
    client = Client(HTTP_HOST="localhost")
    client.force_login(person_add(name="admin", role=Role.ADMIN))
    for name in ("flat", "tree"):
        thesaurus_fill(name, is_flat=name == "flat")
        thesaurus = Thesaurus.objects.get(name=name)
        term = thesaurus.terms.latest("pk")
        pages = [
            *("browse/", f"terms/{term.pk}/", f"terms/{term.pk}/edit/", "history/"),
            *(f"browse/search/?q={query}" for query in ("a", term.label[2:6])),
            *(f"quality/health/{check}/" for check in CHECKS),
        ]
        for page in pages:
            timed(f"{name}, {page}", partial(client.get, f"/t/{name}/{page}"), repeats=3)

    top = thesaurus.terms.earliest("pk")
    first, second, third = thesaurus.domains.order_by("pk")[:3]
    timed("Adding a broader term", lambda: term_broader_add(term=term, broader=top, by=None))
    timed("Exporting the history", lambda: client.get("/t/tree/history/changes.csv"))
    timed("Merging a domain", lambda: domain_merge(domain=first, into=second, by=None))
    timed("Deleting a domain", lambda: domain_delete(domain=third, by=None))
    timed("Another language", lambda: thesaurus_language_set(thesaurus=thesaurus, language="fr"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"TERMSMITH_DATA": folder, "DJANGO_SETTINGS_MODULE": "termsmith.settings"}
        django.setup()
        measure()
