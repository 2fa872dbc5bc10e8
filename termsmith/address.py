"""The address at which people reach this installation, for links printed in a terminal."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8000


def address_note(host: str, port: int) -> None:
    host = f"[{host}]" if ":" in host else host
    (settings.DATA_DIR / "address").write_text(f"http://{host}:{port}")


def address(name: str, *args: str) -> str:
    """The full URL of a named page: at the public address, or else where it was served last."""
    noted = settings.DATA_DIR / "address"
    local = noted.read_text() if noted.exists() else f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"
    return (settings.PUBLIC_URL or local) + reverse(name, args=args)


def address_for(request: HttpRequest, path: str) -> str:
    """The full URL of a path, to hand to others. A proxy may have changed the request's host."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
