from pathlib import Path

import click
from django.db import transaction
from django.db.models import Count

from termsmith.commands.output import progress_bars
from termsmith.database import database_prepare
from thesaurus.core.columns import columns_guess
from thesaurus.core.errors import InputError
from thesaurus.core.limits import size_check
from thesaurus.core.tables import table_read
from thesaurus.intakes.add import intake_add
from thesaurus.jobs.models import Job
from thesaurus.jobs.runner import jobs_drain
from thesaurus.models import Intake, IntakeRow
from thesaurus.thesauri import thesaurus_create, thesaurus_find


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--thesaurus", "name", required=True, metavar="NAME", help="Created if it is new.")
@click.option("--language", default="en", show_default=True, help="A new thesaurus's language.")
@click.option("--overrule", is_flag=True, help="The file's domains replace earlier decisions.")
@click.option("--wait", is_flag=True, help="Sort the terms now, instead of leaving it to a worker.")
def command(file: Path, name: str, language: str, overrule: bool, wait: bool) -> None:
    """Add the terms of a spreadsheet or a plain list to a thesaurus."""
    size_check(file.stat().st_size, file.name)
    table = table_read(file.read_bytes(), file.name)
    columns = columns_guess(table)
    if columns.doubt:
        raise InputError(columns.doubt)
    database_prepare()
    with transaction.atomic():
        thesaurus = thesaurus_find(name) or thesaurus_create(name=name, language=language)
        intake = intake_add(
            thesaurus=thesaurus,
            name=file.name,
            table=table,
            columns=columns,
            by=None,
            may_add_domains=True,
            overrule=overrule,
        )
    _report(intake)
    if wait:
        with progress_bars() as progress:
            jobs_drain(thesaurus, progress)
        if failed := thesaurus.jobs.filter(state=Job.State.FAILED).first():
            raise click.ClickException(f"The terms are stored, but not sorted. {failed.error}")


def _report(intake: Intake) -> None:
    for row in intake.rows.filter(outcome=IntakeRow.Outcome.REFUSED).order_by("line"):
        click.echo(f"Line {row.line} was refused: {row.reason}", err=True)
    counts = dict(intake.rows.values_list("outcome").annotate(Count("pk")))
    tally = (f"{counts.get(kind, 0):,} {kind.label.lower()}" for kind in IntakeRow.Outcome)
    click.echo(f"{intake.thesaurus}: {', '.join(tally)}.")
