import numpy as np
import pytest

from classifier.core import minilm, static_vectors


@pytest.fixture
def embedded(monkeypatch):
    """Stands in for MiniLM, so that nothing is downloaded, and lists the texts that it is given."""
    seen = []

    def embed(texts, progress):
        seen.extend(texts)
        spare = minilm.DIMENSIONS - static_vectors.DIMENSIONS
        return np.pad(static_vectors.embed(texts), [(0, 0), (0, spare)])

    monkeypatch.setattr(minilm, "embed", embed)
    return seen
