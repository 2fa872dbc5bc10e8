import json

import pytest

from classifier.core.sources.snippet_file import SnippetFile
from thesaurus.core.errors import InputError


@pytest.fixture
def source(tmp_path):
    def source(*rows):
        path = tmp_path / "snippets.jsonl"
        path.write_text("\n".join(map(json.dumps, rows)))
        return SnippetFile(path)

    return source


def texts(source, term, limit=10):
    return [snippet.text for snippet in source.search(term, limit)]


def test_the_exact_term_comes_before_a_folded_one(source):
    file = source(
        {"term": "Turkey", "snippets": ["A country"]}, {"term": "turkey", "snippets": ["A bird"]}
    )
    assert texts(file, "turkey") == ["A bird"]
    assert texts(file, "TURKEY") == ["A country"]
    assert texts(file, "goose") == []


def test_a_term_on_several_lines_has_each_snippet_once(source):
    file = source(
        {"term": "oak", "snippets": ["a", "b"]}, {"term": "oak", "snippets": ["b", "c", "d"]}
    )
    assert texts(file, "oak", 3) == ["a", "b", "c"]


@pytest.mark.parametrize("row", [{"snippets": []}, {"term": "oak", "snippets": "A tree"}])
def test_a_misshapen_row_is_named(source, row):
    with pytest.raises(InputError, match="line 1: expected"):
        source(row)
