"""Brings the database up to date before a command uses it."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from termsmith.backups.write import backup_write
from termsmith.schema import migrations_applied, migrations_known, schema_locked, schema_upgrade
from thesaurus.core.errors import TermsmithError


def database_prepare() -> None:
    with database_errors_explained():
        if migrations_applied() == migrations_known():
            return
        with schema_locked():
            newer_release_refuse()
            applied = migrations_applied()  # another process may have migrated meanwhile
            if applied == migrations_known():
                return
            if applied and connection.vendor == "sqlite":
                _backup_before_upgrade()
            schema_upgrade()


def newer_release_refuse() -> None:
    if unknown := migrations_applied() - migrations_known():
        raise TermsmithError(
            f"A newer release of Termsmith has upgraded this database ({'.'.join(min(unknown))}). "
            "Upgrade this one too, or restore an earlier backup into an empty installation."
        )


@contextmanager
def database_errors_explained() -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise TermsmithError(f"The database cannot be used: {str(error).strip()}") from error


def _backup_before_upgrade() -> None:
    path = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.zip"
    click.echo(f"Upgrading the database, after a backup to {path}", err=True)
    backup_write(path)
