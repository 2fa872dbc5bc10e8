"""What can be said of a term in a spreadsheet's column."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q

from thesaurus.core.errors import InputError
from thesaurus.core.language import primary_language
from thesaurus.exchange.vocabularies import terms_published
from thesaurus.models import Label, Mapping, Note, Term, Thesaurus

LINKS = {
    "broader": "Broader term",
    "narrower": "Narrower term",
    "related": "Related term",
    "replacedBy": "Replacement",
}
_LINK_FIELDS = {"narrower": "broader", "replacedBy": "replaced_by"}
_LABELS = {"prefLabel": Label.Kind.PREFERRED, "altLabel": Label.Kind.ALTERNATIVE}
_TITLES = {
    "iri": "IRI",
    "notation": "ID",
    "domain": "Domain",
    **{name: f"{kind.label} label" for name, kind in _LABELS.items()},
    **LINKS,
    **{kind.value: kind.label for kind in (*Note.ABOUT_MEANING, *Mapping.Kind)},
}


class Value(NamedTuple):
    text: str
    term: int | None = None  # if the value is another term


def properties_list(thesaurus: Thesaurus) -> dict[str, str]:
    """Titles by name. A name such as `prefLabel@fr` asks for one language."""
    tags = thesaurus.labels.exclude(language="").values_list("language", flat=True).distinct()
    others = sorted({tag.lower() for tag in tags} - {thesaurus.language.lower()})
    names = [*_TITLES, *(f"{name}@{tag}" for name in _LABELS for tag in others)]
    return {name: property_title(name) for name in names}


def property_exists(name: str) -> bool:
    stem, _, language = name.partition("@")
    return stem in ((*_LABELS, *Note.ABOUT_MEANING) if language else _TITLES)


def property_title(name: str) -> str:
    if not property_exists(name):
        raise InputError(f"There is no property “{name}”.")
    stem, _, language = name.partition("@")
    return f"{_TITLES[stem]} ({language})" if language else _TITLES[stem]


def values_of(thesaurus: Thesaurus, name: str, keys: Collection[int]) -> dict[int, list[Value]]:
    """By term. The keys must be those of published terms."""
    values = defaultdict(list)
    for key, text, *term in _rows(thesaurus, name, keys):
        if text:
            values[key].append(Value(text, *term))
    return values


def _rows(thesaurus: Thesaurus, name: str, keys: Collection[int]) -> Iterable[tuple[Any, ...]]:
    stem, _, language = name.partition("@")
    terms = Term.objects.filter(pk__in=keys)
    if stem == "prefLabel" and not language:
        return terms.values_list("pk", "label")
    if stem in ("iri", "notation"):
        return terms.values_list("pk", stem)
    if stem == "domain":
        return terms.order_by("domains__name").values_list("pk", "domains__name")
    if stem in LINKS:
        table = getattr(Term, _LINK_FIELDS.get(stem, stem)).through
        own, other = ("to_term", "from_term") if stem == "narrower" else ("from_term", "to_term")
        published = terms_published(thesaurus).filter(pk=OuterRef(other))
        links = table.objects.filter(Exists(published), **{f"{own}__in": keys})
        return links.order_by(f"{other}__sort_key").values_list(own, f"{other}__label", other)
    if stem in Mapping.Kind.values:
        mappings = Mapping.objects.filter(term__in=keys, kind=stem)
        return mappings.order_by("pk").values_list("term", "iri")
    tag = language or thesaurus.language
    spoken = Q(language__iexact=tag) | Q(language__istartswith=f"{tag}-")
    if not language:
        spoken |= Q(language="") | Q(language__iexact=primary_language(tag))
    texts = Label.objects if stem in _LABELS else Note.objects
    wanted = texts.filter(spoken, term__in=keys, kind=_LABELS.get(stem, stem))
    return wanted.order_by("pk").values_list("term", "text")
