import signal
import sys
import threading
import webbrowser
from contextlib import nullcontext

import click
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress import create_server

from termsmith.address import DEFAULT_PORT, address, address_note
from termsmith.database import database_prepare
from termsmith.supervisor import worker_supervised
from thesaurus.people.credentials import link_issue
from thesaurus.people.roles import installation_has_admin


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=DEFAULT_PORT, show_default=True)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def command(port: int, no_browser: bool) -> None:
    """Start the web application on this machine, with a worker unless a broker is set."""
    database_prepare()
    try:
        server = create_server(get_wsgi_application(), host="127.0.0.1", port=port, threads=8)
    except OSError as error:
        raise click.ClickException(
            f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
        ) from error
    address_note(port)

    url = address("home")
    click.echo(f"Termsmith is at {url} (Ctrl+C stops it).", err=True)
    click.echo(f"Its data is in {settings.DATA_DIR}", err=True)
    if not installation_has_admin():
        url = address("welcome", link_issue(None))
        click.echo("Open this one-time link to set up the first admin:", err=True)
        click.echo(url)
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with nullcontext() if settings.BROKER_URL else worker_supervised():
        server.run()
