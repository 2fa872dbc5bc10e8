"""Reads any file that holds a thesaurus."""

from dataclasses import dataclass, field

from thesaurus.core.errors import InputError
from thesaurus.core.hierarchy import cycle_members
from thesaurus.core.limits import IRI_LIMIT
from thesaurus.core.sheets.links import Known
from thesaurus.core.sheets.outlines import layout_guess, paths_read
from thesaurus.core.sheets.reader import sheet_vocabulary
from thesaurus.core.sheets.returns import Returned
from thesaurus.core.skos.graph import Graph
from thesaurus.core.skos.reader import skos_read
from thesaurus.core.skos.syntaxes import Document, document_read, is_rdf
from thesaurus.core.tables.columns import Columns, Entry, Role
from thesaurus.core.tables.export_marks import has_marks
from thesaurus.core.tables.reader import Table, table_read
from thesaurus.core.unpacking import unpacked
from thesaurus.core.vocabulary import Vocabulary


@dataclass(frozen=True)
class Reading:
    vocabulary: Vocabulary
    document: Document | None = None
    """The triples, if the file was RDF."""
    marked: dict[str, Entry] = field(default_factory=dict)
    """By IRI, the rows of one of our spreadsheets that carry a state or the model's guess."""
    table: Table | None = None
    columns: Columns | None = None
    returned: dict[str, Returned] = field(default_factory=dict)
    """By IRI, the rows that were exported from the thesaurus that they now come back to."""

    @property
    def is_export(self) -> bool:
        """Whether this is one of our spreadsheets, and so no edition of a publisher's."""
        return bool(self.marked or self.returned)


def thesaurus_read(
    data: bytes,
    name: str,
    *,
    namespace: str,
    language: str | None = None,
    grouping: str | None = None,
    columns: Columns | None = None,
    separator: str | None = None,
    known: Known | None = None,
    owner: str = "",
) -> Reading:
    """Whatever is not given is worked out from the file. Columns in doubt are refused."""
    data, name = unpacked(data, name)
    if is_rdf(data, name):
        document = document_read(data, name)
        graph = Graph.from_bytes(document.ntriples)
        reading = Reading(skos_read(graph, name, language=language, grouping=grouping), document)
        reading.vocabulary.warnings += document.warnings
    else:
        table = table_read(data, name, separator=separator)
        columns = columns or layout_guess(table)
        if columns.doubt:
            raise InputError(columns.doubt)
        sheet = sheet_vocabulary(
            table,
            columns,
            namespace=namespace,
            known=known or {},
            language=language,
            grouping=grouping,
            owner=owner,
        )
        reading = Reading(sheet.vocabulary, None, sheet.marked, table, columns, sheet.returned)
    for iri in (*reading.vocabulary.terms, *reading.vocabulary.domains):
        if len(iri.encode()) > IRI_LIMIT:
            raise InputError(f"{name}: the IRI {iri:.60}… is longer than {IRI_LIMIT:,} bytes.")
    reading.vocabulary.warnings += _warnings(reading.vocabulary)
    return reading


def is_thesaurus(data: bytes, name: str, *, or_flat: bool = True) -> bool:
    """Whether a file is a thesaurus to import, rather than a list of terms to sort.

    Without `or_flat`, a list of IRIs and labels is not, and neither is one of our exports.
    """
    data, name = unpacked(data, name)
    if is_rdf(data, name):
        return True
    table = table_read(data, name)
    columns = layout_guess(table)
    if has_marks(columns.roles):  # one of our exports, of a thesaurus or of an intake
        return or_flat and columns.is_export
    if or_flat and Role.IRI in columns.roles:
        return True
    return Role.BROADER in columns.roles or any(
        len(path) > 1 for path in paths_read(table, columns)
    )


def _warnings(vocabulary: Vocabulary) -> list[str]:
    terms, language = vocabulary.terms, vocabulary.language
    faults = {
        "Terms without a label, shown by their notation or IRI": [
            iri for iri, term in terms.items() if not term.labels
        ],
        "Terms in a cycle of broader terms, kept as they are": sorted(cycle_members(terms)),
    }
    return [
        f"{fault}: {len(iris):,}, such as “{terms[iris[0]].label(language).text:.80}”."
        for fault, iris in faults.items()
        if iris
    ]
