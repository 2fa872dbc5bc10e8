"""Runs pytest, with these arguments, on a PostgreSQL server that it starts and then removes."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.deployment.team import Team

if __name__ == "__main__":
    with TemporaryDirectory() as scratch, Team(Path(scratch)) as team:
        team.sql("ALTER SYSTEM SET fsync = off")
        team.sql("SELECT pg_reload_conf()")
        environment = os.environ | {"TERMSMITH_DATABASE_URL": team.secret("database-url")}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment))
