"""Turns what a method decided into a `Graph`: names, weights, definitions and ties."""

from collections import Counter, defaultdict
from functools import lru_cache

import numpy as np

from classifier.core.wordnet import Link, Pos, wordnet
from concepts.core.building.draft import Draft
from concepts.core.building.names import block_name
from concepts.core.building.senses import NO_SENSE
from concepts.core.building.vocabulary import Vocabulary, vocabulary_build
from concepts.core.graph import Block, Edge, EdgeKind, Graph, Occurrence, Vertex
from concepts.core.words import Word

_KINDS = {
    Link.BROADER: EdgeKind.BROADER,
    Link.WHOLE: EdgeKind.WHOLE,
    Link.TOPIC: EdgeKind.TOPIC,
    Link.RELATED: EdgeKind.RELATED,
    None: EdgeKind.SIMILAR,
}


def graph_assemble(method: str, depth: int, words: list[Word], draft: Draft) -> Graph:
    net = wordnet()
    uses = draft.senses[draft.senses != NO_SENSE]
    present = set(net.sense_synset[uses].tolist())
    unused = [
        draft.other_senses.get(synset) or _first_sense(synset)
        for synset in draft.blocks
        if synset not in present
    ]
    vocabulary = vocabulary_build(uses, np.array(unused, int))
    row_of = {synset: row for row, synset in enumerate(vocabulary.synsets.tolist())}
    edges = [Edge(row_of[a], row_of[b], _KINDS[kind]) for (a, b), kind in draft.links.items()]
    blocks = _blocks(_as_written(vocabulary, words, draft.senses), draft.blocks)
    block_of = {row: number for number, block in enumerate(blocks) for row in block.vertices}
    ties = _ties(blocks, block_of, edges)

    keys, lemmas = {}, defaultdict(list)
    for sense in dict.fromkeys([*uses.tolist(), *draft.other_senses.values()]):
        synset, keys[sense], lemma, _ = _described(sense)
        lemmas[synset].append(lemma)
    found = (word for word, sense in zip(words, draft.senses.tolist(), strict=True) if sense >= 0)
    occurrences = [
        Occurrence(word.start, word.end, keys[sense], row)
        for word, sense, row in zip(
            found, uses.tolist(), vocabulary.row_of_use.tolist(), strict=True
        )
    ]
    rows = zip(
        vocabulary.labels, vocabulary.senses.tolist(), vocabulary.counts.tolist(), strict=True
    )
    vertices = [
        Vertex(label, key, definition, lemmas[synset], count, block_of.get(row), ties.get(row))
        for row, (label, sense, count) in enumerate(rows)
        for synset, key, _, definition in [_described(sense)]
    ]
    return Graph(method, depth, occurrences, vertices, edges, blocks)


def _as_written(vocabulary: Vocabulary, words: list[Word], senses: np.ndarray) -> Vocabulary:
    """With each common noun in its usual form in the text, so that a name can be `Planets`."""
    counts = Counter(zip(senses.tolist(), (word.form for word in words), strict=True))
    usual = {sense: form for (sense, form), _ in reversed(counts.most_common())}
    is_noun = wordnet().sense_pos[vocabulary.senses] == Pos.NOUN
    rows = zip(vocabulary.labels, vocabulary.senses.tolist(), is_noun.tolist(), strict=True)
    labels = [usual.get(s, label) if noun and label.islower() else label for label, s, noun in rows]
    return vocabulary._replace(labels=labels)


def _blocks(vocabulary: Vocabulary, numbers: dict[int, int]) -> list[Block]:
    members = defaultdict(list)
    for row, synset in enumerate(vocabulary.synsets.tolist()):
        if synset in numbers:
            members[numbers[synset]].append(row)
    shares = (vocabulary.importance / (vocabulary.importance.sum() or 1)).tolist()
    blocks = [
        Block(name, round(sum(shares[row] for row in rows), 6), head, rows)
        for rows in members.values()
        for name, head in [block_name(vocabulary, rows)]
    ]
    return sorted(blocks, key=lambda block: -block.weight)


def _ties(
    blocks: list[Block], block_of: dict[int, int], edges: list[Edge]
) -> dict[int, int | None]:
    """Each vertex's first step on a shortest way to its block's head."""
    neighbours = defaultdict(list)
    for source, target, _ in edges:
        if block_of[source] == block_of[target]:
            neighbours[source].append(target)
            neighbours[target].append(source)
    queue = [block.head for block in blocks]
    ties: dict[int, int | None] = dict.fromkeys(queue)
    for vertex in queue:
        for neighbour in neighbours[vertex]:
            if neighbour not in ties:
                ties[neighbour] = vertex
                queue.append(neighbour)
    return ties


@lru_cache(maxsize=50_000)
def _described(sense: int) -> tuple[int, str, str, str]:
    net = wordnet()
    synset = int(net.sense_synset[sense])
    return synset, net.key(sense), net.lemma(sense), net.definition(synset)


@lru_cache(maxsize=50_000)
def _first_sense(synset: int) -> int:
    """A synset that the text has no word for goes by WordNet's first word for it."""
    net = wordnet()
    senses = (sense for pos in Pos for sense in net.senses(net.words(synset)[0].lower(), pos))
    return next(sense for sense in senses if net.sense_synset[sense] == synset)
