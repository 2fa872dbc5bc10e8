"""Inserts and deletes many rows without making a model instance of each.

`bulk_create` and `delete` spend several times longer on instances and SQL compilation than the
database does on the rows. That matters only where there is a row for every term.
"""

import json
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from django.db import connection, models, transaction
from django.db.models.expressions import RawSQL

from thesaurus.core.chunks import chunks

_PARAMETERS = 30_000  # of one statement; SQLite takes 32,766
_MANY_TERMS = 5000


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


def statistics_refresh(*, terms: int) -> None:
    """Once so many terms have gained rows. PostgreSQL would plan for small tables for minutes."""

    def analyze() -> None:
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE (SKIP_LOCKED)")

    if terms >= _MANY_TERMS and connection.vendor == "postgresql":
        transaction.on_commit(analyze, robust=True)


def rows_delete(rows: models.QuerySet) -> int:
    """Like `delete`, within a transaction. Returns how many of `rows` there were."""
    keys = list(rows.values_list("pk", flat=True))
    for chunk in chunks(keys, 5000):
        _cascade(rows.model, "pk", RawSQL(", ".join(["%s"] * len(chunk)), chunk))
    return len(keys)


def _cascade(model: type[models.Model], field: str, keys: RawSQL | models.QuerySet) -> None:
    rows = model._base_manager.filter(**{f"{field}__in": keys})
    own = keys if field == "pk" else rows.values("pk")
    for relation in model._meta.get_fields(include_hidden=True):
        if not isinstance(relation, models.ManyToOneRel):
            continue
        other, name = relation.related_model, relation.field.name
        if relation.on_delete is models.CASCADE:
            _cascade(other, name, own)
        elif relation.on_delete is models.SET_NULL:
            other._base_manager.filter(**{f"{name}__in": own}).update(**{name: None})
    rows._raw_delete(rows.db)
