"""Terms fetched and sorted per second by one Celery worker and by two, on PostgreSQL and Redis.

python -m benchmarks.workers --data FOLDER [--workers 1 --workers 2]

FOLDER holds unesco.jsonl.gz. PostgreSQL and Redis must be installed; it starts its own of each.
"""

import os
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from benchmarks.harness import data_option, rows_read
from benchmarks.speed.inputs import list_write
from tests.deployment.team import Team
from tests.processes import wait_for

EXAMPLE_EVERY = 10
# In one transaction, so that the clock starts when the workers first see a job.
LOAD = """
import time
from django.db import transaction
from classifier.setup import setup_change
from tests.helpers import add
from thesaurus.thesauri import thesaurus_create
with transaction.atomic():
    for name in {names}:
        thesaurus = thesaurus_create(name=name)
        setup_change(thesaurus=thesaurus, changes=dict(method="hybrid-fast"))
        add(thesaurus, open({file!r}, "rb").read())
print(time.time())
"""
SORTING = "jobs_job WHERE kind IN ('match', 'fetch', 'train')"
numbers = count(1)


def terms_write(data: Path, file: Path) -> int:
    rows = list(rows_read(data, "unesco"))
    list_write(
        file, [(r["term"], "" if n % EXAMPLE_EVERY else r["domain"]) for n, r in enumerate(rows)]
    )
    return len(rows)


def seconds_to_sort(team: Team, file: Path, thesauri: int) -> float:
    names = [f"Thesaurus {next(numbers)}" for _ in range(thesauri)]
    start = float(team.manage(LOAD.format(names=names, file=str(file))))
    wait_for(lambda: not team.count(f"{SORTING} AND state = 'active'"), seconds=900, pause=0.5)
    if failed := team.sql(f"SELECT error FROM {SORTING} AND state != 'done'"):
        raise click.ClickException(failed[0][0])
    [(end,)] = team.sql(f"SELECT MAX(ended_at) FROM {SORTING}")
    team.sql("DELETE FROM jobs_job")  # the reports that follow are not timed
    return end.timestamp() - start


@click.command()
@data_option
@click.option("--workers", "sizes", type=int, multiple=True, default=[1, 2])
@click.option("--repeats", default=3, help="The median is shown.")
def main(data: Path, sizes: tuple[int, ...], repeats: int) -> None:
    with TemporaryDirectory() as scratch, Team(Path(scratch)) as team:
        team.environment |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}  # a core each
        terms = terms_write(data, file := Path(scratch) / "terms.csv")
        team.up("beat")
        click.echo("workers  thesauri   terms  seconds  terms/s  load")
        for size in sorted(sizes):
            while len(team.processes) < size:
                team.start("worker", "--no-beat")
            seconds_to_sort(team, file, 2 * size)  # so that each has loaded its libraries
            for thesauri in 1, 4:
                seconds = median(seconds_to_sort(team, file, thesauri) for _ in range(repeats))
                total, load = terms * thesauri, os.getloadavg()[0]
                figures = f"{total:7,} {seconds:8.1f} {total / seconds:8,.0f} {load:5.1f}"
                click.echo(f"{size:7} {thesauri:9} {figures}")


if __name__ == "__main__":
    main()
