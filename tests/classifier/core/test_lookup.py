import pytest

from classifier.core.synonyms.lookup import LabelIndex, Likeness

LABELS = ["Public libraries", "Crème brûlée", "History of the theatre", "Aid", "C++", "@", "Iraq"]


@pytest.fixture(scope="module")
def index():
    index = LabelIndex(["en"])
    for key, label in enumerate(LABELS):
        index.add(key, label, "en-GB")
    return index


@pytest.mark.parametrize(
    ("text", "label", "likeness"),
    [
        (" CREME  brulee", "Crème brûlée", Likeness.SAME),
        ("@", "@", Likeness.SAME),
        ("public-library", "Public libraries", Likeness.VARIANT),
        ("Libraries, public", "Public libraries", Likeness.REWORDED),
        ("Theater history", "History of the theatre", Likeness.REWORDED),
        ("Public librareis", "Public libraries", Likeness.TYPO),
        ("Pubic librray", "Public libraries", Likeness.TYPO),
        ("Iran", "Iraq", Likeness.TYPO),
        ("AIDS", "Aid", Likeness.TYPO),
        ("library", "Public libraries", Likeness.PART),
    ],
)
def test_each_kind_of_likeness(index, text, label, likeness):
    assert {LABELS[key]: hit.likeness for key, hit in index.find(text).items()} == {label: likeness}


@pytest.mark.parametrize("text", ["", " ", "!", "C", "Zebra crossing"])
def test_other_texts_find_nothing(index, text):
    assert index.find(text) == {}


def test_fewer_typos_score_higher(index):
    texts = ["Public libraries", "public libraries", "Public libraies", "Publc libraies"]
    scores = [index.find(text)[0].score for text in texts]
    assert scores == sorted(set(scores), reverse=True)
