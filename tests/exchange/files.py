"""Importing and exporting, as the tests of this folder do it."""

import io
from dataclasses import asdict

from termsmith.actions.sheets import terms_sheet_write
from tests.thesaurus.core.rdf import HEAD, triples
from thesaurus.exchange.imports import import_store
from thesaurus.exchange.models import Import
from thesaurus.exchange.plan import Options
from thesaurus.exchange.vocabularies import skos_write


def load(thesaurus, content, name="t.ttl", **options):
    """Import Turtle, whose prefixes are added, or any other file. Returns the report."""
    if isinstance(content, str):
        content = ((HEAD if name.endswith(".ttl") else "") + content).encode()
    record = Import(thesaurus=thesaurus, name=name, options=asdict(Options(**options)))
    import_store(record=record, content=content)
    return record.report


def skos(thesaurus, format="ttl"):
    file = io.BytesIO()
    skos_write(file, thesaurus, format=format)
    return file.getvalue()


def sheet(thesaurus, format="csv"):
    file = io.BytesIO()
    terms_sheet_write(file, thesaurus, thesaurus.terms.all(), format=format)
    return file.getvalue()


def difference(thesaurus, turtle):
    """The triples that its export lacks, and those that it adds."""
    before, after = triples(HEAD + turtle), triples(skos(thesaurus))
    return before - after, after - before
