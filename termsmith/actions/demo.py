"""A small thesaurus to try the loop on."""

from importlib.resources import files

from django.contrib.auth.models import User
from django.db import transaction

from classifier.setup import setup_change
from thesaurus.core.tables.columns import columns_guess
from thesaurus.core.tables.reader import table_read
from thesaurus.intakes.add import intake_add
from thesaurus.models import Thesaurus
from thesaurus.thesauri import thesaurus_create, thesaurus_find

DEMO_NAME = "Demo thesaurus"


@transaction.atomic
def demo_create(*, by: User) -> Thesaurus:
    if existing := thesaurus_find(DEMO_NAME):
        return existing
    thesaurus = thesaurus_create(name=DEMO_NAME)
    setup_change(thesaurus=thesaurus, changes={"method": "hybrid-fast"})  # nothing to download
    table = table_read(files(__package__).joinpath("demo.csv").read_bytes(), "demo.csv")
    intake_add(
        thesaurus=thesaurus,
        name="Demo terms",
        table=table,
        columns=columns_guess(table),
        by=by,
        may_add_domains=True,
    )
    return thesaurus
