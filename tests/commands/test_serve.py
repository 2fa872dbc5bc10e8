import sqlite3
import stat
from contextlib import closing
from itertools import product

from tests.helpers import KITCHEN
from tests.processes import Installation, wait_for


def test_a_job_that_is_killed_midway_finishes_after_a_restart(tmp_path):
    made_up = [f"plum {a} saw {b},\n" for a, b in product(range(80), repeat=2)]
    (tmp_path / "terms.csv").write_text(KITCHEN + "".join(made_up))

    def count(rows):
        with closing(sqlite3.connect(tmp_path / "data" / "termsmith.sqlite3", timeout=60)) as db:
            return db.execute(f"SELECT COUNT(*) FROM {rows}").fetchone()[0]

    with Installation(tmp_path) as installation:
        installation.run("import", tmp_path / "terms.csv", "--thesaurus", "Big", check=True)
        installation.manage(
            "Setup.objects.update_or_create(thesaurus=Thesaurus.objects.get(),"
            " defaults={'method': 'cnb', 'sources': ['wordnet']})"
        )
        installation.serve()
        wait_for(lambda: count("classifier_evidence"))
        installation.processes[0].kill()
        installation.processes[0].wait()
        assert count("classifier_suggestion") < len(made_up)

        installation.serve()
        wait_for(lambda: not count("jobs_job WHERE state != 'done'"), seconds=300)
    assert count("classifier_evidence") == count("thesaurus_term") == len(made_up) + 21
    assert count("classifier_suggestion") == len(made_up) + 12


def test_the_defaults_are_private_and_a_taken_port_is_explained(tmp_path):
    with Installation(tmp_path) as installation:
        assert installation.serve().startswith(f"{installation.url}/welcome/")
        second = installation.run("serve", "--port", installation.port, "--no-browser")
    assert second.returncode == 1 and "Choose another with --port" in second.stderr
    for private in tmp_path / "data", tmp_path / "data" / "secret":
        assert not private.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
