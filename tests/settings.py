"""The product's settings, on a throwaway data folder."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="termsmith-tests-")
os.environ["TERMSMITH_DATA"] = _data.name

from termsmith.settings import *  # noqa: E402, F403
from termsmith.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that the live server's threads and the worker's have their own connections.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "tests.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Most tests run inside one transaction, which a heartbeat's own connection would wait for.
JOB_HEARTBEAT_SECONDS = 3600
