"""Celery, used when a broker is set. A message only says “look for work”; jobs are rows."""

import logging

from celery import Celery
from django.conf import settings
from kombu.exceptions import OperationalError

from thesaurus.jobs.kinds import QUEUES
from thesaurus.jobs.runner import batch_run, jobs_due

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2

app = Celery("termsmith", broker=settings.BROKER_URL)
app.conf.update(
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    # The sweep makes up for any lost message, and starts the jobs that were put off.
    beat_schedule={
        queue: {
            "task": "termsmith.celery.work",
            "args": [queue],
            "schedule": SWEEP_SECONDS,
            "options": {"queue": queue, "expires": SWEEP_SECONDS},
        }
        for queue in QUEUES
    },
)


@app.task
def work(queue: str) -> None:
    if batch_run(jobs_due([queue])):
        workers_wake(queue)


def workers_wake(queue: str) -> None:
    """Gives up quickly on a broker that is down, since a page may be waiting."""
    impatient = {"socket_timeout": 2, "socket_connect_timeout": 2, "max_retries": 0}
    try:
        with app.connection_for_write(transport_options=impatient) as connection:
            work.apply_async([queue], queue=queue, connection=connection, retry=False)
    except OperationalError as error:
        logger.warning("The broker cannot be reached, so jobs wait for the next sweep: %s", error)
