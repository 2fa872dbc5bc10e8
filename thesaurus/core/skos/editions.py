"""Keeps what an earlier edition said about the terms that a later one leaves out."""

from collections.abc import Iterable
from itertools import chain

from thesaurus.core.hierarchy import reachable
from thesaurus.core.skos.graph import Graph, node_of, triples_bytes
from thesaurus.core.skos.syntaxes import Document


def document_with_absent(new: Document, old: Document, absent: Iterable[str]) -> Document:
    """`new`, with the triples of `old` about the `absent` terms and domains, and links to them."""
    before = Graph.from_bytes(old.ntriples)
    after = Graph.from_bytes(new.ntriples)
    suffix = f"x{len(before.subjects)}"
    starts = list(map(node_of, absent))

    def is_lost(node: str) -> bool:
        return node in before.subjects and (node.startswith("_:") or node not in after.subjects)

    def renamed(node: str) -> str:
        """Blank nodes of two files may share a name without being the same node."""
        return node + suffix if node.startswith("_:") and node in after.subjects else node

    kept = set(reachable(starts, lambda s: (o for *_, o in before.description(s) if is_lost(o))))
    targets = set(starts)
    carried = (
        (renamed(s), p, renamed(o))
        for s, p, o in before.triples()
        if s in kept or (o in targets and not is_lost(s))
    )
    return Document(triples_bytes(chain(after.triples(), carried), after.subjects), new.prefixes)
