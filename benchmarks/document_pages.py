"""Times the document pages on a book and 1,000 articles, in a thesaurus of 100,000 terms.

python -m benchmarks.document_pages --data FOLDER    (with simplewiki.jsonl.gz)
"""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import click
import django

from classifier.core.sources.passages import Passage, passages_read

TERMS = 100_000
ARTICLES = 1000
BOOK_CHARACTERS = 900_000  # some 300 pages


@contextmanager
def timed(name: str) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"{name}: {time.process_time() - start:.2f} s")


def measure(articles: list[Passage], labels: list[str]) -> None:
    from django.core.files.base import ContentFile
    from django.core.management import call_command
    from django.test import Client

    from concepts.documents import documents_delete, files_add
    from thesaurus.jobs.runner import batch_run, jobs_due
    from thesaurus.models import Label, Term
    from thesaurus.people.models import Role
    from thesaurus.people.roles import person_add
    from thesaurus.thesauri import thesaurus_create

    call_command("migrate", verbosity=0)
    thesaurus, admin = thesaurus_create(name="Large"), person_add(name="admin", role=Role.ADMIN)
    terms = (Term.named(label, thesaurus=thesaurus, iri=thesaurus.iri_mint()) for label in labels)
    Label.objects.bulk_create(
        Label.of(term, term.label) for term in Term.objects.bulk_create(terms)
    )

    def add(texts: list[str]) -> None:
        files = (ContentFile(text.encode(), f"{n}.txt") for n, text in enumerate(texts))
        files_add(thesaurus=thesaurus, files=files, set_name="", by=admin)
        while batch_run(jobs_due().filter(kind="read")):
            pass

    with timed("Reading the book"):
        add(["\n\n".join(article.text for article in articles)[:BOOK_CHARACTERS]])
    book = thesaurus.documents.get()
    with timed(f"Reading {len(articles):,} articles"):
        add([article.text for article in articles])

    client = Client(HTTP_HOST="localhost")
    client.force_login(admin)
    choice = f"{book.pk}/select/?build={book.build}&shown_part=0"
    pages = {
        "The book": f"{book.pk}/",
        "Choosing a block": f"{choice}&block=3",
        "Choosing a vertex": f"{choice}&vertex=300&drawing=block",
        "The book's terms": f"{book.pk}/terms/",
        "An article": f"{book.pk + 1}/",
        "The list": "",
        "Shared themes": "themes/",
        "Missing terms": "missing/",
    }
    for name, address in pages.items():
        for visit in "first", "again":
            with timed(f"{name}, {visit}"):
                assert client.get(f"/t/large/documents/{address}").status_code == 200
    with timed("Deleting the book"):
        documents_delete(thesaurus=thesaurus, keys=[book.pk])


@click.command()
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    with (data / "simplewiki.jsonl.gz").open("rb") as file:
        passages = passages_read(file, "simplewiki.jsonl.gz")
        articles = list(islice(passages, ARTICLES))
        labels = [passage.title for passage in islice(passages, TERMS)]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("TERMSMITH_DATABASE_URL", None)
        os.environ.update(TERMSMITH_DATA=folder, DJANGO_SETTINGS_MODULE="termsmith.settings")
        django.setup()
        measure(articles, labels)


if __name__ == "__main__":
    main()
