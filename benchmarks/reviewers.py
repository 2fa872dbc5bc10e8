"""Many reviewers at once on one thesaurus, against a real server and worker.

python -m benchmarks.reviewers --data FOLDER [--postgresql URL]

It fails if a request does, if a term is served to two people, or if a decision is lost.
"""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from statistics import quantiles

import click
import httpx2

from benchmarks.harness import data_option, machine_described
from benchmarks.sites import Site, postgresql_option, site_opened
from benchmarks.speed.inputs import list_write, terms_known
from tests.deployment.reviewers import decision_read

HTMX = {"HX-Request": "true"}
STORED = "SELECT term_id, domain_id FROM thesaurus_term_domains"


@dataclass
class Shift:
    """What one reviewer did."""

    served: set[int] = field(default_factory=set)
    decided: dict[int, int] = field(default_factory=dict)  # the domain of each term
    waits: list[float] = field(default_factory=list)


def review(site: Site, session: str, pause: float, end: float) -> Shift:
    shift, chance, browser = Shift(), random.Random(session), site.browser(session)
    page = browser.get("review/").text
    while decision := decision_read(page):
        shift.served.add(decision.term)
        time.sleep(chance.uniform(0, 2 * pause))
        if (start := time.monotonic()) > end:
            return shift
        page = browser.post(site.url + decision.address, data=decision.fields, headers=HTMX).text
        shift.waits.append(time.monotonic() - start)
        shift.decided[decision.term] = decision.domain
    raise click.ClickException("A reviewer got no card. Are there too few --terms?")


def progress_poll(browser: httpx2.Client, end: float) -> None:
    """As an open review page does."""
    while time.monotonic() < end:
        browser.get("review/progress/", headers=HTMX)
        time.sleep(2)


@click.command()
@data_option
@postgresql_option
@click.option("--terms", default=100_000, show_default=True)
@click.option("--reviewers", default=20, show_default=True)
@click.option("--seconds", default=120, show_default=True)
@click.option(
    "--pause", default=2.0, show_default=True, help="Seconds spent on a card, on average."
)
def main(
    data: Path, postgresql: str | None, terms: int, reviewers: int, seconds: int, pause: float
) -> None:
    with site_opened(postgresql) as site, ThreadPoolExecutor(2 * reviewers) as threads:
        sessions = site.prepare("hybrid-fast", people=reviewers)
        file = list_write(site.folder / "terms.csv", terms_known(data)[:terms])
        site.cost("import", file, "--thesaurus", "Bench")
        site.serve()
        site.jobs_await()
        before, end = set(site.sql(STORED)), time.monotonic() + seconds
        polls = [threads.submit(progress_poll, site.browser(session), end) for session in sessions]
        shifts = list(threads.map(lambda session: review(site, session, pause, end), sessions))
        for poll in polls:
            poll.result()
        site.jobs_await("train")
        stored = set(site.sql(STORED)) - before

    decided = {pair for shift in shifts for pair in shift.decided.items()}
    served = Counter(term for shift in shifts for term in shift.served)
    doubled, lost = sum(count > 1 for count in served.values()), len(decided - stored)
    waits = quantiles([1000 * wait for shift in shifts for wait in shift.waits], n=100)
    click.echo(f"{len(decided):,} decisions: no error, {doubled} served to two, {lost} lost")
    click.echo(f"Next card: {waits[49]:.0f} ms (median), {waits[94]:.0f} ms (95th percentile)")
    click.echo(machine_described())
    if doubled or lost:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
