import click
from django.conf import settings

from termsmith.database import database_prepare


@click.command()
def command() -> None:
    """Wake Celery's workers for the jobs that are due. Needed only beside `worker --no-beat`."""
    if not settings.BROKER_URL:
        raise click.ClickException("Without TERMSMITH_BROKER_URL, workers need no waking.")
    database_prepare()
    from termsmith.celery import app  # slow to import

    app.Beat(quiet=True, loglevel="WARNING").run()
