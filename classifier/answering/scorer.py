"""Repeats the worker's training, so as to score terms that it has never seen.

A training reads the examples and a fixed sample of the other terms, and only scores the rest. So
those few thousand terms, whose vectors are stored, give the same learner at any size of thesaurus.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from classifier.core.arrays import sample
from classifier.core.calibration import Chances
from classifier.core.entities import Entity, Route
from classifier.core.features import Features
from classifier.core.learner import Learner
from classifier.core.lesson import EXAMPLE_CAP, OUTSIDER_CAP, Lesson, stratified
from classifier.core.neighbours import LANDMARKS, Landmarks
from classifier.core.pool import Pool
from classifier.core.routing import Router
from classifier.core.topics import foreign_limit
from classifier.models import Setup
from classifier.review.spot_checks import spot_checks_recent
from classifier.training.pools import pool_for
from classifier.training.roster import Roster
from thesaurus.core.progress import no_progress

# A word that no lesson held says nothing of a domain, but it thins out a term's other words.
# These reserve columns for such words, so that the vocabulary need not grow with each question.
_SPARE_WORDS = [f"spareword{number}" for number in range(1000)]
_SAME_TERM = 0.98  # the likeness from which a term is taken to be a stored one


class Scorer:
    """Nothing changes it once it is made, so threads may share it."""

    def __init__(self, setup: Setup, roster: Roster) -> None:
        self.domain_keys, self._options = roster.domain_keys, setup.options
        sampled = _sampled(roster)
        pool = pool_for(setup, sampled, no_progress)
        pool.vocabulary.lexicons([Entity(" ".join(_SPARE_WORDS))])
        lesson = Lesson.gather(
            pool,
            domains=roster.domains,
            examples=roster.examples,
            waiting=[*sampled.waiting, *sampled.approved],
        )
        self._learner = Learner(lesson, self._options)
        self._columns = {word: column for column, word in enumerate(pool.vocabulary.words)}
        landmarks = sample(list(pool), LANDMARKS)
        self._landmarks = Landmarks(landmarks, pool.features(landmarks).vectors)

        # How many terms are accepted depends on all that wait, for which the sample stands.
        waiting = pool.features(sampled.waiting)
        self._waiting, self._failed = self._chances(waiting), waiting.failed
        chosen = np.fromiter(chain(*roster.examples.values()), int)
        self._router = Router(
            roster.domains,
            np.bincount(chosen, minlength=len(roster.domains)),
            self._options.target_precision,
            spot_checks_recent(setup.thesaurus),
            foreign_limit(self._learner.held_out.belonging, self._learner.unlabelled.belonging),
        )

    def judge(self, entities: Sequence[Entity]) -> tuple[Chances, list[Route], str]:
        """Their chances, their routes among the waiting terms, and what holds acceptance back."""
        terms = self._features(entities)
        chances = self._chances(terms)
        together = Chances(*map(np.concatenate, zip(chances, self._waiting, strict=True)))
        routes, acceptance = self._router.route(together, np.r_[terms.failed, self._failed])
        return chances, routes[: len(terms)], acceptance.note

    def _chances(self, terms: Features) -> Chances:
        return self._learner.calibration.chances(self._learner.signals(terms))

    def _features(self, entities: Sequence[Entity]) -> Features:
        """Read in a pool of their own, and then given this one's columns and neighbours."""
        pool, keys = Pool(self._options), [-1 - place for place in range(len(entities))]
        pool.put(dict(zip(keys, entities, strict=True)))
        terms = pool.features(keys)
        columns = np.array(
            [
                self._columns.get(word, self._columns[_SPARE_WORDS[place % len(_SPARE_WORDS)]])
                for place, word in enumerate(pool.vocabulary.words)
            ],
            np.int32,
        )

        def moved(counts: csr_array) -> csr_array:
            cells = counts.data, columns[counts.indices], counts.indptr
            return csr_array(cells, (len(terms), len(self._columns)))

        # A stored term takes its own key, or the guess about it would count as evidence for it.
        links = self._landmarks.nearest(keys, terms.vectors)
        stored = links[:, 0]["likeness"] > _SAME_TERM
        own_keys = np.where(stored, links[:, 0]["key"], keys)
        links[stored] = self._landmarks.nearest(own_keys[stored].tolist(), terms.vectors[stored])
        return replace(
            terms,
            keys=own_keys,
            links=links,
            word_counts=moved(terms.word_counts),
            snippet_counts=moved(terms.snippet_counts),
        )


def _sampled(roster: Roster) -> Roster:
    """Every term that a lesson or a search for neighbours would draw from the whole roster."""
    outsiders = [key for key, chosen in roster.examples.items() if not chosen]
    kept = {
        *stratified(roster.examples)[:EXAMPLE_CAP].tolist(),
        *sample(outsiders, OUTSIDER_CAP),
        *sample(list(roster.examples), LANDMARKS),
    }
    examples = {key: chosen for key, chosen in roster.examples.items() if key in kept}
    waiting, approved = (sample(keys, LANDMARKS) for keys in (roster.waiting, roster.approved))
    return replace(roster, examples=examples, waiting=waiting, approved=approved)
