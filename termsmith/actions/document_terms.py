"""Sending the terms that documents use, and the thesaurus lacks, to be categorized."""

import uuid
from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from concepts.missing_terms import missing_terms
from concepts.models import Document
from thesaurus.core.errors import InputError
from thesaurus.core.tables.columns import Columns, Role
from thesaurus.core.tables.reader import Table
from thesaurus.intakes.add import intake_add
from thesaurus.jobs.queue import job_enqueue
from thesaurus.models import Intake, Thesaurus


@transaction.atomic
def phrases_send(
    *,
    thesaurus: Thesaurus,
    documents: QuerySet[Document],
    keys: Collection[str],
    name: str,
    by: User,
    token: uuid.UUID,
) -> Intake:
    """As one intake. Their sentences reach them as snippets, from the documents' corpus."""
    if not (terms := list(missing_terms(documents, list(keys)))):
        raise InputError("Tick the terms to send.")
    header = ["term", "uses", "sentence"]
    cells = [header, *([term.label, str(term.uses), term.sentences[0]] for term in terms)]
    job_enqueue(thesaurus, "read")  # which restores the corpus, if an admin has deleted it
    return intake_add(
        thesaurus=thesaurus,
        name=name,
        table=Table.of(cells, "The list"),
        columns=Columns(1, {Role.TERM: 0}),
        by=by,
        may_add_domains=False,
        token=token,
    )
