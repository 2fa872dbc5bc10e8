"""The product's settings, on a throwaway data folder."""

import atexit
import os
import socket
import tempfile

_data = tempfile.TemporaryDirectory(prefix="termsmith-tests-")
os.environ.update(TERMSMITH_DATA=_data.name, TERMSMITH_BROKER_URL="", TERMSMITH_PUBLIC_URL="")

# No test may reach a real search service, or spend a developer's key: until a test starts a
# server of its own, they are all at a port that this process holds and never answers on.
_nowhere = socket.socket()
_nowhere.bind(("127.0.0.1", 0))
atexit.register(_nowhere.close)
for _service in ("WIKIPEDIA", "SEARXNG", "SERPER"):
    os.environ[f"TERMSMITH_{_service}_URL"] = f"http://127.0.0.1:{_nowhere.getsockname()[1]}"
os.environ.update(TERMSMITH_CONTACT="", TERMSMITH_SERPER_KEY="", no_proxy="127.0.0.1,localhost")

from termsmith.settings import *  # noqa: E402, F403
from termsmith.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that the live server's threads and the worker's have their own connections.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "tests.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Most tests run inside one transaction, which a heartbeat's own connection would wait for.
JOB_HEARTBEAT_SECONDS = 3600
