"""Pipes, full disks and arguments that make no sense."""

import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from termsmith.cli import main
from tests.processes import Installation
from thesaurus.core.json_lines import json_lines_read


def test_json_lines_may_come_through_a_pipe():
    reading, writing = os.pipe()
    os.write(writing, b'{"text": "Oak"}\n')
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        assert list(json_lines_read(pipe, "The pipe")) == [(1, {"text": "Oak"})]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It takes Linux's always full device")
def test_failures_outside_termsmith_get_one_line(tmp_path):
    termsmith, file = Installation(tmp_path), tmp_path / os.fsdecode(b"caf\xe9.txt")
    file.write_text("Wren")
    assert "1 added" in termsmith.run("import", file, "--thesaurus", "Birds").stdout
    full = termsmith.run("export", "Birds", "--output", "/dev/full")
    assert (full.returncode, full.stderr) == (1, "Error: No space left on device.\n")
    assert termsmith.run("export", file.stem).stderr == "Error: 'caf\\udce9' is not valid text.\n"


def test_a_language_must_be_a_tag():
    result = CliRunner().invoke(main, ["evaluate", __file__, "--language", "a/b"])
    assert "is not a language tag" in result.stderr
