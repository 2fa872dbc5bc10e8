"""Brings the database up to date before a command uses it."""

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from thesaurus.core.errors import TermsmithError


def database_prepare() -> None:
    try:
        with FileLock(settings.DATA_DIR / "migration.lock"):
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise TermsmithError(f"The database cannot be opened: {error}") from error
