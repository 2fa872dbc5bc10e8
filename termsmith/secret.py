"""The installation's secret key, made on first use."""

import secrets
from pathlib import Path

from filelock import FileLock


def secret_key(folder: Path) -> str:
    file = folder / "secret"
    with FileLock(folder / "secret.lock"):
        file.touch(mode=0o600)
        if not file.read_text():
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text()
