import os
import sys
import threading
import time
from collections.abc import Sequence

import click
from django.conf import settings
from django.db import connection

from termsmith.database import database_prepare
from thesaurus.jobs.kinds import QUEUES
from thesaurus.jobs.runner import batch_run, jobs_due, outage_survived

IDLE_SECONDS = 0.2


@click.command()
@click.option(
    "--queue",
    "queues",
    type=click.Choice(QUEUES),
    multiple=True,
    default=QUEUES,
    help="Take only this queue's jobs. One worker should serve `training`, which keeps every "
    "term's features in memory.",
)
@click.option("--no-beat", is_flag=True, help="With a broker: leave the sweep to `termsmith beat`.")
@click.option("--supervised", is_flag=True, hidden=True)
def command(queues: Sequence[str], no_beat: bool, supervised: bool) -> None:
    """Run background jobs: through Celery if TERMSMITH_BROKER_URL is set, or else by polling."""
    if supervised:
        threading.Thread(target=_exit_with_parent, daemon=True).start()
    else:
        database_prepare()
    if settings.BROKER_URL:
        _celery_run(queues, with_beat=not no_beat)
    else:
        _poll(queues)


def _celery_run(queues: Sequence[str], *, with_beat: bool) -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # they would import every page
    from termsmith.celery import app  # slow to import, and most installations have no broker

    connection.close()  # a forked child must not share it
    # Batches run in one child, which Celery replaces if a batch kills it.
    options = ["--concurrency=1", "--without-gossip", "--without-mingle"]
    beat = ["--beat"] if with_beat else []
    click.echo(f"This worker takes the jobs of: {', '.join(queues)}.", err=True)
    app.start(["--quiet", "worker", f"--queues={','.join(queues)}", *options, *beat])


def _poll(queues: Sequence[str]) -> None:
    while True:
        with outage_survived():
            if not batch_run(jobs_due(queues)):
                time.sleep(IDLE_SECONDS)


def _exit_with_parent() -> None:
    """At once, even in the middle of a batch: batches are safe to repeat."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
