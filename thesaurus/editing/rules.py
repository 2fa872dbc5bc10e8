"""What an edit may not do. Only what it adds is judged, so an imported fault blocks no edit."""

from collections import defaultdict
from collections.abc import Collection

from thesaurus.core.errors import ConflictError, InputError
from thesaurus.core.iris import iri_read
from thesaurus.core.language import language_check
from thesaurus.core.limits import LABEL_LIMIT
from thesaurus.editing.facts import BROADER, LABELS, LINKS, MAPPINGS, RELATED, Fact, labels_of
from thesaurus.hierarchy import ancestors, parents_above, path_up
from thesaurus.models import Label, Term

NOTE_LIMIT = 20_000


def values_check(term: Term, added: Collection[Fact]) -> None:
    """For values that a person has typed or chosen."""
    others = term.thesaurus.terms.in_bulk([fact.other for fact in added])
    for fact in sorted(added):
        limit = LABEL_LIMIT if fact.kind in LABELS else NOTE_LIMIT
        if len(fact.text) > limit:
            raise InputError(f"“{fact.text[:40]}…” is longer than {limit:,} characters.")
        if fact.language:
            language_check(fact.language)
        if fact.kind in MAPPINGS and iri_read(fact.text) != fact.text:
            raise InputError(f"“{fact.text}” is not an IRI, such as https://example.org/term/1.")
        if fact.kind in LINKS:
            target_check(term, others.get(fact.other))


def target_check(term: Term, other: Term | None) -> Term:
    """`other`, if `term` may link to it or be merged into it."""
    if other is None:
        raise ConflictError("A term that you chose has been removed in the meantime.")
    if other == term:
        raise InputError(f"“{term}” cannot be linked to itself. Choose another term.")
    if not other.is_in_use:
        standing = "deprecated" if other.deprecated else "rejected or a synonym"
        raise InputError(f"“{other}” is {standing}. Choose a term that is in use.")
    return other


def labels_check(facts: Collection[Fact], removed: Collection[Fact], added: set[Fact]) -> None:
    """The integrity conditions S13 and S14 of the SKOS Reference, on the facts after an edit."""
    labels = sorted(fact for fact in facts if fact.kind in LABELS)
    for new in sorted(added.intersection(labels)):
        for old in labels:
            if old == new or (old.term, old.language.lower()) != (new.term, new.language.lower()):
                continue
            if old.kind == new.kind == Label.Kind.PREFERRED:
                raise InputError(
                    f"“{old.text}” and “{new.text}” cannot both be preferred in one language. "
                    "Make one of them an alternative label."
                )
            if old.text == new.text:
                raise InputError(f"“{new.text}” is listed twice in one language. Remove one.")
    named = {label.term for label in labels if label.kind == Label.Kind.PREFERRED}
    if any(fact.kind == Label.Kind.PREFERRED and fact.term not in named for fact in removed):
        raise InputError("A term needs a preferred label.")


def cycles_check(added: Collection[Fact]) -> None:
    """Call this once the links are written, and let the error roll them back."""
    children = defaultdict(set)
    for fact in added:
        if fact.kind == BROADER:
            children[fact.other].add(fact.term)
    for parent, below in children.items():
        path = path_up(parent, parents_above([parent]), below.__contains__)
        if path[-1] in below:
            labels = labels_of(path)
            chain = " › ".join(labels[key] for key in [*reversed(path), path[-1]][-12:])
            raise InputError(f"That would put “{labels[path[-1]]}” below itself: {chain}.")


def related_check(added: Collection[Fact]) -> None:
    """Condition S27 of the SKOS Reference. Call this once the links are written."""
    for term, kind, _, _, other in added:
        if kind == RELATED and (other in ancestors([term]) or term in ancestors([other])):
            labels = labels_of([term, other])
            raise InputError(
                f"“{labels[term]}” and “{labels[other]}” cannot be related terms, "
                "since one is above the other."
            )
