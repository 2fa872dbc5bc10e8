"""Adding and describing domains."""

from collections.abc import Collection, Mapping

from django.db import transaction

from thesaurus.core.errors import InputError
from thesaurus.core.language import fold, tidy
from thesaurus.models import Domain, Thesaurus
from thesaurus.revisions import revision_raise

MAX_DOMAINS = 2_000


def domains_by_name(thesaurus: Thesaurus) -> dict[str, Domain]:
    """By folded name."""
    return {fold(domain.name): domain for domain in thesaurus.domains.all()}


@transaction.atomic
def domain_create(*, thesaurus: Thesaurus, name: str, description: str = "") -> Domain:
    revision_raise(thesaurus)
    _room_check(thesaurus, 1)
    name = _free_name(thesaurus, name)
    return thesaurus.domains.create(name=name, description=description, iri=thesaurus.iri_mint())


@transaction.atomic
def domains_declare(
    thesaurus: Thesaurus, *, names: Collection[str], descriptions: Mapping[str, str]
) -> None:
    """Add the domains that a file names, and give its descriptions to those without one."""
    revision_raise(thesaurus)
    _room_check(thesaurus, len(names))
    Domain.objects.bulk_create(
        Domain(thesaurus=thesaurus, name=name, iri=thesaurus.iri_mint()) for name in names
    )
    for name, domain in domains_by_name(thesaurus).items():
        if descriptions.get(name) and not domain.description:
            domain.description = descriptions[name]
            domain.save(update_fields=["description"])


@transaction.atomic
def domain_edit(*, domain: Domain, name: str, description: str) -> None:
    revision_raise(domain.thesaurus)
    domain.name = _free_name(domain.thesaurus, name, own=domain)
    domain.description = description
    domain.save(update_fields=["name", "description"])


def _free_name(thesaurus: Thesaurus, name: str, own: Domain | None = None) -> str:
    name = tidy(name)
    if not name or "|" in name:
        raise InputError("A domain needs a name, without “|”, which separates domains in files.")
    others = thesaurus.domains.exclude(pk=own.pk if own else 0).values_list("name", flat=True)
    if taken := next((other for other in others if fold(other) == fold(name)), None):
        raise InputError(f"There is already a domain called “{taken}”.")
    return name


def _room_check(thesaurus: Thesaurus, more: int) -> None:
    if (total := thesaurus.domains.count() + more) > MAX_DOMAINS:
        raise InputError(f"That makes {total:,} domains, and the limit is {MAX_DOMAINS:,}.")
