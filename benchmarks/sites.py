"""A scratch installation with a real server and worker, on SQLite or on PostgreSQL."""

import re
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import httpx2
import psycopg2

from benchmarks.harness import Cost, command_cost
from tests.processes import ROOT, Installation, wait_for

SORTING = ("import", "match", "fetch", "train")
SESSIONS = """
from django.test import Client
from thesaurus.people.roles import Role, person_add
for number in range({count}):
    client = Client()
    client.force_login(person_add(name=f"person-{{number}}", role=Role.ADMIN))
    print(client.session.session_key)
"""
METHOD = """
from classifier.setup import setup_change
from thesaurus.thesauri import thesaurus_create, thesaurus_find
thesaurus = thesaurus_find("Bench") or thesaurus_create(name="Bench")
setup_change(thesaurus=thesaurus, changes=dict(method={method!r}))
"""

postgresql_option = click.option(
    "--postgresql",
    metavar="URL",
    help="Instead of SQLite, use a scratch database on this server, such as postgres:///postgres.",
)


class Site(Installation):
    """Holds one thesaurus, Bench."""

    command = [str(ROOT / "run")]

    def __init__(self, folder: Path, database_url: str) -> None:
        super().__init__(folder, DATABASE_URL=database_url)
        self.database_url = database_url

    def prepare(self, method: str, people: int = 1) -> list[str]:
        """Returns a session for each person."""
        self.cost("user", "add", "admin", "--role", "admin")
        return self.manage(METHOD.format(method=method) + SESSIONS.format(count=people)).split()

    def cost(self, *arguments: object) -> Cost:
        return command_cost([*self.command, *arguments], env=self.environment)

    def browser(self, session: str) -> httpx2.Client:
        """Its addresses are relative to the thesaurus's, and any error stops the benchmark."""

        def check(response: httpx2.Response) -> None:
            if response.is_error:
                raise click.ClickException(f"{response.url}: {response.status_code}\n{self.log}")

        csrf = secrets.token_hex(16)
        return httpx2.Client(
            base_url=f"{self.url}/t/bench/",
            cookies={"termsmith_session": session, "termsmith_csrf": csrf},
            headers={"X-CSRFToken": csrf},
            event_hooks={"response": [check]},
            timeout=600,
            trust_env=False,
        )

    def sql(self, statement: str) -> list[tuple[Any, ...]]:
        if self.database_url:
            return _postgresql_ask(self.database_url, statement)
        file = self.folder / "data/termsmith.sqlite3"
        with closing(sqlite3.connect(file, timeout=120, isolation_level=None)) as connection:
            return connection.execute(statement).fetchall()

    def keys(self, rows: str) -> list[int]:
        return [key for (key,) in self.sql(f"SELECT id FROM {rows} ORDER BY id")]

    def jobs_await(self, *kinds: str) -> None:
        """Until no job of these kinds is left; or else of any, without the usual delays."""
        if not kinds:
            self.jobs_await(*SORTING)
            self.sql("UPDATE jobs_job SET next_attempt_at = started_at")

        def are_done() -> bool:
            jobs = self.sql("SELECT kind, error FROM jobs_job WHERE state != 'done'")
            if errors := [error for _, error in jobs if error]:
                raise click.ClickException(errors[0])
            return not any(kind in kinds or not kinds for kind, _ in jobs)

        wait_for(are_done, seconds=3600, pause=0.1)

    def megabytes(self) -> tuple[float, float]:
        """The peak memory of the server and of its worker so far. Linux only."""
        server = Path(f"/proc/{self.processes[-1].pid}")
        [worker] = "".join(file.read_text() for file in server.glob("task/*/children")).split()
        return _peak(server), _peak(Path("/proc", worker))

    def stop(self) -> None:
        self.__exit__()


@contextmanager
def site_opened(postgresql: str | None) -> Iterator[Site]:
    with ExitStack() as stack:
        folder, url = Path(stack.enter_context(TemporaryDirectory())), ""
        if postgresql:
            name = f"termsmith_bench_{secrets.token_hex(4)}"
            _postgresql_ask(postgresql, f"CREATE DATABASE {name}")
            stack.callback(_postgresql_ask, postgresql, f"DROP DATABASE {name} WITH (FORCE)")
            url = re.sub(r"(//[^/]*)[^?]*", rf"\1/{name}", postgresql, count=1)
        yield stack.enter_context(Site(folder, url))


def _postgresql_ask(url: str, statement: str) -> list[tuple[Any, ...]]:
    with closing(psycopg2.connect(url)) as connection:
        connection.autocommit = True
        with connection.cursor() as cursor:
            cursor.execute(statement)
            return cursor.fetchall() if cursor.description else []


def _peak(process: Path) -> float:
    return int((process / "status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
