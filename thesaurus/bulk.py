"""Inserts many rows without making a model instance of each.

`bulk_create` spends some 30 µs a row on instances and SQL compilation, five times what the
database does. That matters only where a job writes a row for every term.
"""

import json
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from django.db import connection, models

from thesaurus.core.chunks import chunks

_PARAMETERS = 30_000  # of one statement; SQLite takes 32,766


def rows_insert(
    model: type[models.Model],
    names: Sequence[str],
    rows: Iterable[Sequence[Any]],
    *,
    replace_on: Sequence[str] = (),
) -> None:
    """Each row holds plain values for the fields in `names`; other fields get their defaults.

    A row that clashes with a stored one on the unique fields `replace_on` replaces it.
    """
    fields = {field.name: field for field in model._meta.concrete_fields}
    rest = [f for f in fields.values() if f.name not in names and not f.primary_key]
    blank = model()
    defaults = [f.get_db_prep_save(f.pre_save(blank, add=True), connection) for f in rest]
    as_json = [i for i, name in enumerate(names) if isinstance(fields[name], models.JSONField)]

    quote = connection.ops.quote_name
    columns = [quote(str(field.column)) for field in (*map(fields.__getitem__, names), *rest)]
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(columns)}) VALUES "
    conflict = ""
    if replace_on:
        key = [quote(str(fields[name].column)) for name in replace_on]
        updates = ", ".join(f"{c} = excluded.{c}" for c in columns if c not in key)
        conflict = f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET {updates}"

    placeholders = f"({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        for chunk in chunks(([*row, *defaults] for row in rows), _PARAMETERS // len(columns)):
            for row in chunk:
                for place in as_json:
                    if row[place] is not None or not fields[names[place]].null:
                        row[place] = json.dumps(row[place])
            statement = insert + ", ".join([placeholders] * len(chunk)) + conflict
            cursor.execute(statement, list(chain.from_iterable(chunk)))
