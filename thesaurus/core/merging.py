"""Merges a new edition three ways: against the edition before it, and what curators have now."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from thesaurus.core.hierarchy import cycle_members
from thesaurus.core.vocabulary import ALTERNATIVE, HIDDEN, Concept, Group, Vocabulary


class Aspect(NamedTuple):
    """The part of a term that changes as one, such as its French preferred label."""

    field: str
    kind: str = ""
    language: str = ""


_TEXTS = ("labels", "notes")
_SETS = ("mappings", "broader", "related", "replaced_by", "domains")
_VALUES = ("notation", "deprecated")
_NOTHING: frozenset[Hashable] = frozenset()

Aspects = dict[Aspect, frozenset[Any]]
WHOLE_TERM, DOMAIN_NAME = Aspect("term"), Aspect("domain")


class Conflict(NamedTuple):
    """Both sides changed one aspect of a term or a domain, each in its own way."""

    iri: str
    aspect: Aspect
    local: Collection[Any]
    new: Collection[Any]


@dataclass
class Merge:
    added: list[Concept] = field(default_factory=list)
    changed: list[Concept] = field(default_factory=list)
    """As they are after the merge."""
    absent: list[str] = field(default_factory=list)
    """Terms of the earlier edition that the new one leaves out, and that are still here."""
    domains: dict[str, Group] = field(default_factory=dict)
    """New domains, and those whose name or description changes."""
    conflicts: list[Conflict] = field(default_factory=list)


def editions_merge(
    base: Vocabulary,
    local: Vocabulary,
    new: Vocabulary,
    *,
    prefer_new: bool = False,
    partial: bool = False,
    revised: Mapping[str, Mapping[Aspect, bool]] | None = None,
) -> Merge:
    """What brings the publisher's changes into `local`. In a conflict, the local side stays.

    A `partial` edition is a spreadsheet: where it lacks a column, it does not mean "none".
    The terms in `revised` need no base: it gives the aspects that the file changes, each with
    whether it has changed here too.
    """
    merge = Merge()
    _domains_merge(merge, base, local, new, prefer_new)
    spoken, revised = None, revised or {}
    if partial and local.terms and len(revised) < len(new.terms):
        spoken = {aspect for term in new.terms.values() for aspect in aspects_of(term)}

    merged = {}
    for iri, theirs in new.terms.items():
        before, ours = base.terms.get(iri), local.terms.get(iri)
        if revised.get(iri) == {}:
            continue
        if ours and iri in revised:
            merged[iri] = _term_revise(merge, ours, theirs, revised[iri], prefer_new)
        elif ours and theirs != before:
            merged[iri] = _term_merge(
                merge, before or Concept(iri), ours, theirs, prefer_new, spoken
            )
        elif not ours and not before and iri not in revised:
            merged[iri] = theirs
        elif not ours and (iri in revised or (before and aspects_of(before) != aspects_of(theirs))):
            merge.conflicts.append(Conflict(iri, WHOLE_TERM, (), [iri]))
            if prefer_new:
                merged[iri] = theirs

    terms, domains = local.terms | merged, local.domains | merge.domains
    if local.terms:
        _cycles_refuse(merge, terms, local, new)
    for iri in merged:
        term = _without_loose_ends(terms[iri], terms, domains)
        if iri not in local.terms:
            merge.added.append(term)
        elif aspects_of(term) != aspects_of(local.terms[iri]):
            merge.changed.append(term)
    named = set(new.terms)
    if partial:  # a spreadsheet's broader term needs no row of its own
        named.update(iri for term in new.terms.values() for iri in term.broader)
    merge.absent = [iri for iri in base.terms if iri not in named and iri in local.terms]
    return merge


def _domains_merge(
    merge: Merge, base: Vocabulary, local: Vocabulary, new: Vocabulary, prefer_new: bool
) -> None:
    for iri, theirs in new.domains.items():
        before, ours = base.domains.get(iri), local.domains.get(iri)
        if not ours:
            if not before:
                merge.domains[iri] = theirs
            continue
        parts = []
        for old, mine, other in zip(before or Group(""), ours, theirs, strict=True):
            clash = len({old, mine, other}) == 3
            if clash:
                merge.conflicts.append(Conflict(iri, DOMAIN_NAME, [mine], [other]))
            parts.append(other if mine == old or (clash and prefer_new) else mine)
        if Group(*parts) != ours:
            merge.domains[iri] = Group(*parts)


def _term_merge(
    merge: Merge,
    base: Concept,
    local: Concept,
    new: Concept,
    prefer_new: bool,
    spoken: set[Aspect] | None,
) -> Concept:
    before, ours, theirs = aspects_of(base), aspects_of(local), aspects_of(new)
    result = dict(ours)
    for aspect in sorted(before.keys() | theirs.keys()):
        old, mine, other = (side.get(aspect, _NOTHING) for side in (before, ours, theirs))
        if other in (old, mine) or (spoken is not None and aspect not in spoken):
            continue
        if mine == old:
            result[aspect] = other
        elif aspect.kind in (ALTERNATIVE, HIDDEN) or aspect.field in ("related", "mappings"):
            result[aspect] = (mine - (old - other)) | (other - old)  # items stand on their own
        else:
            merge.conflicts.append(Conflict(local.iri, aspect, sorted(mine), sorted(other)))
            result[aspect] = other if prefer_new else mine
    return local if result == ours else _concept(local.iri, result)


def _term_revise(
    merge: Merge, local: Concept, new: Concept, revised: Mapping[Aspect, bool], prefer_new: bool
) -> Concept:
    result, theirs = aspects_of(local), aspects_of(new)
    for aspect, is_stale in sorted(revised.items()):
        mine, other = result.get(aspect, _NOTHING), theirs.get(aspect, _NOTHING)
        if is_stale and mine != other:
            merge.conflicts.append(Conflict(local.iri, aspect, sorted(mine), sorted(other)))
        if prefer_new or not is_stale:
            result[aspect] = other
    return _concept(local.iri, result)


def _cycles_refuse(
    merge: Merge, terms: dict[str, Concept], local: Vocabulary, new: Vocabulary
) -> None:
    """Two sound hierarchies can make a cycle together. Its terms keep their local parents."""
    theirs = cycle_members(new.terms)
    while moved := [
        iri
        for iri in sorted(cycle_members(terms) - theirs)
        if iri in local.terms and not set(terms[iri].broader) <= set(local.terms[iri].broader)
    ]:
        for iri in moved:
            parents = local.terms[iri].broader
            merge.conflicts.append(Conflict(iri, Aspect("broader"), parents, terms[iri].broader))
            terms[iri] = replace(terms[iri], broader=parents)


def _without_loose_ends(term: Concept, terms: Collection[str], domains: Collection[str]) -> Concept:
    """The new edition may link to a term or a domain that was deleted here."""
    for name in ("broader", "related", "replaced_by", "domains"):
        known = domains if name == "domains" else terms
        links = getattr(term, name)
        if links and not all(iri in known for iri in links):
            kept: dict[str, Any] = {name: tuple(iri for iri in links if iri in known)}
            term = replace(term, **kept)
    return term


def aspects_of(term: Concept) -> Aspects:
    found: defaultdict[Aspect, list[Any]] = defaultdict(list)
    for name in _TEXTS:
        for text in getattr(term, name):
            found[Aspect(name, text.kind, text.language)].append(text)
    parts: dict[str, Iterable[Any]] = {name: getattr(term, name) for name in _SETS}
    parts |= {name: [value] for name in _VALUES if (value := getattr(term, name))}
    aspects = {aspect: frozenset(texts) for aspect, texts in found.items()}
    return aspects | {Aspect(name): frozenset(items) for name, items in parts.items() if items}


def _concept(iri: str, aspects: Aspects) -> Concept:
    term = Concept(iri)
    for (name, _, _), items in aspects.items():
        if name not in _VALUES:
            setattr(term, name, (*getattr(term, name), *sorted(items)))
        elif items:
            setattr(term, name, *items)
    return term
