import pytest

from concepts.core.words import words_find


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("It was in the box.", ["box"]),
        ("The king’s men don't", ["king", "men"]),
        ("two public\nservants", ["public\nservants"]),
        ("public\n\nservants", ["public", "servants"]),
        ("public, servants", ["public", "servants"]),
        ("the House of Representatives", ["House of Representatives"]),
        ("X-rays and self-esteem", ["X-rays", "self-esteem"]),
        ("church-goers co-operated, co-pay", ["church-goers", "co-operated", "pay"]),
        ("rain - coat", ["rain", "coat"]),
        ("the city", ["city"]),
        ("🎻 cafe\u0301 1122", ["cafe\u0301"]),
        ("public -", ["public"]),
    ],
)
def test_words_and_phrases(text, found):
    assert [text[word.start : word.end] for word in words_find(text)] == found


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_sentences_and_paragraphs(end):
    words = words_find(f"Cats purr. Dogs{end}bark.{end} {end}Birds")
    assert [word.paragraph for word in words] == [0, 0, 0, 0, 1]
    assert [word.sentence for word in words][:4] == [0, 0, 1, 1]


def test_a_capital_says_nothing_at_the_start_of_a_sentence():
    assert [word.capital for word in words_find("Turkey met China in china")] == [
        None,
        False,
        True,
        False,
    ]
