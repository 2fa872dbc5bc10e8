import shutil
from tempfile import TemporaryFile
from typing import IO

import click

from termsmith.actions.sheets import SHEET_FORMATS, intake_sheet_write, terms_sheet_write
from termsmith.database import database_prepare
from thesaurus.core.errors import InputError
from thesaurus.exchange.vocabularies import SKOS_FORMATS, skos_write, terms_published
from thesaurus.thesauri import thesaurus_named


@click.command()
@click.argument("name")
@click.option(
    "--format", type=click.Choice(SHEET_FORMATS + SKOS_FORMATS), default="csv", show_default=True
)
@click.option("--intake", "intake_name", metavar="NAME", help="Give this intake's rows back.")
@click.option("--output", type=click.File("wb", lazy=True), default="-", help="Default: stdout.")
def command(name: str, format: str, intake_name: str | None, output: IO[bytes]) -> None:
    """Write a thesaurus as SKOS or a spreadsheet, or give one of its intakes back."""
    if intake_name is not None and format in SKOS_FORMATS:
        raise click.UsageError("An intake is exported as csv or xlsx.")
    database_prepare()
    thesaurus = thesaurus_named(name)
    with TemporaryFile() as draft:  # a failure must not cost the file that was there before
        if format in SKOS_FORMATS:
            skos_write(draft, thesaurus, format=format)
            if left_out := thesaurus.terms.count() - terms_published(thesaurus).count():
                note = f"Left out as candidates, synonyms or rejected terms: {left_out:,}."
                click.echo(note, err=True)
        elif intake_name is None:
            terms_sheet_write(draft, thesaurus, thesaurus.terms.all(), format=format)
        elif intake := thesaurus.intakes.filter(name=intake_name).first():
            intake_sheet_write(draft, intake, format=format)
        else:
            raise InputError(f"{thesaurus} has no intake called “{intake_name}”.")
        draft.seek(0)
        shutil.copyfileobj(draft, output)
