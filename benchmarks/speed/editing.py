"""A SKOS thesaurus: imported, browsed, edited, exported, backed up and deleted."""

from functools import partial

from selectolax.lexbor import LexborHTMLParser

from benchmarks.harness import wall_seconds
from benchmarks.sites import SORTING
from benchmarks.speed.inputs import list_write, tree_write
from benchmarks.speed.trial import Trial


def measure(trial: Trial) -> None:
    _exchange(trial)
    trial.site.serve()
    with trial.timed("First categorization, with WordNet"):
        trial.site.jobs_await(*SORTING)
    with trial.timed("The reports that follow it"):
        trial.site.jobs_await()
    _browse(trial)
    _place(trial)
    _edit(trial)
    trial.memory_note()


def _exchange(trial: Trial) -> None:
    file = tree_write(trial.site.folder / "tree.ttl", trial.terms)
    for name in "`import`", "`import` again":
        trial.command(name, "import", file, "--thesaurus", "Bench", "--domains", "top")
    for format in "ttl", "csv":
        trial.command(f"`export --format {format}`", "export", "Bench", "--format", format)


def _browse(trial: Trial) -> None:
    [(deep,)] = trial.site.sql("SELECT MAX(from_term_id) FROM thesaurus_term_broader")
    trial.pages(
        {
            "Review card": "review/",
            "Search as you type": "browse/search/?q=wat",
            "Search as you type, within a word": "browse/search/?q=ater",
            "Search of the list": "terms/?q=water",
            "Term's page": f"terms/{deep}/",
            "Tree": "browse/",
            "Overview": "",
            "Domains": "domains/",
            "Misfiled terms": "quality/misfiled/",
            "History": "history/",
        }
    )
    report = LexborHTMLParser(trial.browser.get("quality/health/").text)
    checks = (trial.site.url + str(node.attributes["hx-get"]) for node in report.css("[hx-get]"))
    times = (wall_seconds(partial(trial.browser.get, address)) for address in checks)
    trial.note("The slowest health check", max(times))
    for name, address in {
        "Downloading Turtle": "export/thesaurus.ttl",
        "Downloading the history": "history/changes.csv",
    }.items():
        with trial.timed(name):
            trial.browser.get(address)


def _place(trial: Trial) -> None:
    """A tenth as many terms again, which have a domain and lack a broader term."""
    site, domain = trial.site, trial.terms[0][0]
    rows = [(f"{label} studies", domain) for label, _ in trial.terms[::10]]
    file = list_write(site.folder / "new.csv", rows)
    site.cost("import", file, "--thesaurus", "Bench")
    site.jobs_await(*SORTING)
    with trial.timed("The reports, and broader terms for a tenth more"):
        site.jobs_await()
    trial.pages({"Card of a term to place": "review/parents/"})


def _edit(trial: Trial) -> None:
    site = trial.site
    links = site.sql("SELECT from_term_id, to_term_id FROM thesaurus_term_broader ORDER BY 1")
    (_, elsewhere), (term, parent) = links[0], links[-1]
    with trial.timed("Moving a term"):
        trial.post(f"terms/{term}/relink/", kind="broader", other=parent, instead=elsewhere)
    site.jobs_await()
    first, second, third, *_ = site.keys("thesaurus_domain")
    with trial.timed("Fresh suggestions after a decision"):
        trial.post("terms/decide/", terms=term, domains=[first, second])
        site.jobs_await("train")
    site.jobs_await()
    trial.command("`backup`", "backup", site.folder / "backup.zip")
    with trial.timed("Merging a domain"):
        trial.post(f"domains/{first}/merge/", into=second)
    with trial.timed("Deleting a domain"):
        trial.post(f"domains/{third}/delete/")
    with trial.timed("Changing the language"):
        trial.post("settings/", name="Bench", language="fr", namespace="https://example.org/")
    with trial.timed("Deleting the thesaurus"):
        trial.post("settings/delete/", name="Bench")
