"""The thesaurus's terms in a document, and the domains that they make its blocks lean to."""

import uuid
from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Max

from classifier.standing import Placement, Standing, placements
from concepts.core.marked_text import spans_within
from concepts.core.mentions import LabelFinder, Mention
from concepts.graphs import built_of
from concepts.models import Document
from thesaurus.core.language import is_foreign
from thesaurus.models import Domain, Label, Term, Thesaurus

_LEAST_SHARE = 0.2
_UNMARKED = (Standing.REJECTED, Standing.SYNONYM, Standing.DEPRECATED)


class Leaning(NamedTuple):
    domain: Domain
    share: float  # of the mentions, in the block, of terms that have a domain
    terms: list[str]


class Found(NamedTuple):
    mentions: list[Mention]
    by_block: dict[int, Counter[int]]  # how often each term is mentioned in each block's words


def label_finder(thesaurus: Thesaurus) -> LabelFinder:
    """It knows rejected terms too, which are not to be proposed again."""
    wording = _wording(thesaurus, thesaurus.created_at, thesaurus.revision)
    return _finder_build(thesaurus, thesaurus.language, thesaurus.created_at, wording)


@lru_cache(maxsize=4)
def _wording(thesaurus: Thesaurus, *version: object) -> object:
    """Changes with the labels, but unlike the revision not with every decision."""
    return thesaurus.terms.aggregate(latest=Max("revision"))["latest"], thesaurus.labels.count()


@lru_cache(maxsize=4)
def _finder_build(thesaurus: Thesaurus, language: str, *version: object) -> LabelFinder:
    # A synonym has lent its label to the term that it stands for.
    labels = Label.objects.filter(thesaurus=thesaurus).exclude(term__state=Term.State.SYNONYM)
    # The first of equal labels wins, and a merged term has left its own to one in use.
    rows = labels.order_by("term__deprecated", "pk").values_list("term", "text", "language")
    return LabelFinder(
        ((term, text) for term, text, tag in rows if not is_foreign(tag, language)), language
    )


def terms_found(document: Document) -> Found:
    return _terms_find(document, document.build, label_finder(document.thesaurus))


@lru_cache(maxsize=4)
def _terms_find(document: Document, build: uuid.UUID, finder: LabelFinder) -> Found:
    text, _, graph = built_of(document)
    mentions = finder.mentions(text)
    by_block: dict[int, Counter[int]] = defaultdict(Counter)
    for start, end, term in mentions:
        words = spans_within(graph.occurrences, start, end)
        if words and (block := graph.vertices[words[-1].vertex].block) is not None:
            by_block[block][term] += 1
    return Found(mentions, dict(by_block))


def terms_placed(thesaurus: Thesaurus, keys: set[int]) -> dict[int, Placement]:
    """Those that are in use."""
    return {p.key: p for p in placements(thesaurus, keys) if p.standing not in _UNMARKED}


def leanings(document: Document, blocks: range) -> dict[int, list[Leaning]]:
    """For each block, the domains of the terms among its words, the strongest first."""
    counts = {b: own for b, own in terms_found(document).by_block.items() if b in blocks}
    placed = terms_placed(document.thesaurus, {term for own in counts.values() for term in own})
    return {block: _leanings(own, placed) for block, own in counts.items()}


def _leanings(counts: Counter[int], placed: dict[int, Placement]) -> list[Leaning]:
    votes: Counter[Domain] = Counter()
    terms = defaultdict(list)
    for term, count in counts.most_common():
        for domain in placed[term].domains if term in placed else ():
            votes[domain] += count
            terms[domain].append(placed[term].label)
    shares = ((domain, count / votes.total()) for domain, count in votes.most_common())
    return [Leaning(d, share, terms[d]) for d, share in shares if share >= _LEAST_SHARE]
