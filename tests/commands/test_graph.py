import json

import pytest
from click.testing import CliRunner

from termsmith.cli import main

TEXT = "🍎 Look.\r\nWe picked apples, pears, plums and cherries."


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fruit.txt").write_bytes(TEXT.encode())
    (tmp_path / "empty.txt").touch()


def graph(*arguments):
    return CliRunner().invoke(main, ["graph", *arguments], catch_exceptions=False)


def test_jsonl_has_character_offsets_senses_blocks_and_edges():
    row = json.loads(graph("fruit.txt", "--format", "jsonl").stdout)
    words = {TEXT[word["start"] : word["end"]]: word for word in row["words"]}
    assert (words["apples"]["sense"], words["apples"]["block"]) == ("apple%1:13:00::", 0)
    assert "edible fruit" in row["blocks"][0]["added"]
    assert {
        "source": "apple%1:13:00::",
        "target": "edible_fruit%1:13:00::",
        "kind": "broader",
    } in row["edges"]


def test_summary_and_csv_name_the_blocks():
    assert "%  Edible fruit\n" in graph("fruit.txt").stdout
    assert graph("fruit.txt", "--format", "csv").stdout.splitlines()[1] == "fruit.txt,Edible fruit,"


def test_bad_files_are_named_and_stop_no_others():
    result = graph("empty.txt", "missing.txt", ".", "fruit.txt", "--format", "jsonl")
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [bool(row["error"]) for row in rows] == [True, True, True, False]
    assert rows[-1]["blocks"]
    assert "empty.txt is empty" in result.stderr
    assert "missing.txt cannot be read" in result.stderr
    assert result.exit_code == 1
