"""The hierarchy as a tree, read a few rows at a time however wide or deep it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef, Q, QuerySet

from thesaurus.hierarchy import parents_above, path_up
from thesaurus.models import Term, Thesaurus

PAGE_SIZE = 100
NEIGHBOURS = 30  # shown on each side of a term that the tree is opened at
OPEN_DEPTH = 20
TRAILS = 4

_Link = Term.broader.through


@dataclass
class Branch:
    """A run of the terms below one parent, or of those that have none."""

    parent: int | None
    nodes: list["Node"] = field(default_factory=list)
    has_earlier: bool = False
    has_later: bool = False

    @property
    def last(self) -> "Node":
        return self.nodes[-1]


@dataclass
class Node:
    key: int
    label: str
    language: str
    deprecated: bool
    has_children: bool
    children: Branch | None = None  # if it is open
    is_current: bool = False


def branch_read(
    thesaurus: Thesaurus,
    parent: int | None = None,
    *,
    after: Term | None = None,
    before: Term | None = None,
) -> Branch:
    """The first page of a branch, or the page next to one of its terms."""
    nodes, has_more = _page(_siblings(thesaurus, parent), PAGE_SIZE, after=after, before=before)
    return Branch(parent, nodes, has_more and bool(before), has_more and not before)


def tree_opened(thesaurus: Thesaurus, trail: Sequence[Term]) -> Branch:
    """The tree, open along a trail from a top term down to the current one."""
    trail = trail[-OPEN_DEPTH:]
    current = trail[-1].pk
    below = branch_read(thesaurus, current)
    for parent, term in reversed(list(zip([None, *trail], trail, strict=False))):
        siblings = _siblings(thesaurus, parent.pk if parent else None)
        earlier, has_earlier = _page(siblings, NEIGHBOURS, before=term)
        later, has_later = _page(siblings, NEIGHBOURS, after=term)
        shown = (term.pk, term.label, term.label_language, term.deprecated)
        node = Node(*shown, bool(below.nodes), below if below.nodes else None, term.pk == current)
        nodes = [*earlier, node, *later]
        below = Branch(parent.pk if parent else None, nodes, has_earlier, has_later)
    return below


def trails_to(term: Term) -> list[list[Term]]:
    """The shortest way down to the term through each of its first few broader terms."""
    parents = parents_above([term.pk])
    own = parents.pop(term.pk, [])
    parents = {key: [up for up in ups if up != term.pk] for key, ups in parents.items()}
    paths = [
        path_up(parent, parents, lambda key: not parents.get(key))[:OPEN_DEPTH]
        for parent in own[:TRAILS]
        if parent != term.pk
    ]
    terms = Term.objects.in_bulk({key for path in paths for key in path})
    return [[*(terms[key] for key in reversed(path)), term] for path in paths] or [[term]]


def _siblings(thesaurus: Thesaurus, parent: int | None) -> QuerySet[Term]:
    """A term that is out of use is listed only if it is the way to others."""
    if parent:
        # A filter on the thesaurus would tempt the database to walk all of it in sorted order.
        is_own = thesaurus.terms.filter(pk=parent).exists()
        terms = Term.objects.filter(broader=parent) if is_own else Term.objects.none()
    else:
        terms = thesaurus.terms.filter(~Exists(_Link.objects.filter(from_term=OuterRef("pk"))))
    has_children = Exists(_Link.objects.filter(to_term=OuterRef("pk")))
    return terms.annotate(has_children=has_children).filter(Term.in_use() | Q(has_children))


def _page(
    terms: QuerySet[Term], size: int, *, after: Term | None = None, before: Term | None = None
) -> tuple[list[Node], bool]:
    """Found by the index and not by an offset, so the last page is as quick as the first."""
    terms = terms.order_by("sort_key", "pk")
    if before:
        terms = terms.filter(sort_key__lte=before.sort_key).reverse()
        terms = terms.exclude(sort_key=before.sort_key, pk__gte=before.pk)
    elif after:
        terms = terms.filter(sort_key__gte=after.sort_key)
        terms = terms.exclude(sort_key=after.sort_key, pk__lte=after.pk)
    columns = ("pk", "label", "label_language", "deprecated", "has_children")
    rows = list(terms.values_list(*columns)[: size + 1])
    nodes = [Node(*row) for row in rows[:size]]
    return nodes[::-1] if before else nodes, len(rows) > size
