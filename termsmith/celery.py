"""Celery, used when a broker is set.

A message only says “look for work”. Jobs are rows, so a message that is lost or delivered twice
does no harm: the sweep sends another, and a job's lease lets only one worker have it.
"""

import logging
import time
from typing import Any

from celery import Celery, beat, signals
from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

from thesaurus.jobs.kinds import QUEUES
from thesaurus.jobs.runner import batch_run, jobs_due, outage_survived

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1
SHUN_SECONDS = 5  # how long a broker that failed is left alone
_IMPATIENT = {"socket_timeout": 2, "socket_connect_timeout": 2, "max_retries": 0}

app = Celery("termsmith", broker=settings.BROKER_URL)
app.conf.update(
    task_ignore_result=True,
    # A worker takes a message only when it is idle. A prefetch limit would do that too, but an
    # acknowledgement that fails while Redis is down uses up one of its places for good.
    worker_disable_prefetch=True,
    worker_prefetch_multiplier=0,
    worker_enable_prefetch_count_reduction=False,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options={"socket_connect_timeout": 5, "socket_keepalive": True},
    beat_scheduler="termsmith.celery:Sweeper",
)
_shunned_until = 0.0


@app.task
def work(queue: str) -> None:
    with outage_survived():
        if batch_run(jobs_due([queue])):
            workers_wake(queue)


def workers_wake(queue: str, after: float = 0) -> None:
    """Gives up quickly on a broker that is down, since a page may be waiting."""
    global _shunned_until
    # A long countdown would sit in a worker's memory; the sweep starts those jobs.
    if after > SWEEP_SECONDS or time.monotonic() < _shunned_until:
        return
    try:
        with app.connection_for_write(transport_options=_IMPATIENT) as broker:
            work.apply_async(
                [queue], queue=queue, countdown=after or None, connection=broker, retry=False
            )
    except (OperationalError, RedisError) as error:
        _shunned_until = time.monotonic() + SHUN_SECONDS
        logger.warning("The broker cannot be reached, so jobs wait until it is back: %s", error)


class Sweeper(beat.Scheduler):
    """Wakes a worker for whatever is due: put off, left by a dead worker, or its message lost."""

    def tick(self, *args: Any, **kwargs: Any) -> float:
        with outage_survived():
            for queue in QUEUES:
                if jobs_due([queue]).exists():
                    workers_wake(queue)
            _alive_note()
        return SWEEP_SECONDS


@signals.heartbeat_sent.connect
def _alive_note(**details: Any) -> None:
    """A health check reads this file's age."""
    (settings.DATA_DIR / "alive").touch()
