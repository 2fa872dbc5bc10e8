import sys

import pytest

from tests.deployment.team import Team


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    """PostgreSQL and Redis are up, and empty. Tests start the rest."""
    with Team(tmp_path_factory.mktemp("team")) as team:
        team.command = [sys.executable, "-m", "tests.deployment.rigged"]
        team.environment["TRACE"] = str(team.folder / "trace")
        yield team
