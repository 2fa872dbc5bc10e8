"""Reads a SKOS graph as a Vocabulary. What is not modelled stays in the graph."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from thesaurus.core.errors import InputError
from thesaurus.core.groupings import grouping_apply
from thesaurus.core.limits import TERM_LIMIT
from thesaurus.core.skos import names
from thesaurus.core.skos.domains import group_read, groupings_find
from thesaurus.core.skos.graph import Graph, iri_of, is_literal, literal_read
from thesaurus.core.skos.statements import Statements
from thesaurus.core.vocabulary import Concept, Match, Vocabulary, language_choose, namespace_guess


def skos_read(
    graph: Graph, name: str, *, language: str | None = None, grouping: str | None = None
) -> Vocabulary:
    """`language` is the one that domains are named in, and `grouping` the key of a choice."""
    nodes = _concept_nodes(graph)
    if not nodes:
        raise InputError(
            f"{name} was read ({len(set(graph.triples())):,} triples), but it holds no SKOS "
            "concepts. Nothing was imported."
        )
    if len(nodes) > TERM_LIMIT:
        raise InputError(f"{name} has more than {TERM_LIMIT:,} terms, which is the limit.")

    said = Statements(graph)
    concepts = {node: _concept(said, node) for node in nodes}
    vocabulary = Vocabulary({concept.iri: concept for concept in concepts.values()})
    _mappings_read(graph, concepts)
    if strays := _links_read(graph, concepts):
        vocabulary.warnings.append(
            f"Broader or related links that lead to no other term of the file: {strays:,}. "
            "They are not shown, but an export keeps them."
        )
    vocabulary.language = language or language_choose(vocabulary.languages)
    vocabulary.namespace = namespace_guess(vocabulary.terms)
    if scheme := main_scheme(graph):
        vocabulary.title = group_read(said, scheme, vocabulary.language).name
    grouping_apply(vocabulary, groupings_find(said, vocabulary), grouping)
    return vocabulary


def main_scheme(graph: Graph) -> str | None:
    """The scheme that stands for the whole thesaurus."""
    schemes = graph.instances(names.SCHEME)
    if len(schemes) == 1:
        return schemes[0]
    members = graph.about(names.IN_SCHEME)
    sizes = Counter(scheme for _, scheme in graph.pairs(names.IN_SCHEME))
    return next((node for node, size in sizes.most_common(1) if size >= 0.9 * len(members)), None)


def _concept_nodes(graph: Graph) -> list[str]:
    """What is typed as a concept, and what is named and used as only a concept can be."""
    typed = set(graph.instances(names.CONCEPT))
    used = {*graph.about(names.TOP_OF), *(top for _, top in graph.pairs(names.HAS_TOP))}
    for predicate in (*names.BROADER, *names.NARROWER, *names.RELATED):
        used.update(*graph.about(predicate).values(), graph.about(predicate))
    used.update(graph.about(names.IN_SCHEME).keys() - graph.about(names.TYPE).keys())
    used &= {*graph.about(names.LABELS["pref"]), *graph.about(names.XL_LABELS["pref"])}
    used -= {*graph.instances(names.SCHEME, names.COLLECTION, names.ORDERED_COLLECTION)}
    used -= {*graph.instances(names.CONCEPT_GROUP), *graph.about(names.MEMBER)}
    return [node for node in graph.subjects if node in typed or node in used]


def _concept(said: Statements, node: str) -> Concept:
    notations = filter(is_literal, said.graph.values(node, names.NOTATION))
    return Concept(
        iri_of(node),
        labels=tuple(dict.fromkeys(statement.fact for statement in said.labels(node))),
        notes=tuple(dict.fromkeys(statement.fact for statement in said.notes(node))),
        notation=min((literal_read(notation)[0] for notation in notations), default=""),
        deprecated=any(is_deprecated for _, is_deprecated in said.deprecations(node)),
    )


def _mappings_read(graph: Graph, concepts: dict[str, Concept]) -> None:
    for kind, predicate in names.MAPPINGS.items():
        for node, values in graph.about(predicate).items():
            if concept := concepts.get(node):
                iris = (iri_of(value) for value in dict.fromkeys(values) if value[0] == "<")
                concept.mappings += tuple(Match(kind, iri) for iri in iris)


def _links_read(graph: Graph, concepts: dict[str, Concept]) -> int:
    """Give the concepts their links, and count those that lead nowhere."""
    strays = set()
    for link, (forward, backward) in names.LINKS.items():
        pairs = [pair for predicate in forward for pair in graph.pairs(predicate)]
        pairs += [(o, s) for predicate in backward for s, o in graph.pairs(predicate)]
        if link == "replaced_by":
            pairs += _replacements_in_notes(concepts)
        targets: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for source, target in pairs:
            if source in concepts and target in concepts and source != target:
                targets[source][concepts[target].iri] = None
            elif link != "replaced_by":
                strays.add(frozenset((source, target)))
        for source, iris in targets.items():
            setattr(concepts[source], link, tuple(iris))
    return len(strays)


def _replacements_in_notes(concepts: dict[str, Concept]) -> Iterator[tuple[str, str]]:
    """Some editors record “use instead” as a change note whose whole text is the other's IRI."""
    for node, concept in concepts.items():
        if concept.deprecated:
            yield from ((node, f"<{note.text}>") for note in concept.notes)
