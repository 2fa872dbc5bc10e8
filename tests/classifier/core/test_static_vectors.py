import numpy as np
from tokenizers import Tokenizer

from classifier.core import static_vectors
from classifier.core.static_vectors import DIMENSIONS, embed


def test_vectors_have_unit_length_and_blank_texts_have_none():
    vectors = embed(["a cat", "", " \n", "猫 🐈"])
    assert vectors.shape == (4, DIMENSIONS)
    assert vectors.dtype == np.float32
    assert np.allclose(np.linalg.norm(vectors, axis=1), [1, 0, 0, 1])


def test_no_texts():
    assert embed([]).shape == (0, DIMENSIONS)


def test_near_meanings_are_near():
    cat, kitten, tax = embed(["cat", "kitten", "tax"])
    assert cat @ kitten > cat @ tax + 0.3


def test_word_by_word_equals_tokenizing_the_whole_text():
    text = "Crème brûlée (1691) isn't the chef's only, or best-known, dessert."
    tokenizer: Tokenizer = static_vectors._tokenizer()
    whole = static_vectors._table()[tokenizer.encode(text, add_special_tokens=False).ids].sum(0)
    assert np.allclose(embed([text])[0], whole / np.linalg.norm(whole), atol=1e-5)


def test_batches_do_not_show(monkeypatch):
    texts = ["red wine", "white wine", "", "beer", "red herring"]
    together = embed(texts)
    monkeypatch.setattr(static_vectors, "_BATCH", 2)
    assert np.allclose(embed(texts), together, atol=1e-6)
