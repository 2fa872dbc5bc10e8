import logging
import os
import sys
import threading
import time
from collections.abc import Sequence

import click
from django.conf import settings
from django.db import DatabaseError, connection

from termsmith.database import database_prepare
from thesaurus.jobs.kinds import QUEUES
from thesaurus.jobs.runner import batch_run, jobs_due

logger = logging.getLogger(__name__)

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
@click.option("--supervised", is_flag=True, hidden=True)
def command(queues: Sequence[str], supervised: bool) -> None:
    """Run background jobs: through Celery if TERMSMITH_BROKER_URL is set, or else by polling."""
    if supervised:
        threading.Thread(target=_exit_with_parent, daemon=True).start()
    else:
        database_prepare()
    if settings.BROKER_URL:
        _celery_run(queues)
    else:
        _poll(queues)


def _celery_run(queues: Sequence[str]) -> None:
    from termsmith.celery import app  # slow to import, and most installations have no broker

    sweep = ["--beat", "--scheduler=celery.beat:Scheduler"]
    app.worker_main(["worker", "--concurrency=1", f"--queues={','.join(queues)}", *sweep])


def _poll(queues: Sequence[str]) -> None:
    while True:
        try:
            if not batch_run(jobs_due(queues)):
                time.sleep(IDLE_SECONDS)
        except DatabaseError as error:
            logger.warning("The database failed; trying again: %s", error)
            connection.close()
            time.sleep(1)


def _exit_with_parent() -> None:
    """At once, even in the middle of a batch: batches are safe to repeat."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
