"""`termsmith categorize-documents`: sort documents into domains, with no database."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from concepts.core.categorizing import DEFAULT_METHOD, METHODS, Document, documents_categorize
from concepts.core.readers.document import length_check
from termsmith.commands.arguments import FILE
from termsmith.commands.output import progress_bars, rows_print
from thesaurus.core.errors import InputError
from thesaurus.core.json_lines import json_lines_read, text_field
from thesaurus.core.language import fold, tidy


@click.command("categorize-documents")
@click.argument("docs", type=FILE)
@click.option("--examples", type=FILE, required=True, help="Documents with their domains.")
@click.option(
    "--method",
    type=click.Choice(METHODS),
    default=DEFAULT_METHOD,
    show_default=True,
    help=" ".join(f"{name}: {method.description}." for name, method in METHODS.items()),
)
@click.option("--format", type=click.Choice(["csv", "jsonl"]), default="csv", show_default=True)
def command(docs: Path, examples: Path, method: str, format: str) -> None:
    """Print a domain and a confidence for each line of DOCS.

    Both files are JSON Lines with a `text` field; the examples also have a `domain`.
    """
    documents = [document for document, _, _ in _read(docs)]
    known = list(_examples(examples))
    with progress_bars() as progress:
        found = documents_categorize(documents, examples=known, method=method, progress=progress)
    rows = ({"domain": domain, "confidence": round(chance, 4)} for domain, chance in found)
    rows_print(rows, columns=["domain", "confidence"], format=format)


def _examples(path: Path) -> Iterator[tuple[Document, str]]:
    spellings: dict[str, str] = {}
    for document, row, place in _read(path):
        if not (domain := tidy(text_field(row, "domain", place))):
            raise InputError(f"{place}: this example has no domain.")
        yield document, spellings.setdefault(fold(domain).rstrip("."), domain)


def _read(path: Path) -> Iterator[tuple[Document, dict[str, Any], str]]:
    name = click.format_filename(path)
    with path.open("rb") as file:
        for number, row in json_lines_read(file, name):
            place = f"{name}, line {number}"
            text = text_field(row, "text", place)
            length_check(len(text), place)
            yield Document(text), row, place
