"""A book and some articles, read beside a thesaurus."""

from itertools import islice
from uuid import UUID

from benchmarks.harness import data_file, rows_read
from benchmarks.speed.inputs import list_write
from benchmarks.speed.trial import Trial

ARTICLES = 200
BOOK_CHARACTERS = 900_000  # some 300 pages


def measure(trial: Trial) -> None:
    site = trial.site
    # With no domains there is nothing to learn, so the worker only reads.
    file = list_write(site.folder / "terms.csv", [(label, "") for label, _ in trial.terms])
    site.cost("import", file, "--thesaurus", "Bench")
    site.sql("DELETE FROM jobs_job")
    site.serve()

    texts = [row["text"] for row in islice(rows_read(trial.data, "simplewiki"), 1000)]
    _add(trial, "Reading a book", ["\n\n".join(texts)[:BOOK_CHARACTERS]])
    _add(trial, f"Reading {ARTICLES} articles", texts[:ARTICLES])
    book, article, *_ = site.keys("concepts_document")
    with trial.timed("The book's page, first after a start"):
        trial.browser.get(f"documents/{book}/")
    [(build,)] = site.sql(f"SELECT build FROM concepts_document WHERE id = {book}")
    choice = f"documents/{book}/select/?build={UUID(build)}&shown_part=0"
    trial.pages(
        {
            "The book's page": f"documents/{book}/",
            "Choosing a block": f"{choice}&block=3",
            "Choosing a vertex": f"{choice}&vertex=300&drawing=block",
            "The book's terms": f"documents/{book}/terms/",
            "An article's page": f"documents/{article}/",
            "Shared themes": "documents/themes/",
            "Missing terms": "documents/missing/",
        }
    )
    trial.memory_note()
    with trial.timed("Uploading all of Simple English Wikipedia as a corpus"):
        corpus = data_file(trial.data, "simplewiki.jsonl.gz")
        trial.browser.post("settings/corpora/", files={"file": (corpus.name, corpus.read_bytes())})


def _add(trial: Trial, name: str, texts: list[str]) -> None:
    files = [("uploads", (f"{number}.txt", text.encode())) for number, text in enumerate(texts)]
    with trial.timed(name):
        trial.browser.post("documents/new/", files=files)
        trial.site.jobs_await("read")
