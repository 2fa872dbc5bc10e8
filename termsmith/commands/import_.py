from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
from django.db.models import Count

from classifier.evidence.web.queue import searches_withheld
from termsmith.commands.output import progress_bars
from termsmith.database import database_prepare
from thesaurus.core.errors import InputError
from thesaurus.core.limits import size_check
from thesaurus.core.reading import is_thesaurus
from thesaurus.core.tables.columns import columns_guess
from thesaurus.core.tables.reader import table_read
from thesaurus.exchange.imports import import_store
from thesaurus.exchange.models import Import
from thesaurus.exchange.plan import ABSENT_FATES, Options
from thesaurus.intakes.add import intake_add
from thesaurus.jobs.models import Job
from thesaurus.jobs.runner import jobs_drain
from thesaurus.models import IntakeRow, Thesaurus
from thesaurus.thesauri import thesaurus_create, thesaurus_find


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--thesaurus", "name", required=True, metavar="NAME", help="Created if it is new.")
@click.option("--language", help="A new thesaurus's language. Default: the file's, or en.")
@click.option(
    "--domains",
    "grouping",
    metavar="CHOICE",
    help="What a thesaurus file's domains are, such as top or collections. Default: the likeliest.",
)
@click.option("--overrule", is_flag=True, help="In a conflict, take the file's side.")
@click.option(
    "--absent",
    type=click.Choice([*ABSENT_FATES]),
    default=Options.absent,
    show_default=True,
    help="What to do with terms that a newer edition no longer has.",
)
@click.option("--wait", is_flag=True, help="Sort the terms now, instead of leaving it to a worker.")
def command(file: Path, name: str, wait: bool, **choices: Any) -> None:
    """Import a thesaurus from SKOS or a spreadsheet, or add a list of terms to sort."""
    file_name = click.format_filename(file, shorten=True)
    size_check(file.stat().st_size, file_name)
    content, options = file.read_bytes(), Options(**choices)
    store = _import if options.grouping or is_thesaurus(content, file_name) else _intake_add
    database_prepare()
    existing = thesaurus_find(name)
    thesaurus = existing or thesaurus_create(name=name, language=options.language or "en")
    try:
        with searches_withheld(thesaurus):
            store(thesaurus, content, file_name, options)
    finally:
        if not existing and not (thesaurus.terms.exists() or thesaurus.domains.exists()):
            thesaurus.delete()
    if wait:
        with progress_bars() as progress:
            jobs_drain(thesaurus, progress)
        if failed := thesaurus.jobs.filter(state=Job.State.FAILED).first():
            raise click.ClickException(f"The terms are stored, but not sorted. {failed.error}")


def _import(thesaurus: Thesaurus, content: bytes, name: str, options: Options) -> None:
    record = Import(thesaurus=thesaurus, name=name, options=asdict(options))
    with progress_bars() as progress:
        import_store(record=record, content=content, progress=progress)
    report = record.report
    taken = "the file's was taken" if options.overrule else "which stays"
    for row in report["conflicts"]["rows"]:
        sides = f"“{row['there']}” in the file, and “{row['here']}” here ({taken})"
        click.echo(f"Conflict in “{row['name']}”, {row['what'].lower()}: {sides}.", err=True)
    for warning in report["warnings"]:
        click.echo(warning, err=True)
    if others := [c for c in report["choices"] if c["domains"] and c["key"] != report["grouping"]]:
        listed = ", ".join(f"{choice['key']} ({choice['domains']:,})" for choice in others)
        click.echo(
            f"Domains: {report['grouping']}. Other choices for --domains: {listed}.", err=True
        )

    tally = [f"{report[kind]['count']:,} {kind}" for kind in ("added", "changed")]
    if report["is_merge"]:
        fate = ABSENT_FATES[options.absent].outcome
        tally.append(f"{report['absent']['count']:,} absent and {fate}")
        tally.append(f"{report['conflicts']['count']:,} in conflict")
    counts = f"{report['terms']:,} terms and {report['domains']:,} domains read"
    click.echo(f"{thesaurus}: {counts}; {', '.join(tally)}.")


def _intake_add(thesaurus: Thesaurus, content: bytes, name: str, options: Options) -> None:
    table = table_read(content, name)
    columns = columns_guess(table)
    if columns.doubt:
        raise InputError(columns.doubt)
    intake = intake_add(
        thesaurus=thesaurus,
        name=name,
        table=table,
        columns=columns,
        by=None,
        may_add_domains=True,
        overrule=options.overrule,
    )
    for row in intake.rows.filter(outcome=IntakeRow.Outcome.REFUSED).order_by("line"):
        click.echo(f"Line {row.line} was refused: {row.reason}", err=True)
    for row in (
        intake.rows.filter(outcome=IntakeRow.Outcome.ADDED).exclude(reason="").order_by("line")
    ):
        click.echo(f"Line {row.line} was added: {row.reason}", err=True)
    counts = dict(intake.rows.values_list("outcome").annotate(Count("pk")))
    tally = (f"{counts.get(kind, 0):,} {kind.label.lower()}" for kind in IntakeRow.Outcome)
    click.echo(f"{intake.thesaurus}: {', '.join(tally)}.")
