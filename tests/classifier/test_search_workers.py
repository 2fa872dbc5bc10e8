"""Real workers, with their real pace."""

import subprocess
import sys
from itertools import pairwise

from tests.processes import ROOT, Installation, wait_for
from tests.search_services import CONTACT, Reply

TERMS = [f"term {number}" for number in range(14)]
TURN_ON = """
from classifier.evidence.web.settings import web_turn_on
web_turn_on(thesaurus=Thesaurus.objects.get(), source="wikipedia")
"""


def test_two_workers_keep_one_pace_and_a_kill_repeats_no_request(tmp_path, services):
    fake = services["wikipedia"]
    fake.faults.append(Reply({"error": {"code": "maxlag"}}, headers={"Retry-After": 5}))
    (file := tmp_path / "terms.csv").write_text("\n".join(["term", *TERMS]))
    with Installation(tmp_path, CONTACT=CONTACT) as installation:
        installation.run("import", file, "--thesaurus", "Test", check=True)
        shell = [sys.executable, "manage.py", "shell", "--command", TURN_ON]
        subprocess.run(shell, env=installation.environment, cwd=ROOT, check=True)
        first, _ = (installation.start("worker", "--queue", "general") for _ in range(2))
        wait_for(lambda: len(fake.seen) > 7)
        first.kill()
        wait_for(lambda: sorted(set(fake.queries[1:])) == sorted(TERMS))

    gaps = [later.at - earlier.at for earlier, later in pairwise(fake.seen)]
    assert gaps[0] >= 5
    assert sum(gaps[1:]) > 0.25 * len(gaps[1:])
    assert len(fake.seen) <= len(TERMS) + 2  # the refused one, and one in flight at the kill
