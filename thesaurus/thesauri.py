"""Making and finding thesauri."""

import re
from itertools import count

from django.db import transaction
from django.db.models import Q
from django.utils.text import slugify

from thesaurus.core.errors import InputError
from thesaurus.core.language import tidy
from thesaurus.models import Thesaurus
from thesaurus.revisions import revision_raise

NAME_LENGTH = 200
_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8}){0,3}")


@transaction.atomic
def thesaurus_create(*, name: str, language: str = "en") -> Thesaurus:
    name = _name_check(name)
    if not _LANGUAGE_TAG.fullmatch(language):
        raise InputError(f"“{language}” is not a language tag, such as en, fr or pt-BR.")
    stem = slugify(name, allow_unicode=True)[:70] or "thesaurus"
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    slug = next(slug for slug in slugs if not Thesaurus.objects.filter(slug=slug).exists())
    return Thesaurus.objects.create(
        name=name, slug=slug, language=language, namespace=f"urn:termsmith:{slug}:"
    )


@transaction.atomic
def thesaurus_edit(*, thesaurus: Thesaurus, name: str, other_languages: list[str]) -> None:
    """Its slug stays, so that links and IRIs keep working."""
    revision_raise(thesaurus)
    thesaurus.name, thesaurus.other_languages = _name_check(name, of=thesaurus), other_languages
    thesaurus.save(update_fields=["name", "other_languages"])


def _name_check(name: str, *, of: Thesaurus | None = None) -> str:
    """The name, tidied, if no other thesaurus has it."""
    name = tidy(name)
    if not 0 < len(name) <= NAME_LENGTH:
        raise InputError(f"A thesaurus needs a name of 1 to {NAME_LENGTH} characters.")
    if Thesaurus.objects.filter(name__iexact=name).exclude(pk=of.pk if of else 0).exists():
        raise InputError(f"There is already a thesaurus called “{name}”.")
    return name


def thesaurus_find(name: str) -> Thesaurus | None:
    """By its name, or failing that by the slug in its address."""
    found = Thesaurus.objects.filter(Q(name__iexact=tidy(name)) | Q(slug=name))
    return min(found, key=lambda thesaurus: thesaurus.name.lower() != name.lower(), default=None)


def thesaurus_named(name: str) -> Thesaurus:
    if thesaurus := thesaurus_find(name):
        return thesaurus
    names = ", ".join(Thesaurus.objects.values_list("name", flat=True)) or "none yet"
    raise InputError(f"No thesaurus is called “{name}”. There are: {names}.")
