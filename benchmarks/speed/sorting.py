"""A list of terms, from its upload through review to its withdrawal."""

from functools import partial
from statistics import median

from benchmarks.harness import wall_seconds
from benchmarks.sites import SORTING
from benchmarks.speed import api
from benchmarks.speed.inputs import list_write
from benchmarks.speed.trial import Trial
from tests.deployment.reviewers import decision_read


def measure(trial: Trial) -> None:
    trial.site.serve()
    _add(trial)
    _read(trial)
    _review(trial)
    _export(trial)
    api.measure(trial)
    trial.memory_note()
    _restart(trial)
    _undo(trial)


def _add(trial: Trial) -> None:
    file = list_write(trial.site.folder / "terms.csv", trial.terms)
    with trial.timed("Uploading the list, and its preview"):
        preview = trial.upload("intakes/new/", file)
        trial.browser.get(preview)
    with trial.timed("Adding its terms"):
        trial.post(preview, name="Terms")
    with trial.timed("First categorization, with WordNet"):
        trial.site.jobs_await(*SORTING)
    trial.site.jobs_await()


def _everyday_pages(trial: Trial) -> dict[str, str]:
    return {
        "Review card": "review/",
        "Search as you type": "browse/search/?q=wat",
        "Search of the list": "terms/?q=water",
        "Term's page": f"terms/{trial.site.keys('thesaurus_term')[500]}/",
        "Tree": "browse/",
        "Overview": "",
    }


def _read(trial: Trial) -> None:
    domain = trial.site.keys("thesaurus_domain")[0]
    others = {
        "Search of the list, one letter": "terms/?q=a",
        "List of terms": "terms/",
        "List of one domain's terms": f"terms/?domain={domain}",
        "Review progress": "review/progress/",
        "Batch view": "review/batch/",
        "Out of topic": "review/out-of-topic/",
        "Home": f"{trial.site.url}/",
        "Domains": "domains/",
        "Domain's page": f"domains/{domain}/",
        "Intake's page": "intakes/1/",
        "Export page": "export/",
    }
    trial.pages(_everyday_pages(trial) | others)


def _decide(trial: Trial) -> float:
    """Accepts the card on top. Returns the seconds that the next one took to arrive."""
    address, fields, *_ = decision_read(trial.browser.get("review/").text)
    htmx = {"HX-Request": "true"}
    return wall_seconds(
        lambda: trial.browser.post(trial.site.url + address, data=fields, headers=htmx)
    )


def _review(trial: Trial) -> None:
    decisions, trainings = [], []
    for _ in range(5):
        decisions.append(_decide(trial))
        trainings.append(decisions[-1] + wall_seconds(partial(trial.site.jobs_await, "train")))
    trial.note("Decision, and the next card", median(decisions))
    trial.note("Fresh suggestions after a decision", median(trainings))

    # Each decision starts a training, and outdates every count.
    trial.note("Decision, during training", median(_decide(trial) for _ in range(7)))
    for name, address in _everyday_pages(trial).items():
        visit = partial(trial.browser.get, address)
        trial.repeat(f"{name}, during training", visit, before=partial(_decide, trial))
    trial.site.jobs_await()


def _export(trial: Trial) -> None:
    for name, address in {
        "Downloading the terms as CSV": "export/terms.csv",
        "Downloading the intake as Excel": "export/intake-1.xlsx",
    }.items():
        with trial.timed(name):
            trial.browser.get(address)


def _restart(trial: Trial) -> None:
    trial.site.stop()
    with trial.timed("Starting again with `./run`"):
        trial.site.serve()
    with trial.timed("First suggestions after that start"):
        _decide(trial)
        trial.site.jobs_await("train")
    trial.site.jobs_await()


def _undo(trial: Trial) -> None:
    with trial.timed("Rejecting every term"):
        trial.post("terms/decide/", everything=True, action="reject")
    batch = trial.site.keys("thesaurus_batch")[-1]
    with trial.timed("Undoing that"):
        trial.post(f"history/{batch}/undo/")
    trial.site.jobs_await()
    with trial.timed("Withdrawing the intake"):
        trial.post("intakes/1/withdraw/")
