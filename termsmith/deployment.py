"""Checks the environment's settings, so that a mistake is named before anything starts."""

import os
import re
from typing import Any
from urllib.parse import urlsplit

import environ

from thesaurus.core.errors import InputError

_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?")


def environment_open() -> environ.Env:
    """The TERMSMITH_ variables. `NAME_FILE` names a file that holds the value of `NAME`."""
    for name, path in os.environ.items():
        if re.fullmatch("TERMSMITH_.+_FILE", name) and path and not os.access(path, os.R_OK):
            raise InputError(f"{name} names {path}, which cannot be read.")
    env = environ.FileAwareEnv()
    env.prefix = "TERMSMITH_"
    return env


def public_url_read(text: str) -> str:
    """As a browser writes it in the Origin header. Empty if there is none."""
    url = text.strip().lower().removesuffix("/")
    if url and not _ORIGIN.fullmatch(url):
        raise InputError(
            "TERMSMITH_PUBLIC_URL must be a scheme and a host, with no path, "
            "like https://terms.example.org."
        )
    return url.removesuffix(":443" if url.startswith("https:") else ":80")


def host_of(url: str) -> str:
    """Without the port, and with an IPv6 address's brackets, as ALLOWED_HOSTS wants it."""
    return re.sub(r":\d+$", "", urlsplit(url).netloc)


def postgresql_read(url: str) -> dict[str, Any]:
    is_postgresql = url.startswith(("postgres://", "postgresql://"))
    try:
        database = environ.Env.db_url_config(url) if is_postgresql else {}
    except ValueError:
        database = {}
    if not database.get("NAME"):  # the message leaves the address out: it may hold a password
        raise InputError(
            "TERMSMITH_DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/DATABASE, "
            "with any punctuation in the password percent-encoded."
        )
    # Without these, a server that vanishes would be waited for for hours.
    impatient = {"connect_timeout": 10, "keepalives_idle": 30, "keepalives_interval": 10}
    return database | {"OPTIONS": impatient | database.get("OPTIONS", {})}


def broker_url_read(url: str) -> str:
    if url and not url.startswith(("redis://", "rediss://")):
        raise InputError("TERMSMITH_BROKER_URL must look like redis://:PASSWORD@HOST:6379/0.")
    return url
