"""Terms as spreadsheets, with each one's domain and who assigned it.

`assigned_by` and `suggested` let a later import tell the model's guesses from a person's choices.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from django.db.models import QuerySet

from classifier.standing import Placement, placements
from thesaurus.core.chunks import chunks
from thesaurus.core.language import fold
from thesaurus.core.memory import collector_paused
from thesaurus.core.sheets.fingerprints import fingerprint_write
from thesaurus.core.sheets.writer import TermColumns
from thesaurus.core.tables.headers import OWN_PREFIX, Role, heading_read
from thesaurus.core.tables.writer import Cell, cell_flat, csv_write, xlsx_write
from thesaurus.exchange.vocabularies import vocabulary_of
from thesaurus.models import Intake, IntakeRow, Term, Thesaurus

SHEET_FORMATS = ("csv", "xlsx")
PLACEMENT_COLUMNS = ("domain", "confidence", "assigned_by", "suggested", "state", "reason")


@collector_paused()
def terms_sheet_write(
    file: IO[bytes], thesaurus: Thesaurus, terms: QuerySet[Term], *, format: str
) -> None:
    """A row for each term. A synonym has none: it is among its term's other labels."""
    _write(file, _term_rows(thesaurus, terms.exclude(state=Term.State.SYNONYM)), format)


def intake_sheet_write(file: IO[bytes], intake: Intake, *, format: str) -> None:
    """The curator's own rows and columns, in their order, with ours added on the right."""
    _write(file, _intake_rows(intake), format, intake.delimiter)


def _write(
    file: IO[bytes], rows: Iterable[Sequence[Cell]], format: str, delimiter: str = ","
) -> None:
    if format == "xlsx":
        xlsx_write(file, rows)
    else:
        csv_write(file, rows, delimiter=delimiter)


def _placement_cells(placement: Placement) -> list[Cell]:
    return [
        [domain.name for domain in placement.domains],
        None if placement.confidence is None else round(placement.confidence, 2),
        placement.assigned_by,
        [domain.name for domain in placement.suggested],
        placement.standing.value,
        placement.reason,
    ]


def _term_rows(thesaurus: Thesaurus, terms: QuerySet[Term]) -> Iterator[Sequence[Cell]]:
    vocabulary = vocabulary_of(thesaurus, thesaurus.terms.exclude(state=Term.State.SYNONYM))
    columns = TermColumns(vocabulary)
    header = ["iri", "term", *PLACEMENT_COLUMNS, "candidate", *columns.header]
    yield [*header, Role.FINGERPRINT.value]
    meanings = {i: (h.role, h.language) for i, h in enumerate(map(heading_read, header)) if h}
    owner = thesaurus.identity
    ordered = terms.order_by("sort_key", "pk").values_list("pk", "iri", "intake", "state")
    rows = {row[0]: row[1:] for row in ordered if row[1] in vocabulary.terms}
    for placed in placements(thesaurus, rows):
        iri, intake, state = rows[placed.key]
        is_candidate = intake and state in (Term.State.UNDECIDED, Term.State.REJECTED)
        own = ["yes" if is_candidate else "no", *columns.cells(vocabulary.terms[iri])]
        row = [iri, placed.label, *_placement_cells(placed), *own]
        cells = ((meaning, str(cell_flat(row[i]) or "")) for i, meaning in meanings.items())
        yield [*row, fingerprint_write(owner, vocabulary.terms[iri], state, cells)]


def _intake_rows(intake: Intake) -> Iterator[Sequence[Cell]]:
    width, added = len(intake.column_names), _unclashing(intake.column_names)
    if intake.header_line is None:
        yield [*intake.column_names, *added]
    rows = intake.rows.order_by("line").values_list("line", "cells", "term", "outcome", "reason")
    for chunk in chunks(rows.iterator()):
        keys = {key for _, _, key, _, _ in chunk if key}
        placed = {placement.key: placement for placement in placements(intake.thesaurus, keys)}
        for line, cells, key, outcome, reason in chunk:
            padded = cells + [""] * (width - len(cells))
            if line == intake.header_line:
                yield [*padded, *added]
            elif key in placed:
                yield [*padded, *_placement_cells(placed[key])]
            elif outcome == IntakeRow.Outcome.REFUSED:
                yield [*padded, "", "", "", "", outcome, reason]
            else:
                yield cells


def _unclashing(taken: Sequence[str]) -> list[str]:
    folded = set(map(fold, taken))
    names = []
    for name in PLACEMENT_COLUMNS:
        while name in folded:
            name = OWN_PREFIX + name
        names.append(name)
    return names
