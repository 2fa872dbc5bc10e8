import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model

from termsmith.backups.manifest import Manifest, manifest_read, member_of
from termsmith.schema import migrations_known, models_at, schema_locked, schema_set, schema_upgrade
from thesaurus.bulk import rows_insert
from thesaurus.core.errors import ConflictError, InputError
from thesaurus.core.progress import Progress, no_progress
from thesaurus.core.unpacking import ZIP_ERRORS
from thesaurus.models import Thesaurus

_BYTES_IN_MEMORY = 4 * 2**20
_STORED_AS_READ = re.compile(r".*(Auto|Boolean|Char|Float|Integer|JSON|Slug|Text)Field")
_ESCAPE = re.compile(rb"\\(?:\\|u0000)")


def installation_is_empty() -> bool:
    """In any schema: it reads no column."""
    tables = connection.introspection.table_names()
    return not any(m._meta.db_table in tables and m.objects.exists() for m in (Thesaurus, User))


def backup_restore(path: Path, progress: Progress = no_progress) -> Manifest:
    """Into an empty installation: all of it, or nothing."""
    try:
        with ZipFile(path) as archive, schema_locked():
            manifest = manifest_read(archive)
            if not migrations_known().issuperset(manifest.migrations):
                raise InputError("A newer release of Termsmith made that backup. Upgrade first.")
            _emptiness_require()
            try:
                schema_set(manifest.migrations)
                _tables_fill(archive, manifest, progress)
            finally:
                schema_upgrade()
    except (DataError, IntegrityError, LookupError, ValidationError, ValueError) as error:
        raise InputError(f"Nothing was restored: {path} does not fit. {error}") from error
    except (AttributeError, OverflowError, TypeError, *ZIP_ERRORS) as error:
        raise InputError(f"{path} is damaged, or is not a Termsmith backup.") from error
    return manifest


def _emptiness_require() -> None:
    if not installation_is_empty():
        raise ConflictError(
            "This installation already has people or thesauri, so nothing was restored. "
            "Name an empty one with TERMSMITH_DATA or TERMSMITH_DATABASE_URL."
        )


@transaction.atomic
def _tables_fill(archive: ZipFile, manifest: Manifest, progress: Progress) -> None:
    """In any order, since foreign keys are checked at the commit."""
    _emptiness_require()  # the server may be running
    models = models_at(manifest.migrations)
    with connection.cursor() as cursor:
        for done, (label, names) in enumerate(manifest.fields.items(), 1):
            # Migrating, and a first start, leave a few rows even in an empty installation.
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(models[label]._meta.db_table)}")
            with archive.open(member_of(label)) as member:
                if _table_fill(models[label], names, member) != manifest.counts[label]:
                    raise BadZipFile
            progress("Restoring tables", done, len(manifest.fields))
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # or queries are planned for empty tables


def _table_fill(model: type[Model], names: Sequence[str], member: IO[bytes]) -> int:
    fields = {field.name: field for field in model._meta.concrete_fields}
    encoded = [
        (place, fields[name])
        for place, name in enumerate(names)
        if not _STORED_AS_READ.fullmatch(_type_of(fields[name]))
    ]
    count = 0
    while lines := member.readlines(_BYTES_IN_MEMORY):
        rows = json.loads(_nul_replace(b"[" + b",".join(lines) + b"]"))
        for row in rows:
            for place, field in encoded:
                row[place] = field.get_db_prep_save(field.to_python(row[place]), connection)
        rows_insert(model, names, rows)
        count += len(rows)
    return count


def _type_of(field: Any) -> str:
    return _type_of(field.target_field) if field.is_relation else field.get_internal_type()


def _nul_replace(text: bytes) -> bytes:
    """SQLite stores a NUL, but PostgreSQL cannot, so there it becomes U+FFFD."""
    if connection.vendor == "sqlite":
        return text
    return _ESCAPE.sub(lambda escape: escape[0].replace(b"0000", b"fffd"), text)
