import json

import pytest
from click.testing import CliRunner

from termsmith.cli import main

EXAMPLES = [
    {"text": "violin and flute", "domain": "Music"},
    {"text": "violin sonata", "domain": " music."},
    {"text": "apples and pears", "domain": "Fruit"},
    {"text": "pears and plums", "domain": "Fruit"},
]


@pytest.fixture
def run(tmp_path, monkeypatch):
    def invoke(documents, examples):
        monkeypatch.chdir(tmp_path)
        for name, rows in (("docs", documents), ("examples", examples)):
            (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        arguments = ["categorize-documents", "docs", "--examples", "examples"]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return invoke


def test_a_row_for_each_document_in_order_with_one_spelling_of_a_domain(run):
    lines = run([{"text": "ripe plums"}, {"text": "a sonata"}], EXAMPLES).stdout.splitlines()
    assert [line.split(",")[0] for line in lines] == ["domain", "Fruit", "Music"]


@pytest.mark.parametrize(
    ("documents", "examples", "message"),
    [
        ([{"body": "x"}], EXAMPLES, "docs, line 1"),
        ([], [*EXAMPLES, {"text": "x", "domain": " "}], "examples, line 5: this example has no"),
        ([], EXAMPLES[:2], "at least two domains"),
    ],
)
def test_bad_input_is_named(run, documents, examples, message):
    result = run(documents, examples)
    assert result.exit_code == 1
    assert message in result.stderr
