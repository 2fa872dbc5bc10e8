"""The REST API, on a list of terms."""

import json
import random
from functools import partial
from typing import Any

from benchmarks.speed.trial import Trial

BATCH = 500


def measure(trial: Trial) -> None:
    site, client = trial.site, trial.browser
    token = site.run("user", "token", "admin").stdout.strip()
    base, signed = f"{site.url}/api/v1/thesauri/bench/", {"Authorization": f"Bearer {token}"}
    undecided = site.keys("thesaurus_term WHERE state = 'undecided'")
    domain, keys = site.keys("thesaurus_domain")[0], undecided[:BATCH]
    labels = [label for label, _ in random.Random(0).sample(trial.terms, BATCH)]

    def post(address: str, **body: Any) -> None:
        client.post(base + address, json=body, headers=signed)

    for name, address in {
        "the thesaurus": "",
        "a term": f"terms/{keys[0]}/",
        "1,000 terms": "terms/?limit=1000",
        "a search": "terms/?q=water",
        "the queue": "review/",
    }.items():
        trial.repeat(f"API: {name}", partial(client.get, base + address, headers=signed))
    trial.repeat("API: the next card", partial(post, "review/"))
    trial.repeat("API: categorizing a term", partial(post, "categorize/", terms=labels[:1]))
    trial.repeat(f"API: categorizing {BATCH}", partial(post, "categorize/", terms=labels))
    trial.repeat(
        "API: deciding a term", lambda: post("decisions/", term=undecided.pop(), domains=[domain])
    )
    with trial.timed(f"API: deciding {BATCH}"):
        post("decisions/batches/", decisions=[{"term": key, "domains": [domain]} for key in keys])
    batch = site.keys("thesaurus_batch")[-1]
    with trial.timed("API: undoing that"):
        post(f"decisions/batches/{batch}/undo/")
    with trial.timed(f"API: adding {BATCH} terms"):
        post("terms/", terms=[f"{label} studies" for label in labels])
    site.jobs_await()

    token = site.run("user", "token", "admin", "--reconcile", "Bench").stdout.strip()
    queries = json.dumps({f"q{n}": {"query": label} for n, label in enumerate(labels[:10])})
    address = f"{site.url}/reconcile/bench/{token}/"
    trial.repeat("Reconciling ten labels", partial(trial.post, address, queries=queries))
