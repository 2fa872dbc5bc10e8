"""The kinds of job, from the JOB_KINDS setting: named there, so that no app imports upward."""

from typing import NamedTuple

from django.conf import settings

QUEUES = ("general", "training")


class Kind(NamedTuple):
    title: str
    function: str  # dotted path of a `Callable[[Run], bool]`; see thesaurus.jobs.run
    queue: str


def kinds() -> dict[str, Kind]:
    """By name, the most urgent first."""
    return {name: Kind(*kind) for name, kind in settings.JOB_KINDS.items()}
