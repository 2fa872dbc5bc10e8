import json
import os
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection
from django.db.models import Model
from django.utils import timezone

from termsmith.backups.manifest import Manifest, manifest_write, member_of
from termsmith.schema import migrations_applied, models_at
from thesaurus.core.chunks import chunks
from thesaurus.core.errors import InputError
from thesaurus.core.progress import Progress, no_progress

LEFT_OUT = ("sessions.session",)  # they would sign in whoever reads the file
_ROWS_IN_MEMORY = 100  # a row may hold a whole document
_BEGIN_SNAPSHOT = {
    "sqlite": "BEGIN DEFERRED",  # `atomic` would take the write lock, and hold up the server
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


def backup_write(path: Path, progress: Progress = no_progress) -> Manifest:
    """The database as it is at one instant, in the schema that it has, current or not."""
    with _private_file(path) as file, _snapshot():
        manifest = Manifest(timezone.now().isoformat(), sorted(migrations_applied()))
        models = {k: m for k, m in models_at(manifest.migrations).items() if k not in LEFT_OUT}
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for done, (label, model) in enumerate(models.items(), 1):
                names = manifest.fields[label] = [f.name for f in model._meta.concrete_fields]
                with archive.open(member_of(label), "w", force_zip64=True) as member:
                    manifest.counts[label] = _table_write(member, model, names)
                progress("Saving tables", done, len(models))
            manifest_write(archive, manifest)
    return manifest


def _table_write(member: IO[bytes], model: type[Model], names: list[str]) -> int:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_text).encode
    # By `pk`, since a model's own ordering may join other tables.
    rows = model._base_manager.order_by("pk").values_list(*names).iterator(_ROWS_IN_MEMORY)
    count = 0
    for chunk in chunks(rows, _ROWS_IN_MEMORY):
        member.write("".join(encode(row) + "\n" for row in chunk).encode(errors="replace"))
        count += len(chunk)
    return count


def _text(value: object) -> str:
    """In the form that the field's `to_python` reads."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def _private_file(path: Path) -> Iterator[IO[bytes]]:
    """Readable by its owner alone. It takes the place of `path` only once it is whole."""
    try:
        descriptor, draft = mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(descriptor)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
