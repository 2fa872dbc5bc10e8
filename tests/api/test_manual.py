"""Runs the examples of docs/api.md, in their order, against a real server."""

import json
import os
import re
import shutil
import subprocess

import pytest

from tests.api.caller import TURTLE
from tests.processes import ROOT, Installation

BLOCKS = re.compile(r"```sh\n(.*?)```(?:\n\n```json\n(.*?)```)?", re.DOTALL)


def holds(found, shown):
    """The manual leaves fields out, and its fractions are only near."""
    if isinstance(shown, dict):
        return all(name in found and holds(found[name], part) for name, part in shown.items())
    if isinstance(shown, list):
        return len(found) >= len(shown) and all(map(holds, found, shown))
    return isinstance(found, float) if isinstance(shown, float) else found == shown


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not on PATH")
def test_the_examples_do_what_the_manual_shows(tmp_path):
    _, *examples = BLOCKS.findall((ROOT / "docs/api.md").read_text())  # the first sets variables
    (tmp_path / "trees.ttl").write_text(TURTLE)
    with Installation(tmp_path) as installation:
        installation.run("user", "add", "ann", "--role", "admin")
        token = installation.run("user", "token", "ann").stdout.strip()
        installation.manage(_METHOD_WITHOUT_DOWNLOAD)
        installation.serve()
        variables = {"API": f"{installation.url}/api/v1", "AUTH": f"Authorization: Bearer {token}"}
        for script, shown in examples:
            strict = "" if '"error"' in shown else 'curl() { command curl --fail-with-body "$@"; }'
            done = subprocess.run(
                ["bash", "-ec", f"{strict}\n{script}"],
                env=os.environ | variables | {"no_proxy": "*"},
                cwd=tmp_path,
                capture_output=True,
                text=True,
                timeout=300,
            )
            assert done.returncode == 0, (script, done.stdout)
            assert not shown or holds(json.loads(done.stdout), json.loads(shown)), done.stdout
        assert "Traceback" not in installation.log
    assert "cello" in (tmp_path / "kitchen.csv").read_text()


_METHOD_WITHOUT_DOWNLOAD = """
from classifier.setup import setup_change
from thesaurus.thesauri import thesaurus_create
setup_change(thesaurus=thesaurus_create(name="Kitchen"), changes={"method": "hybrid-fast"})
"""
