"""`termsmith evaluate`: how well a file of examples can be learnt."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from classifier.core.evaluation import evaluate, evaluation_keys
from classifier.core.reports import Curve, Report
from termsmith.commands.arguments import FILE
from termsmith.commands.output import progress_bars
from termsmith.commands.term_files import evidence_find, examples_read, failures_report
from termsmith.commands.term_options import TermOptions, term_options

_CONFUSIONS_SHOWN = 8


@click.command("evaluate")
@click.argument("examples", type=FILE)
@term_options
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(examples: Path, format: str, **chosen: Any) -> None:
    """Print learning curves, and cross-validated figures for each domain.

    EXAMPLES is a table with the columns `term` and `domain`. The exit status is 3 if the snippets
    of any term could not be fetched.
    """
    options, known = TermOptions(**chosen), examples_read(examples)
    terms, labels = list(known.terms), dict(enumerate(known.terms.values()))
    keys = evaluation_keys(labels)
    with progress_bars() as progress:
        sources = options.sources_open(progress)
        findings = evidence_find([terms[key] for key in keys], sources, progress)
        report = evaluate(
            {key: terms[key].entity(found) for key, found in zip(keys, findings, strict=True)},
            domains=known.domains,
            examples=labels,
            options=options.for_learning(),
            progress=progress,
        )
    names = [term.label for term in terms]
    if format == "json":
        plain = asdict(report)
        for cell in plain["confusion"]:
            cell["terms"] = [names[key] for key in cell.pop("keys")]
        text = json.dumps(plain, ensure_ascii=False)
    else:
        text = "\n\n".join(_sections(report, names))
    click.echo(text.encode())
    failures_report(findings)


def _sections(report: Report, names: Sequence[str]) -> Iterator[str]:
    yield (
        f"{report.method} gets {report.accuracy:.1%} of {report.examples:,} examples right in "
        "cross-validation. Figures below are in %."
    )
    yield _table(
        ["Domain", "Examples", "Precision", "Recall", "F1"],
        [[d.name, d.examples, d.precision, d.recall, d.f1] for d in report.domains],
    )
    yield _curves("F1, by examples a domain", report.by_method)
    yield _curves("F1 of CCL, by examples a domain", report.by_ccl)
    yield _curves("F1, by snippets a term", report.by_snippets)
    points = report.tradeoff[::-2][::-1]
    yield _table(
        ["Share accepted", *(point.share for point in points)],
        [["Right among those", *(point.precision for point in points)]],
    )
    wrong = [cell for cell in report.confusion if cell.actual != cell.suggested]
    for cell in sorted(wrong, key=lambda cell: -len(cell.keys))[:_CONFUSIONS_SHOWN]:
        actual, suggested = report.domains[cell.actual].name, report.domains[cell.suggested].name
        shown = "; ".join(names[key] for key in cell.keys[:4])
        yield f"{actual} taken for {suggested}: {len(cell.keys)}\n  {shown}"


def _curves(title: str, curves: Sequence[Curve]) -> str:
    return _table(
        [title, *(point.x for point in curves[0].points)],
        [[curve.name, *(point.f1 for point in curve.points)] for curve in curves],
    )


def _table(header: Sequence[Any], rows: Sequence[Sequence[Any]]) -> str:
    lines = [
        [f"{100 * cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row]
        for row in (header, *rows)
    ]
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in lines
    )
