import json

import pytest
from click.testing import CliRunner

from termsmith.cli import main

FRUIT = ["apple", "pear", "cherry", "plum", "mango", "peach", "apricot", "hacksaw"]
TOOLS = ["hammer", "chisel", "pliers", "wrench", "screwdriver", "mallet", "handsaw"]


@pytest.fixture
def evaluate(tmp_path):
    def run(fruit, tools, *options):
        rows = [f"{term},Fruit" for term in fruit] + [f"{term},Tools" for term in tools]
        (path := tmp_path / "examples.csv").write_text("\n".join(["term,domain", *rows]))
        return CliRunner().invoke(main, ["evaluate", str(path), "--method=hybrid-fast", *options])

    return run


def test_it_prints_curves_and_names_the_confused_terms(evaluate):
    text = evaluate(FRUIT, TOOLS).stdout
    confused = [line for line in text.splitlines() if line.strip() in FRUIT + TOOLS]
    assert f"{1 - len(confused) / 15:.1%} of 15 examples" in text
    assert "sf-icf, gravity" in text
    assert "Fruit taken for Tools: 1\n  hacksaw" in text


def test_json_names_the_terms_of_each_cell(evaluate):
    report = json.loads(evaluate(FRUIT, TOOLS, "--format=json").stdout)
    assert {"actual": 0, "suggested": 1, "terms": ["hacksaw"]} in report["confusion"]


def test_too_few_examples_are_refused(evaluate):
    result = evaluate(FRUIT[:2], TOOLS[:2])
    assert result.exit_code == 1
    assert "10 examples" in result.stderr
