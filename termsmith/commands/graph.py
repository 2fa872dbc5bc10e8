"""`termsmith graph`: the concept graph of each document."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from concepts.core.graph import DEFAULT_METHOD, DEPTHS, METHODS, Graph, graph_build
from concepts.core.readers import FILE_SIZE_LIMIT, document_read
from termsmith.commands.output import progress_bars, rows_print
from thesaurus.core.errors import InputError

_SUMMARY_BLOCKS = 15
_SUMMARY_WORDS = 12

Row = dict[str, Any]


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--method", type=click.Choice(METHODS), default=DEFAULT_METHOD, show_default=True)
@click.option(
    "--depth",
    type=click.IntRange(DEPTHS[0], DEPTHS[-1]),
    show_default=", ".join(f"{depth} for {method}" for method, depth in METHODS.items()),
    help="The most links that a path between two words may have.",
)
@click.option(
    "--format", type=click.Choice(["summary", "csv", "jsonl"]), default="summary", show_default=True
)
def command(files: Sequence[Path], method: str, depth: int | None, format: str) -> None:
    """Find the themes of FILES, which may be .txt, .md, .html, .docx or .pdf.

    A file that cannot be read is named and stops no others; the exit status is then 1.
    """
    failures = []

    def rows() -> Iterator[Row]:
        for file in files:
            name = click.format_filename(file)
            try:
                text = _text(file, name)
            except InputError as error:
                failures.append(file)
                click.echo(f"Error: {error}", err=True)
                yield {"file": name, "words": [], "blocks": [], "edges": [], "error": str(error)}
                continue
            with progress_bars() as progress:
                graph = graph_build(text, method=method, depth=depth, progress=progress)
            yield {"file": name, **_row(graph), "error": None}

    if format == "summary":
        for row in rows():
            if not row["error"]:
                click.echo("\n".join(_summary(row)))
    else:
        shown = rows() if format == "jsonl" else map(_flat, rows())
        rows_print(shown, columns=["file", "blocks", "error"], format=format)
    if failures:
        raise SystemExit(1)


def _text(file: Path, name: str) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(FILE_SIZE_LIMIT + 1)
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from error
    text, warnings = document_read(data, name)
    for warning in warnings:
        click.echo(f"{name}: {warning}", err=True)
    return text


def _row(graph: Graph) -> Row:
    vertices = graph.vertices
    return {
        "words": [
            {"start": start, "end": end, "sense": sense, "block": vertices[vertex].block}
            for start, end, sense, vertex in graph.occurrences
        ],
        "blocks": [
            {
                "name": block.name,
                "weight": block.weight,
                "words": [vertices[v].label for v in block.vertices if not vertices[v].added],
                "added": [vertices[v].label for v in block.vertices if vertices[v].added],
            }
            for block in graph.blocks
        ],
        "edges": [
            {"source": vertices[source].sense, "target": vertices[target].sense, "kind": kind}
            for source, target, kind in graph.edges
        ],
    }


def _flat(row: Row) -> Row:
    return row | {"blocks": [block["name"] for block in row["blocks"]]}


def _summary(row: Row) -> Iterator[str]:
    blocks = row["blocks"]
    yield click.style(row["file"], bold=True)
    if not blocks:
        yield "  No themes found."
    for block in blocks[:_SUMMARY_BLOCKS]:
        yield f"{block['weight']:5.0%}  {click.style(block['name'], bold=True)}"
        for prefix, words in (("", block["words"]), ("linked by: ", block["added"])):
            if words:
                more = ", …" if len(words) > _SUMMARY_WORDS else ""
                line = prefix + ", ".join(words[:_SUMMARY_WORDS]) + more
                yield textwrap.indent(textwrap.fill(line, 80), " " * 7)
    if len(blocks) > _SUMMARY_BLOCKS:
        yield f"  and {len(blocks) - _SUMMARY_BLOCKS} lighter blocks; --format jsonl lists them."
    yield ""
