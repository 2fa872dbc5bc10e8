"""Starting a domain together with its first examples."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction

from classifier.reports import strays
from classifier.review.deciding import terms_decide
from thesaurus.core.tables.columns import Columns, Role
from thesaurus.core.tables.reader import Table
from thesaurus.decisions import Verdict
from thesaurus.domains import domain_create
from thesaurus.intakes.add import intake_add
from thesaurus.models import Batch, Domain, Intake, Term, Thesaurus


@transaction.atomic
def domain_start(
    *, thesaurus: Thesaurus, name: str, description: str, examples: Collection[str], by: User
) -> tuple[Domain, Intake | None]:
    """A known term keeps the domains that a person gave it. One that is out of use stays so."""
    domain = domain_create(thesaurus=thesaurus, name=name, description=description)
    if not examples:
        return domain, None
    cells = [["term"], *([example] for example in examples)]
    intake = intake_add(
        thesaurus=thesaurus,
        name=f"Examples of {domain}",
        table=Table.of(cells, "The list of examples"),
        columns=Columns(1, {Role.TERM: 0}),
        by=by,
        may_add_domains=False,
    )
    verdicts = {}
    for term in intake.listed_terms.filter(Term.in_use()):
        kept = term.domains.all() if term.state == Term.State.ASSIGNED else []
        verdicts[term.pk] = Verdict(Term.State.ASSIGNED, [d.pk for d in (*kept, domain)])
    intake.batch = terms_decide(
        thesaurus=thesaurus, verdicts=verdicts, by=by, origin=Batch.Origin.EDIT
    )
    intake.save(update_fields=["batch"])
    return domain, intake


@transaction.atomic
def domain_from_strays(
    *, thesaurus: Thesaurus, name: str, keys: Collection[int], by: User
) -> Batch:
    """Make out-of-topic terms the examples of a new domain."""
    domain = domain_create(thesaurus=thesaurus, name=name)
    still_stray = strays(thesaurus).filter(pk__in=keys).values_list("pk", flat=True)
    verdicts = dict.fromkeys(still_stray, Verdict(Term.State.ASSIGNED, [domain.pk]))
    return terms_decide(thesaurus=thesaurus, verdicts=verdicts, by=by, origin=Batch.Origin.EDIT)
