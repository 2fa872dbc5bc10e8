import os
import socket
import subprocess
import sys

import pytest

from classifier.core import minilm


def test_a_folder_without_the_model_is_named_with_the_way_out(monkeypatch, tmp_path):
    monkeypatch.setenv("TERMSMITH_MINILM", str(tmp_path))
    with pytest.raises(minilm.ModelUnavailableError, match="hybrid-fast") as refusal:
        minilm.embed(["cat"])
    assert str(tmp_path) in str(refusal.value)


def test_without_the_hub_it_says_so_and_leaves_no_model_behind(tmp_path):
    code = "from classifier.core import minilm; minilm.embed(['cat'])"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}",
            "no_proxy": "127.0.0.1",
            "TERMSMITH_CACHE": str(tmp_path),
            "TERMSMITH_MINILM": "",
        }
        done = subprocess.run(
            [sys.executable, "-c", code],
            env=os.environ | settings,
            capture_output=True,
            text=True,
            timeout=20,
            check=False,
        )
    assert "could not be downloaded" in done.stderr
    assert not (tmp_path / "all-MiniLM-L6-v2").exists()


def test_it_puts_like_meanings_together():
    try:
        cat, tax, kitten = minilm.embed(["cat", "income tax " * 100, "a young kitten"])
    except minilm.ModelUnavailableError as error:
        pytest.skip(str(error))
    assert cat @ kitten > cat @ tax + 0.2
