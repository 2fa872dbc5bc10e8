"""The ways in which a file's terms fall into domains, and which of them is likeliest."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from thesaurus.core.errors import InputError
from thesaurus.core.hierarchy import children_by_parent, reachable
from thesaurus.core.language import fold
from thesaurus.core.limits import DOMAIN_LIMIT, LABEL_LIMIT
from thesaurus.core.vocabulary import Choice, Group, Vocabulary, local_name

TOP, COLUMN, NONE = "top", "column", "none"
_USUAL_DOMAINS = 40


@dataclass(frozen=True)
class Grouping:
    key: str
    title: str
    domains: dict[str, Group]
    members: Mapping[str, Iterable[str]]
    """The terms of each domain."""
    bonus: float = 0.0
    """What the file's own wording adds to the share of terms covered, or takes from it."""


def top_grouping(vocabulary: Vocabulary, declared: Iterable[str] = ()) -> Grouping:
    """Each top concept is the domain of all below it. If none is declared, roots stand in."""
    terms, children = vocabulary.terms, children_by_parent(vocabulary.terms)
    declared = [iri for iri in declared if iri in terms]
    tops = declared or [iri for iri in terms if iri in children and not terms[iri].broader]
    tops = [iri for iri in tops if not terms[iri].deprecated]
    return Grouping(
        TOP,
        "Top concepts",
        {iri: Group(terms[iri].label(vocabulary.language).text) for iri in tops},
        {iri: reachable([iri], children.get)[1:] for iri in tops[:DOMAIN_LIMIT]},
        bonus=0.2 if declared else -0.4,
    )


def grouping_apply(vocabulary: Vocabulary, groupings: Iterable[Grouping], key: str | None) -> None:
    """List the choices, and give the terms the domains of the one asked for, or the likeliest."""
    scored = []
    for grouping in groupings:
        if 0 < (size := len(grouping.domains)) <= DOMAIN_LIMIT:
            covered = set().union(*grouping.members.values())
            share = len(covered | grouping.domains.keys() & vocabulary.terms.keys())
            fit = 0.3 if size == 1 else min(1, _USUAL_DOMAINS / size)
            score = fit * (share / max(len(vocabulary.terms), 1) + grouping.bonus)
            is_flat = grouping.key == TOP and not covered
            scored.append((-1 if is_flat else max(score, 0), grouping, len(covered)))
    scored.append((0, Grouping(NONE, "No domains", {}, {}), 0))
    scored.sort(key=lambda entry: -entry[0])
    vocabulary.choices = [
        Choice(
            g.key, g.title, len(g.domains), covered, sorted(x.name for x in g.domains.values())[:8]
        )
        for _, g, covered in scored
    ]

    chosen = next((g for _, g, _ in scored if key in (None, g.key)), None)
    if chosen is None:
        keys = ", ".join(choice.key for choice in vocabulary.choices)
        raise InputError(f"This file's domains cannot be “{key}”. The choices are: {keys}.")
    vocabulary.grouping = chosen.key
    vocabulary.domains = domains_told_apart(chosen.domains)
    for domain, members in chosen.members.items():
        for iri in members:
            vocabulary.terms[iri].domains += (domain,)


def domains_told_apart(domains: dict[str, Group]) -> dict[str, Group]:
    """Spreadsheets name domains and join them with `|`, so each needs a name of its own."""
    named, taken = {}, set()
    for iri, group in domains.items():
        name = stem = group.name.replace("|", "/")[: LABEL_LIMIT - 10] or local_name(iri)
        number = 1
        while fold(name) in taken:
            number += 1
            name = f"{stem} ({number})"
        taken.add(fold(name))
        named[iri] = group._replace(name=name)
    return named
