import pytest

from classifier.core.word_forms import plain_words


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("en", "Rye bread", "RYE-BREADS"),
        ("en-GB", "Children's libraries", "child library"),
        ("en", "Tea leaves", "tea leaf"),
        ("en", "Blazars", "blazar"),
        ("en", "Crème brûlée", "creme brulee"),
        ("fr", "Écoles", "ecole"),
        ("fr", "chevaux", "cheval"),
        ("de", "Häuser", "Haus"),
        ("zh", "茶叶", "茶 叶"),
    ],
)
def test_forms_of_one_label_are_equal(language, one, other):
    assert plain_words(one, language) == plain_words(other, language)


@pytest.mark.parametrize(
    ("one", "other"),
    [("building", "build"), ("physics", "physic"), ("news", "new"), ("C++", "C#"), ("US", "we")],
)
def test_different_words_stay_apart(one, other):
    assert plain_words(one, "en") != plain_words(other, "en")
