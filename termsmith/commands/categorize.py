"""`termsmith categorize`: sort a file of terms into domains, with no database."""

from pathlib import Path
from typing import Any

import click

from classifier.core.cascade import Answer, answers_find
from classifier.core.entities import Route
from classifier.core.evidence import Findings
from classifier.core.options import Options
from termsmith.commands.arguments import FILE
from termsmith.commands.output import progress_bars, rows_print
from termsmith.commands.term_files import (
    Examples,
    Term,
    evidence_find,
    examples_read,
    failures_report,
    terms_read,
)
from termsmith.commands.term_options import TermOptions, term_options
from thesaurus.core.memory import collector_paused
from thesaurus.core.progress import Progress

COLUMNS = ("term", "domain", "confidence", "route", "also", "evidence")


@click.command("categorize")
@click.argument("terms", type=FILE)
@click.option("--examples", type=FILE, required=True, help="Terms with their domains.")
@term_options
@click.option("--format", type=click.Choice(["csv", "jsonl"]), default="csv", show_default=True)
def command(terms: Path, examples: Path, format: str, **chosen: Any) -> None:
    """Print a domain, a confidence and a route for each row of TERMS.

    TERMS is a plain list, or a table with a `term` column; a `description` column counts as
    evidence. The examples also have a `domain` column, where a row with no term only declares a
    domain. The exit status is 3 if the snippets of any term could not be fetched.
    """
    options = TermOptions(**chosen)
    rows, known = terms_read(terms), examples_read(examples)
    distinct = list(dict.fromkeys([*known.terms, *rows]))
    with progress_bars() as progress:
        findings = evidence_find(distinct, options.sources_open(progress), progress)
        evidence = dict(zip(distinct, findings, strict=True))
        answers, note = _answers(evidence, known, options.for_learning(), progress)

    results = (_result(term, answers[term], evidence[term], known) for term in rows)
    rows_print(results, columns=COLUMNS, format=format)
    if note:
        click.echo(note, err=True)
    failures_report(findings)


@collector_paused()
def _answers(
    evidence: dict[Term, Findings], known: Examples, options: Options, progress: Progress
) -> tuple[dict[Term, Answer], str]:
    """An answer for each term, and what held acceptance back."""
    terms = list(evidence)
    found, acceptance = answers_find(
        {key: term.entity(evidence[term]) for key, term in enumerate(terms)},
        domains=known.domains,
        examples={key: known.terms[term] for key, term in enumerate(terms) if term in known.terms},
        options=options,
        progress=progress,
    )
    # A term that is among the examples keeps the domains that a person gave it.
    given = {term: Answer(domains, 1.0, Route.ACCEPT) for term, domains in known.terms.items()}
    return given | {terms[key]: answer for key, answer in found.items()}, acceptance.note


def _result(term: Term, answer: Answer, findings: Findings, known: Examples) -> dict[str, Any]:
    first, *also = (known.domains[place].name for place in answer.domains)
    return {
        "term": term.label,
        "domain": first,
        "confidence": round(answer.confidence, 4),
        "route": Route.REVIEW if findings.error else answer.route,
        "also": also,
        "evidence": findings.outcome,
    }
