import signal
import sys
import threading
import webbrowser
from contextlib import nullcontext
from typing import Any
from urllib.parse import urlsplit

import click
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress import create_server

from termsmith.address import DEFAULT_HOST, DEFAULT_PORT, address, address_note
from termsmith.database import database_prepare
from termsmith.supervisor import worker_supervised
from thesaurus.people.credentials import link_issue
from thesaurus.people.roles import installation_has_admin

LOOPBACK = ("127.0.0.1", "localhost", "::1")


@click.command()
@click.option(
    "--host",
    default=DEFAULT_HOST,
    show_default=True,
    help="The address to listen on. Any but this machine's own needs TERMSMITH_PUBLIC_URL.",
)
@click.option("--port", type=click.IntRange(1, 65535), default=DEFAULT_PORT, show_default=True)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def command(host: str, port: int, no_browser: bool) -> None:
    """Start the web application, with a worker unless a broker is set."""
    if host not in LOOPBACK and not settings.PUBLIC_URL:
        raise click.ClickException(
            f"To listen on {host}, set TERMSMITH_PUBLIC_URL to the address that people will type."
        )
    database_prepare()
    try:
        server = create_server(get_wsgi_application(), host=host, port=port, **_server_options())
    except ValueError as error:
        raise click.ClickException(f"{host} is not an address of this machine.") from error
    except OSError as error:
        raise click.ClickException(
            f"Port {port} of {host} cannot be used: {error.strerror}. Choose another with --port."
        ) from error
    address_note(host, port)

    url = address("home")
    click.echo(f"Termsmith is at {url} (Ctrl+C stops it).", err=True)
    click.echo(f"Its data is in {settings.DATA_DIR}", err=True)
    if settings.BROKER_URL:
        click.echo("A broker is set, so jobs are left to `termsmith worker`.", err=True)
    if url.startswith("http:") and urlsplit(url).hostname not in LOOPBACK:
        click.echo("Without HTTPS, passwords cross the network unencrypted.", err=True)
    if not installation_has_admin():
        url = address("welcome", link_issue(None))
        click.echo("Open this one-time link to set up the first admin:", err=True)
        click.echo(url)
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with nullcontext() if settings.BROKER_URL else worker_supervised():
        server.run()


def _server_options() -> dict[str, Any]:
    # The public address says whether a proxy speaks HTTPS for us, so no header has to be believed.
    options = {"threads": 8, "url_scheme": urlsplit(settings.PUBLIC_URL).scheme or "http"}
    if proxy := settings.TRUSTED_PROXY:
        return options | {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for"}
    return options
