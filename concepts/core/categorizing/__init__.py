"""Suggests a domain for documents, from other documents whose domain is known."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

import numpy as np

from concepts.core.arrays import numbered
from concepts.core.categorizing.calibration import chances
from concepts.core.categorizing.document import Document
from thesaurus.core.errors import InputError
from thesaurus.core.progress import Progress, no_progress

__all__ = ["DEFAULT_METHOD", "METHODS", "Document", "Suggestion", "documents_categorize"]


class Method(NamedTuple):
    module: str  # has `views(documents, progress) -> list[View]`
    description: str
    evened: bool = True  # the paper's methods are left to decide as they do


METHODS = {
    "text": Method("text", "Words, word pairs and meaning (the most accurate)"),
    "srg": Method("srg", "The vertices of concept graphs, weighed by a linear SVM"),
    "srg-paper": Method("srg_paper", "The paper's overlay on master graphs", evened=False),
    "nb": Method("nb", "Naive Bayes on words (the paper's baseline)", evened=False),
}
DEFAULT_METHOD = "text"


class Suggestion(NamedTuple):
    domain: str
    confidence: float  # the chance that it is right, judged on held-out examples


def documents_categorize(
    documents: Sequence[Document],
    *,
    examples: Sequence[tuple[Document, str]],
    method: str = DEFAULT_METHOD,
    progress: Progress = no_progress,
) -> list[Suggestion]:
    """A suggestion for each document, in order. An example is a document and its domain."""
    if method not in METHODS:
        raise InputError(f"There is no method “{method}”. Choose one of: {', '.join(METHODS)}.")
    domains, labels = numbered(domain for _, domain in examples)
    if len(domains) < 2:
        raise InputError("Give example documents for at least two domains.")
    if not documents:
        return []
    everything = [*(document for document, _ in examples), *documents]
    views = import_module(f"{__name__}.{METHODS[method].module}").views(everything, progress)
    rows = np.arange(len(examples), len(everything))
    found = chances(views, labels, rows, evened=METHODS[method].evened, progress=progress)
    return [Suggestion(domains[row.argmax()], float(row.max())) for row in found]
