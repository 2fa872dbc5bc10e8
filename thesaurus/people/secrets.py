"""The secrets in links and tokens: how they are made, stored, and kept out of logs."""

import hashlib
import logging
import re
from secrets import token_urlsafe

_PREFIX = "tsm_"  # by which a secret is recognised, wherever it turns up
_SECRET = re.compile(rf"{_PREFIX}[\w-]+")


def secret_make() -> str:
    return _PREFIX + token_urlsafe(24)


def secret_digest(secret: str) -> str:
    """Secrets are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


class RedactingFormatter(logging.Formatter):
    """Django and the server name the address of a request that failed, secret and all."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("[secret]", super().format(record))
