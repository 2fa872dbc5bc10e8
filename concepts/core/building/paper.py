"""The graph as Gelfand, Wulfekuhler and Punch describe it: any sense of any word may link."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from scipy.sparse.csgraph import connected_components, dijkstra

from classifier.core.wordnet import Link, Pos, wordnet
from concepts.core.arrays import best_of_each, incidence, numbered, spans
from concepts.core.building.draft import Draft, Links
from concepts.core.building.senses import NO_SENSE, senses_of
from concepts.core.parts_of_speech import lemmas_of
from concepts.core.words import Word

_UNREACHED, _SEVERAL = 0, -1  # otherwise, the number of the one base word that reaches a synset


def draft(words: list[Word], corrected: Mapping[str, int], depth: int) -> Draft:
    forms, form_of = numbered(word.form for word in words)
    senses, owners, base_words = _base_senses(forms, corrected)
    synsets = wordnet().sense_synset[senses]
    narrower, broader = _paths(synsets, base_words[owners], depth)

    # A word stands for its best connected sense, though its other senses stay in the graph.
    degrees = np.bincount(np.append(narrower, broader), minlength=synsets.max(initial=0) + 1)
    best = best_of_each(owners, degrees[synsets])
    chosen = np.full(len(forms), NO_SENSE)
    chosen[owners[best]] = senses[best]
    links: Links = dict.fromkeys(
        zip(narrower.tolist(), broader.tolist(), strict=True), Link.BROADER
    )
    linked = degrees[synsets] > 0
    others = dict(zip(synsets[linked].tolist(), senses[linked].tolist(), strict=True))
    return Draft(chosen[form_of], _blocks(narrower, broader), links, others)


def vertices(words: list[Word], depth: int) -> np.ndarray:
    """The synsets of the graph, for when its blocks are not needed."""
    senses, owners, base_words = _base_senses(list({word.form: 0 for word in words}), {})
    return np.union1d(*_paths(wordnet().sense_synset[senses], base_words[owners], depth))


def _base_senses(
    forms: list[str], corrected: Mapping[str, int]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every sense of every form, each sense's form, and each form's base word, from 1."""
    found = [_lemma_and_senses(form) for form in forms]
    candidates = [
        [corrected[form]] if form in corrected else senses
        for form, (_, senses) in zip(forms, found, strict=True)
    ]
    return (
        np.array([sense for own in candidates for sense in own], int),
        np.repeat(np.arange(len(forms)), [len(own) for own in candidates]),
        numbered(lemma for lemma, _ in found)[1] + 1,
    )


@lru_cache(maxsize=100_000)
def _lemma_and_senses(form: str) -> tuple[str, list[int]]:
    """The shortest base form names the base word, so that `church` and `churches` are one."""
    nouns, verbs = lemmas_of(form, Pos.NOUN), lemmas_of(form, Pos.VERB)
    senses = senses_of(nouns, Pos.NOUN) + senses_of(verbs, Pos.VERB)
    return min(nouns + verbs, key=len, default=form), senses


def _paths(
    synsets: np.ndarray, base_words: np.ndarray, depth: int
) -> tuple[np.ndarray, np.ndarray]:
    """The narrower and broader end of each link on a path from one base word to another.

    The paper searches from each word in turn. It is enough to search from all of them at once,
    and to note for each synset whether one word has reached it, or several.
    """
    net = wordnet()
    is_base = np.zeros(len(net.synset_category), bool)
    is_base[synsets] = True
    reached = [_reach(np.zeros(len(is_base), np.int32), synsets, base_words)]
    # A synset that two words share counts as a word of its own, so no path leads back to it.
    shared = synsets[reached[0][synsets] == _SEVERAL]
    reached[0][shared] = shared + base_words.max(initial=0) + 1

    steps = []
    frontier = np.unique(synsets)
    for step in range(depth):
        sources, places = spans(net.link_starts, frontier)
        taxonomic = net.link_kinds[places] <= Link.NARROWER
        sources, places = sources[taxonomic], places[taxonomic]
        targets, came_from = net.link_targets[places], reached[step][sources]
        steps.append((sources, targets, net.link_kinds[places], came_from))
        if step == depth - 1:
            break
        onward = ~is_base[targets]
        reached.append(_reach(reached[step].copy(), targets[onward], came_from[onward]))
        # Any link of a path lies within half of its length from one end.
        frontier = np.unique(targets[onward]) if step < depth - 2 else frontier[:0]

    keys = []
    for step, (sources, targets, kinds, came_from) in enumerate(steps):
        leads_to = reached[depth - 1 - step][targets]
        joins = (leads_to != _UNREACHED) & ((leads_to != came_from) | (leads_to == _SEVERAL))
        ends = np.stack([sources[joins], targets[joins]]).astype(np.int64)
        lower, upper = np.where(kinds[joins] == Link.BROADER, ends, ends[::-1])
        keys.append(lower * len(is_base) + upper)
    ends = np.stack(np.divmod(np.unique(np.concatenate(keys)), len(is_base)))
    # Four steps allow a detour to a dead end and back, which is no path.
    dead_end = (np.bincount(ends.ravel())[ends] == 1) & ~is_base[ends]
    narrower, broader = ends[:, ~dead_end.any(axis=0)]
    return narrower, broader


def _reach(marks: np.ndarray, synsets: np.ndarray, base_words: np.ndarray) -> np.ndarray:
    fresh = marks[synsets] == _UNREACHED
    marks[synsets[fresh]] = base_words[fresh]
    marks[synsets[marks[synsets] != base_words]] = _SEVERAL
    return marks


def _blocks(narrower: np.ndarray, broader: np.ndarray) -> dict[int, int]:
    """Single-link clusters of the squared adjacency matrix.

    The paper gives no cut. Vertices that two or more paths join form a block, with the words on
    those paths, and the others go to the nearest such block. A connected part with no redundant
    path is a block by itself.
    """
    if not len(narrower):
        return {}
    synsets, ends = np.unique(np.append(narrower, broader), return_inverse=True)
    adjacent = incidence(ends, np.roll(ends, len(narrower)), (len(synsets), len(synsets)))
    _, blocks = connected_components(adjacent, directed=False)
    counts = (adjacent + adjacent @ adjacent).tocoo()
    close = (counts.data >= 2) & (counts.row != counts.col)
    if close.any():
        redundant = incidence(counts.row[close], counts.col[close], adjacent.shape)
        count, clusters = connected_components((redundant @ adjacent) * adjacent, directed=False)
        cores = np.flatnonzero(np.bincount(clusters)[clusters] > 1)
        *_, nearest = dijkstra(adjacent, indices=cores, min_only=True, return_predecessors=True)
        blocks = np.where(nearest < 0, blocks + count, clusters[nearest.clip(0)])
    return dict(zip(synsets.tolist(), blocks.tolist(), strict=True))
