"""Adding and describing domains."""

from collections.abc import Collection, Mapping

from django.contrib.auth.models import User
from django.db import transaction

from thesaurus.core.errors import ConflictError, InputError
from thesaurus.core.language import fold, is_foreign, tidy
from thesaurus.core.limits import DOMAIN_LIMIT
from thesaurus.editing.changes import change_save, facts_apply
from thesaurus.editing.facts import LABELS, Fact, edits_of, facts_of
from thesaurus.editing.tops import top_term
from thesaurus.models import Batch, Change, Domain, Edit, Label, Thesaurus
from thesaurus.revisions import revision_raise


def domains_by_name(thesaurus: Thesaurus) -> dict[str, Domain]:
    """By folded name."""
    return {fold(domain.name): domain for domain in thesaurus.domains.all()}


@transaction.atomic
def domain_create(*, thesaurus: Thesaurus, name: str, description: str = "") -> Domain:
    revision_raise(thesaurus)
    _room_check(thesaurus, 1)
    name = domain_name_check(thesaurus, name)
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
def domain_edit(*, domain: Domain, name: str, description: str, by: User | None) -> Change | None:
    """A domain that is a top concept is renamed as a term too."""
    thesaurus = domain.thesaurus
    domains_lock(domain)
    # Browsers respell line breaks.
    if description.splitlines() == domain.description.strip().splitlines():
        description = domain.description
    wanted = {"name": domain_name_check(thesaurus, name, own=domain), "description": description}
    edits = [
        Edit(kind=kind, is_added=is_added, text=text)
        for kind, value in wanted.items()
        if value != getattr(domain, kind)
        for is_added, text in ((False, getattr(domain, kind)), (True, value))
    ]
    if not edits:
        return None
    batch = thesaurus.batches.create(by=by, origin=Batch.Origin.EDIT, size=0)
    change = Change(batch=batch, title="Domain edited", subject=domain.name, domain=domain)
    if wanted["name"] != domain.name:
        edits += _top_rename(domain, wanted["name"])
    domain.name, domain.description = wanted["name"], description
    domain.save(update_fields=["name", "description"])
    return change_save(change, edits)


def domains_lock(*domains: Domain) -> None:
    """Wait for other writers, and then read the domains afresh."""
    revision_raise(domains[0].thesaurus)
    for domain in domains:
        try:
            domain.refresh_from_db(fields=["name", "description"])
        except Domain.DoesNotExist:
            raise ConflictError(f"“{domain}” has been merged or deleted in the meantime.") from None


def _top_rename(domain: Domain, name: str) -> list[Edit]:
    if not (term := top_term(domain)):
        return []
    shown = Fact(term.pk, Label.Kind.PREFERRED.value, term.label, term.label_language)
    if is_foreign(shown.language, domain.thesaurus.language):  # that label stays
        shown = shown._replace(language=domain.thesaurus.language)
    replaced = {shown, *(shown._replace(kind=kind, text=name) for kind in LABELS)}
    removed, added = replaced & facts_of([term.pk]), [shown._replace(text=name)]
    facts_apply(domain.thesaurus, removed, added)
    return edits_of(removed, added)


def domain_name_check(thesaurus: Thesaurus, name: str, own: Domain | None = None) -> str:
    """The name, tidied, if no other domain has it."""
    name = tidy(name)
    if not name or "|" in name:
        raise InputError("A domain needs a name, without “|”, which separates domains in files.")
    others = thesaurus.domains.exclude(pk=own.pk if own else 0).values_list("name", flat=True)
    if taken := next((other for other in others if fold(other) == fold(name)), None):
        raise InputError(f"There is already a domain called “{taken}”.")
    return name


def _room_check(thesaurus: Thesaurus, more: int) -> None:
    if (total := thesaurus.domains.count() + more) > DOMAIN_LIMIT:
        raise InputError(f"That makes {total:,} domains, and the limit is {DOMAIN_LIMIT:,}.")
