"""The database's schema, as a set of applied migrations."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from filelock import FileLock

Migrations = Collection[tuple[str, str]]  # (app, name)

_ADVISORY_LOCK = int.from_bytes(b"termsmit")


def migrations_known() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.nodes)


def migrations_applied() -> set[tuple[str, str]]:
    loader = MigrationLoader(connection)
    return {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}


def models_at(migrations: Migrations) -> dict[str, type[Model]]:
    """Every table's model, by its label, as these migrations leave it."""
    apps = MigrationLoader(None).project_state(list(migrations)).apps
    models = apps.get_models(include_auto_created=True)
    return {m._meta.label_lower: m for m in models if m._meta.managed and not m._meta.proxy}


def schema_upgrade() -> None:
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def schema_set(migrations: Migrations) -> None:
    """Unapply and apply migrations, until exactly these are applied."""
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    order = {(step.app_label, step.name): step for step, _ in everything}
    applied, wanted = migrations_applied(), set(migrations)
    back = [(order[key], True) for key in reversed(order) if key in applied - wanted]
    forth = [(order[key], False) for key in order if key in wanted - applied]
    for plan in filter(None, (back, forth)):
        MigrationExecutor(connection).migrate([], plan=plan)


@contextmanager
def schema_locked() -> Iterator[None]:
    """Of the processes that start together, one migrates while the others wait."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migration.lock"):
            yield
        return
    with connection.cursor() as cursor:  # in the database, since machines share no disk
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
