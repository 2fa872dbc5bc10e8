import csv
import json

import pytest
from click.testing import CliRunner

from classifier.core.evidence import SourceError
from classifier.core.sources.wordnet import WordNetSource
from termsmith.cli import main

EXAMPLES = "term,domain\napple,Fruit\npear,fruit\nhammer,Tools\nchisel,Tools\n,Music\n"


@pytest.fixture
def categorize(tmp_path):
    def run(terms, examples=EXAMPLES, *options):
        (tmp_path / "terms.csv").write_text(terms, encoding="utf-8")
        (tmp_path / "examples.csv").write_text(examples, encoding="utf-8")
        files = [str(tmp_path / "terms.csv"), "--examples", str(tmp_path / "examples.csv")]
        return CliRunner().invoke(main, ["categorize", *files, "--method=hybrid-fast", *options])

    return run


def column(result, name):
    return [row[name] for row in csv.DictReader(result.stdout.splitlines())]


def test_a_row_for_each_term_in_order_with_duplicates(categorize):
    result = categorize("term\ncello\nplum\nwrench\nplum\nxqzzy\n")
    assert result.exit_code == 0
    assert result.stdout.splitlines()[0] == "term,domain,confidence,route,also,evidence"
    assert column(result, "term") == ["cello", "plum", "wrench", "plum", "xqzzy"]
    assert column(result, "domain")[:4] == ["Music", "Fruit", "Tools", "Fruit"]
    assert column(result, "evidence") == ["found"] * 4 + ["empty"]
    assert "16 more examples" in result.stderr


def test_an_example_keeps_the_domains_that_a_person_gave_it(categorize):
    result = categorize("plum\n", EXAMPLES + "plum,Music | Tools\n", "--format=jsonl")
    assert json.loads(result.stdout) == {
        "term": "plum",
        "domain": "Music",
        "confidence": 1,
        "route": "accept",
        "also": ["Tools"],
        "evidence": "found",
    }


def test_a_description_tells_namesakes_apart(categorize):
    terms = "term;description\nZorb;a sweet juicy berry\nZorb;a song for violin and piano\n"
    assert column(categorize(terms), "domain") == ["Fruit", "Music"]


def test_the_models_guesses_are_not_examples(categorize):
    examples = "term,domain,assigned_by,suggested\napple,Fruit,person,\nplum,Tools,model,Tools\n"
    result = categorize("plum\nwrench\n", examples)
    assert column(result, "domain") == ["Fruit", "Tools"]


def test_snippets_can_come_from_a_file(categorize, tmp_path):
    (path := tmp_path / "s.jsonl").write_text('{"term": "Zorb", "snippets": ["a jazz singer"]}')
    result = categorize("Zorb\nplum\n", EXAMPLES, "--snippets", str(path))
    assert column(result, "domain")[0] == "Music"
    assert column(result, "evidence") == ["found", "empty"]


def test_a_failed_fetch_goes_to_review_with_exit_status_3(categorize, monkeypatch):
    def search(self, term, limit):
        raise SourceError("The dictionary is on fire.")

    monkeypatch.setattr(WordNetSource, "search", search)
    result = categorize("plum\n")
    assert (column(result, "route"), column(result, "evidence")) == (["review"], ["failed"])
    assert result.exit_code == 3
    assert "on fire" in result.stderr


@pytest.mark.parametrize(
    ("terms", "examples", "message"),
    [
        ("", EXAMPLES, "terms.csv is empty"),
        ("plum\n", "term\napple\n", "no column called “domain”"),
        ("plum\n", "term,domain\napple,\n", "names no domain"),
        (f"term\nplum\n{'x' * 600}\n", EXAMPLES, "terms.csv, line 3"),
    ],
)
def test_bad_files_are_refused_with_the_cause(categorize, terms, examples, message):
    result = categorize(terms, examples)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_without_minilm_it_does_not_switch_methods(categorize, monkeypatch, tmp_path):
    monkeypatch.setenv("TERMSMITH_MINILM", str(tmp_path))
    result = categorize("plum\n", EXAMPLES, "--method=hybrid")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "hybrid-fast" in result.stderr
