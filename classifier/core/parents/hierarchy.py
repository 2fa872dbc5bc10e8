"""A thesaurus indexed for one question: which terms might be a new term's parent, and why?"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from scipy.sparse import csr_array

from classifier.core.arrays import Floats, Indices, run_sums, tally, top_columns
from classifier.core.entities import Entity
from classifier.core.static_vectors import embed, unit
from classifier.core.synonyms.keys import wording
from classifier.core.word_forms import plain_words
from thesaurus.core.chunks import chunks

NEIGHBOURS = 40  # the terms most alike; they, their parents and grandparents are shortlisted
NAMED = 10  # and so are this many whose labels the term's label and snippets come closest to naming
_SNIPPETS = 3
_WHOLE = 0.999  # of a label's weight, allowing for rounding
_AT_ONCE = 64  # questions; each takes a few rows as long as the thesaurus

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Node:
    """A term that may be a parent."""

    label: str
    remarks: str = ""
    """Its other labels and its notes."""
    parents: Collection[int] = ()
    domains: Collection[int] = ()


@dataclass(frozen=True, slots=True)
class Question:
    entity: Entity
    domains: Collection[int] = ()
    barred: Collection[int] = ()
    """The term itself and all below it. They are neither offered nor used as clues."""


class Shortlist(NamedTuple):
    keys: Indices
    clues: dict[str, Floats]
    """A value for each key, by the clue's name."""


class _Likeness(NamedTuple):
    """One question against every node."""

    meaning: Floats
    context: Floats
    words: Floats
    contained: Floats
    mentioned: Floats


class Hierarchy:
    def __init__(self, nodes: Mapping[int, Node], language: str) -> None:
        self.nodes, self._language = nodes, language
        self._keys = np.fromiter(nodes, np.int64, len(nodes))
        self._rows = {key: row for row, key in enumerate(nodes)}
        self._parents = _incidence([node.parents for node in nodes.values()], self._rows)
        self._children = self._parents.T.tocsr()
        self._domain_columns = _numbered([node.domains for node in nodes.values()])
        self._domains = _incidence([n.domains for n in nodes.values()], self._domain_columns)

        labels = embed([node.label.lower() for node in nodes.values()])
        self._centre = labels.sum(axis=0) / (len(labels) + 20)
        labels += embed([node.remarks.lower() for node in nodes.values()]) / 2
        self._vectors = unit(unit(labels) - self._centre)

        wordings = [wording(node.label, language) or [""] for node in nodes.values()]
        self._word_columns = _numbered(wordings)
        self._ends = np.array([self._ends_of(words) for words in wordings]).reshape(-1, 2)
        holders = _incidence(wordings, self._word_columns)
        self._rarity = np.log1p(len(nodes) / holders.sum(axis=0)).astype(np.float32)
        self._holders = holders.T.tocsr()
        self._label_weights = holders @ self._rarity

    def leaves(self) -> list[int]:
        """The terms that have a parent and no child, as most new terms will."""
        is_leaf = (np.diff(self._parents.indptr) > 0) & (np.diff(self._children.indptr) == 0)
        return self._keys[is_leaf].tolist()

    def shortlists(self, questions: Sequence[Question]) -> Iterator[Shortlist]:
        for some in chunks(questions, _AT_ONCE):
            texts = [[s.text.lower() for s in q.entity.snippets[:_SNIPPETS]] for q in some]
            labels = embed([question.entity.label.lower() for question in some])
            snippets = embed([text for own in texts for text in own])
            contexts = unit(labels + unit(run_sums([*map(len, texts)]) @ snippets))
            meanings, contexts = (
                unit(vectors - self._centre) @ self._vectors.T for vectors in (labels, contexts)
            )
            for question, own, meaning, context in zip(
                some, texts, meanings, contexts, strict=True
            ):
                words = wording(question.entity.label, self._language) or [""]
                shared, weight = self._shared(words)
                told, _ = self._shared([*words, *plain_words(" ".join(own), self._language)])
                likeness = _Likeness(
                    meaning=meaning,
                    context=context,
                    words=shared / np.sqrt(weight * self._label_weights),
                    contained=shared / self._label_weights,
                    mentioned=told / self._label_weights,
                )
                yield self._shortlist(question, words, likeness)

    def _ends_of(self, words: Sequence[str]) -> list[int]:
        """The head of a phrase is its last word in English, and its first in French."""
        return [self._word_columns.get(word, -1) for word in (words[0], words[-1])]

    def _shared(self, words: Sequence[str]) -> tuple[Floats, float]:
        """The weight of the words that each label shares with these, and of all of these."""
        columns = sorted({self._word_columns[w] for w in words if w in self._word_columns})
        unknown = (len(set(words)) - len(columns)) * np.log1p(len(self.nodes))
        rarity = self._rarity[columns]
        return rarity @ self._holders[columns], float(rarity.sum() + unknown)

    def _shortlist(self, question: Question, words: Sequence[str], like: _Likeness) -> Shortlist:
        allowed = np.ones(len(self.nodes), bool)
        allowed[[self._rows[key] for key in question.barred if key in self._rows]] = False
        own = np.array([domain in question.domains for domain in self._domain_columns], np.float32)
        # A domain that nobody has chosen yet is no sign of a different one.
        at_home = (self._domains @ own > 0) | (np.diff(self._domains.indptr) == 0) | (not own.any())
        overall = (like.meaning + like.context) / 2 + like.words / 4
        nearness = overall + np.float32(0.2) * at_home - np.float32(9) * ~allowed

        near = top_columns(nearness[None], NEIGHBOURS)[0]
        near = near[allowed[near]]
        named = top_columns((nearness + like.contained + like.mentioned)[None], NAMED)[0]
        above = self._parents[near]
        higher = above @ self._parents
        rows = np.unique(np.concatenate([near, named, above.indices, higher.indices]))
        rows = rows[allowed[rows]]
        votes = np.exp(10 * (nearness[near] - nearness.max()))
        votes /= votes.sum()
        same_ends = self._ends == self._ends_of(words)
        # "Bread" is the head of "Rye bread", and so more likely its parent than its sibling.
        is_head = (like.contained > _WHOLE) & (same_ends[:, 0] | same_ends[:, 1]) & allowed
        clues = {
            "meaning": like.meaning[rows],
            "context": like.context[rows],
            "words": like.words[rows],
            "contained": like.contained[rows] ** 2,
            "mentioned": like.mentioned[rows] > _WHOLE,
            "narrower": like.words[rows] ** 2 > _WHOLE * like.contained[rows] + 1e-9,
            "first word": same_ends[rows, 0],
            "last word": same_ends[rows, 1],
            "head": is_head[rows],
            "longest head": is_head[rows] * (like.words[rows] >= (is_head * like.words).max()),
            "contained, last word": same_ends[rows, 1] * like.contained[rows] ** 2,
            "domain": at_home[rows],
            "votes": np.sqrt((votes @ above)[rows]),
            "parent's likeness": self._most(self._parents[rows], overall),
        }
        children = self._children[rows]
        children.data *= allowed[children.indices]
        count = children.sum(axis=1)
        like_ended = children @ (same_ends & ~is_head[:, None]).astype(np.float32)
        clues |= {
            "childless": count == 0,
            "children": np.log1p(count),
            "nearest child": self._most(children, overall),
            "child is head": self._most(children, is_head),
            "children's context": children @ like.context / (count + 1),
            "children's first words": np.sqrt(like_ended[:, 0] / (count + 1)),
            "children's last words": np.sqrt(like_ended[:, 1] / (count + 1)),
        }
        return Shortlist(self._keys[rows], clues)

    @staticmethod
    def _most(links: csr_array, values: Floats) -> Floats:
        """The highest of the values that each row links to; at least 0."""
        most = np.zeros(links.shape[0], np.float32)
        owners = np.repeat(np.arange(len(most)), np.diff(links.indptr))
        np.maximum.at(most, owners, values[links.indices] * links.data)
        return most


def _numbered(groups: Sequence[Collection[T]]) -> dict[T, int]:
    members = dict.fromkeys(member for group in groups for member in group)
    return {member: number for number, member in enumerate(members)}


def _incidence(groups: Sequence[Collection[T]], columns: Mapping[T, int]) -> csr_array:
    """A row for each group, with a 1 for each of its members that has a column."""
    rows = [{columns[member] for member in group if member in columns} for group in groups]
    return tally(rows, len(columns))
