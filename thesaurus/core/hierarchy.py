"""Walks over links between terms. Files hold cycles and deep chains, so nothing here recurses."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from thesaurus.core.vocabulary import Concept

Key = TypeVar("Key", str, int)


def reachable(starts: Iterable[Key], step: Callable[[Key], Iterable[Key] | None]) -> list[Key]:
    """`starts` and all that `step` leads to from them, the nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for other in step(node) or ():
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def children_by_parent(terms: Mapping[str, Concept]) -> dict[str, list[str]]:
    children = defaultdict(list)
    for term in terms.values():
        for parent in term.broader:
            children[parent].append(term.iri)
    return dict(children)


def cycle_members(terms: Mapping[str, Concept]) -> set[str]:
    """The terms on a cycle of broader links, or between two cycles."""
    children = children_by_parent(terms)
    parents = {iri: term.broader for iri, term in terms.items() if term.broader}
    left = children.keys() & parents.keys()
    # Peel from the top and then from the bottom; only a cycle has neither.
    for inward, outward in ((parents, children), (children, parents)):
        waiting = {iri: len(left.intersection(inward[iri])) for iri in left}
        free = [iri for iri, count in waiting.items() if not count]
        for iri in free:
            for other in left.intersection(outward[iri]):
                waiting[other] -= 1
                if not waiting[other]:
                    free.append(other)
        left -= set(free)
    return left
