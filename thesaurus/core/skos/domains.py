"""Finds what a SKOS file could mean by domains: top concepts, collections or schemes."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from thesaurus.core.groupings import Grouping, top_grouping
from thesaurus.core.hierarchy import children_by_parent, reachable
from thesaurus.core.limits import DOMAIN_LIMIT
from thesaurus.core.skos import names
from thesaurus.core.skos.collections import Collections
from thesaurus.core.skos.graph import Graph, iri_of
from thesaurus.core.skos.statements import Statements
from thesaurus.core.vocabulary import Group, Vocabulary, label_choose, local_name

COLLECTIONS, SCHEMES = "collections", "schemes"
_LEVEL_TITLES = ("Collections", "Collections, second level", "Collections, third level")


def groupings_find(said: Statements, vocabulary: Vocabulary) -> Iterator[Grouping]:
    graph, terms = said.graph, vocabulary.terms
    children = children_by_parent(terms)

    def grouping(key: str, title: str, nodes: dict[str, list[str]], bonus: float = 0) -> Grouping:
        members = {
            iri_of(node): [iri for iri in dict.fromkeys(map(iri_of, inside)) if iri in terms]
            for node, inside in nodes.items()
        }
        # Some publishers list every term. Others list a branch's first, and mean all below it.
        listed = set().union(*members.values())
        below = [child in listed for iri in listed for child in children.get(iri, ())]
        if 2 * len(listed) < len(terms) and 2 * sum(below) < len(below):
            members = {iri: reachable(inside, children.get) for iri, inside in members.items()}
        domains = {iri_of(node): group_read(said, node, vocabulary.language) for node in nodes}
        return Grouping(key, title, domains, members, bonus)

    tops = [*graph.about(names.TOP_OF), *(top for _, top in graph.pairs(names.HAS_TOP))]
    yield top_grouping(vocabulary, map(iri_of, dict.fromkeys(tops)))

    collections, groups = Collections(graph), set(graph.instances(names.CONCEPT_GROUP))
    for depth, level in enumerate(islice(collections.levels(), len(_LEVEL_TITLES))):
        level = [node for node in level if node in groups] or level
        if len(level) <= DOMAIN_LIMIT:
            inside = {node: collections.within(node)[1:] for node in level}
            key = f"{COLLECTIONS}-{depth + 1}" if depth else COLLECTIONS
            # ISO 25964 made concept groups for domains, whereas a collection may be any list.
            yield grouping(key, _LEVEL_TITLES[depth], inside, bonus=2 * (level[0] in groups))

    for key, predicate in scheme_links(graph).items():
        inside = _scheme_members(graph, predicate)
        # A scheme that holds nearly everything is the thesaurus itself.
        parts = {node: held for node, held in inside.items() if len(held) < 0.9 * len(terms)}
        if 1 < len(parts) <= DOMAIN_LIMIT:
            title = "Schemes" if key == SCHEMES else f"Schemes, by {local_name(iri_of(predicate))}"
            yield grouping(key, title, parts, bonus=0.1)


def scheme_links(graph: Graph) -> dict[str, str]:
    """`skos:inScheme`, and any property of the publisher's own that leads only to schemes."""
    schemes = set(graph.instances(names.SCHEME))
    own = {
        f"{SCHEMES}-{local_name(iri_of(predicate))}": predicate
        for predicate in graph.predicates
        if predicate not in (names.IN_SCHEME, names.TOP_OF, names.TYPE)
        and all(value in schemes for _, value in graph.pairs(predicate))
    }
    return {SCHEMES: names.IN_SCHEME} | own


def group_read(said: Statements, node: str, language: str) -> Group:
    name = label_choose((statement.fact for statement in said.labels(node)), language)
    notes = (s.fact for s in said.notes(node) if s.fact.kind in ("definition", "scopeNote"))
    description = label_choose(notes, language)
    return Group(name.text if name else "", description.text if description else "")


def _scheme_members(graph: Graph, predicate: str) -> dict[str, list[str]]:
    pairs = list(graph.pairs(predicate))
    if predicate == names.IN_SCHEME:
        pairs += [*graph.pairs(names.TOP_OF), *((o, s) for s, o in graph.pairs(names.HAS_TOP))]
    members = defaultdict(list)
    for node, scheme in dict.fromkeys(pairs):
        members[scheme].append(node)
    return members
