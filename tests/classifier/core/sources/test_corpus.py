import pytest

from classifier.core.sources.corpus import Passage, corpus_index, corpus_open, corpus_purge
from thesaurus.core.errors import InputError


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TERMSMITH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def corpus(*passages):
    return corpus_index("key", lambda: passages, language="en")


def texts(source, term, limit=10):
    return [snippet.text for snippet in source.search(term, limit)]


def test_a_phrase_is_found_whatever_its_case_accents_and_number():
    source = corpus(Passage("We ate crème cakes."), Passage("A cake with no creme."))
    assert texts(source, "CREME CAKE") == ["We ate crème cakes."]


@pytest.mark.parametrize("term", ['oak" OR "elm', "oak OR elm", "oa*", "body:oak", '"', "", "\0"])
def test_a_term_is_never_query_syntax(term):
    assert texts(corpus(Passage("An oak."), Passage("An elm.")), term) == []


def test_the_passage_named_after_the_term_comes_first():
    source = corpus(
        Passage("Oak, oak and oak.", "Furniture"),
        Passage("The oak is a tree that bears acorns.", "Oaks", "https://example.org/oak"),
    )
    first, second = source.search("oak", 10)
    assert (first.title, first.url, second.title) == (
        "Oaks",
        "https://example.org/oak",
        "Furniture",
    )


def test_snippets_come_from_different_passages_and_never_repeat():
    source = corpus(
        Passage("Oak one.\n\nOak two.\n\nOak three."),
        Passage("Oak one."),
        Passage("Far away, in another text, there stands an oak."),
    )
    assert texts(source, "oak", 2) == [
        "Oak one.",
        "Far away, in another text, there stands an oak.",
    ]
    assert len(texts(source, "oak")) == 4


def test_a_snippet_is_a_few_whole_sentences_of_a_long_paragraph():
    filler = (
        "Nothing of any interest is said in this rather long and quite ordinary sentence. " * 30
    )
    [text] = texts(corpus(Passage(f"{filler}Dr. Lee planted\nan oak. {filler}")), "oak")
    assert "Dr. Lee planted an oak." in text
    assert len(text) < 300
    assert text[0].isupper()
    assert text.endswith(".")


def test_the_index_is_built_once_and_can_be_purged(cache):
    corpus(Passage("An oak."))
    assert texts(corpus(), "oak") == ["An oak."]
    corpus_purge("key")
    assert not list(cache.rglob("*.sqlite3"))


def test_a_changed_folder_is_indexed_again_and_the_stale_index_removed(tmp_path, cache):
    folder = tmp_path / "trees"
    (folder / "old").mkdir(parents=True)
    (folder / "old" / "oak.txt").write_text("An oak.")
    assert texts(corpus_open(folder, language="en"), "elm") == []
    (folder / "elm.md").write_text("An elm.")
    reports = []
    source = corpus_open(folder, language="en", progress=lambda *report: reports.append(report))
    assert texts(source, "elm") == ["An elm."]
    assert texts(source, "oak") == ["An oak."]
    assert reports[-1] == ("Indexing the corpus", 14, 14)
    assert len(list(cache.rglob("*.sqlite3"))) == 1


def test_a_folder_without_documents_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no documents"):
        corpus_open(tmp_path, language="en")
