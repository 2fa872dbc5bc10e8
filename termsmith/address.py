"""The address at which people reach this installation, for links printed in a terminal."""

from django.conf import settings
from django.urls import reverse

DEFAULT_PORT = 8000


def address_note(port: int) -> None:
    (settings.DATA_DIR / "port").write_text(str(port))


def address(name: str, *args: str) -> str:
    """The full URL of a named page, on the port that was served last."""
    noted = settings.DATA_DIR / "port"
    port = noted.read_text() if noted.exists() else DEFAULT_PORT
    return f"http://127.0.0.1:{port}{reverse(name, args=args)}"
