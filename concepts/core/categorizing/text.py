"""The default method: a document's words and word pairs, and the vector of its whole text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from classifier.core.static_vectors import embed
from concepts.core.categorizing.document import Document, View, reading
from concepts.core.categorizing.learners import features_view, vectors_view
from thesaurus.core.progress import Progress

_WORD = re.compile(r"\w+")
_DIGIT = re.compile(r"\d")


def views(documents: Sequence[Document], progress: Progress) -> list[View]:
    numbers: dict[str, int] = defaultdict(count(1).__next__)
    keys, weights, vectors = [], [], []
    for document in reading(documents, progress):
        text = document.text.lower()
        words = np.array([numbers[word] for word in _WORD.findall(_DIGIT.sub("0", text))], np.int64)
        pairs = words[:-1] << 32 | words[1:]
        distinct, first = np.unique(np.append(words, pairs), return_index=True)
        keys.append(distinct)
        # A document tends to open by saying what it is, so a feature counts by its first place.
        weights.append(np.maximum((1 + first % max(len(words), 1) / 30) ** -0.5, 0.2))
        vectors.append(embed([text])[0])
    features, columns = np.unique(np.concatenate(keys), return_inverse=True)
    bounds = np.cumsum([0, *map(len, keys)])
    matrix = csr_array((np.concatenate(weights), columns, bounds), (len(documents), len(features)))
    return [features_view(matrix), vectors_view(np.array(vectors))]
