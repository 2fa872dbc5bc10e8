"""How much a file may hold. Each limit is above what any published thesaurus needs."""

from thesaurus.core.errors import InputError

SIZE_LIMIT = 500 * 2**20
ROW_LIMIT = 2**20  # a full Excel sheet
COLUMN_LIMIT = 1000
CELL_LIMIT = 50_000_000
LABEL_LIMIT = 500
IRI_LIMIT = 2_000  # bytes, which keeps an index entry within PostgreSQL's limit
DOMAIN_LIMIT = 2_000
TERM_LIMIT = 2_000_000


def size_check(size: int, name: str, *, limit: int = SIZE_LIMIT) -> None:
    if size > limit:
        raise InputError(f"{name} is too large: the limit is {limit / 2**20:g} MB, unpacked.")


def shape_check(rows: int, columns: int, name: str, *, cells: int = 0) -> None:
    """`cells` counts those of a workbook's earlier sheets too."""
    for count, limit, things in (
        (rows, ROW_LIMIT, "rows"),
        (columns, COLUMN_LIMIT, "columns"),
        (cells or rows * columns, CELL_LIMIT, "cells"),
    ):
        if count > limit:
            raise InputError(f"{name} has more than {limit:,} {things}, which is the limit.")
