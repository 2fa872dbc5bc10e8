"""The services of docker-compose.yml as plain processes, with its commands and its settings.

Each gets a folder of its own in place of each volume, and a free port on the loopback.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import psycopg2
import yaml

from tests.processes import ROOT, Installation, free_port, wait_for

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def program(name):
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"], *debian])
    found = shutil.which(name, path=path)
    assert found, f"These tests need {name}: install it."
    return found


class Team(Installation):
    def __init__(self, folder):
        super().__init__(folder)
        self.ports = {"postgres": free_port(), "redis": free_port()}
        self.running = {}
        # PostgreSQL refuses to run as root, and another user cannot enter pytest's folders.
        self._owner = {"user": "nobody", "cwd": "/"} if os.geteuid() == 0 else {}
        self._cluster = Path(tempfile.mkdtemp(prefix="termsmith-postgres-"))
        self.environment |= {
            name: self._local(value) for name, value in SERVICES["web"]["environment"].items()
        }
        # Commands run where `docker compose exec web` would run them.
        self.environment.update(TERMSMITH_DATA=str(folder / "web"), TERMSMITH_PUBLIC_URL=self.url)
        self.environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def __enter__(self):
        try:
            self.secrets_make()
            self._cluster_make()
            self.up("postgres", "redis")
            self.sql("CREATE DATABASE termsmith", dbname="postgres")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        super().__exit__()
        for name in sorted(self.running, key=lambda name: name in self.ports):  # the stores last
            self.stop(name, None if name in self.ports else signal.SIGKILL)
        shutil.rmtree(self._cluster)

    def secret(self, name):
        return (self.folder / "secrets" / name).read_text().strip()

    def secrets_make(self):
        (self.folder / "secrets").mkdir(exist_ok=True)
        command = [self._local(word) for word in SERVICES["secrets"]["command"]]
        subprocess.run(command, env=self.environment, check=True)

    def up(self, *names):
        """`worker-2` is a second `worker`. Returns once each passes its health check."""
        for name in names:
            self._start(name)
        for name in names:
            wait_for(lambda name=name: self._passes_health_check(name))

    def stop(self, name, how=None):
        """By default as `docker stop` would. SIGKILL goes to its children too."""
        process = self.running.pop(name)
        if how == signal.SIGKILL:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, how)
        else:
            process.send_signal(signal.SIGINT if name == "postgres" else signal.SIGTERM)
        process.wait(60)

    def sql(self, statement, *values, **options):
        with closing(psycopg2.connect(self.secret("database-url"), **options)) as connection:
            connection.autocommit = True
            with connection.cursor() as cursor:
                cursor.execute(statement, values or None)
                return cursor.fetchall() if cursor.description else []

    def count(self, rows, *values):
        return self.sql(f"SELECT COUNT(*) FROM {rows}", *values)[0][0]

    def _start(self, name):
        first, *rest = (self._local(word, name) for word in _service(name)["command"])
        home = self.folder / name
        home.mkdir(exist_ok=True)
        (home / "alive").unlink(missing_ok=True)
        # A data folder for each, since they share no disk.
        options = {"cwd": home, "env": self.environment | {"TERMSMITH_DATA": str(home)}}
        if first == "termsmith":
            command = [*self.command, *rest]
        elif first == "postgres":
            places = ["-D", self._cluster / "data", "-k", "", "-h", "127.0.0.1"]
            command = [program(first), *rest, *places, "-p", str(self.ports[name])]
            options |= self._owner
        else:
            command = [program(first), *rest, "--bind", "127.0.0.1"]
            command += ["--port", str(self.ports[name])]
        with (self.folder / "log").open("a") as log:
            self.running[name] = subprocess.Popen(
                command, stdout=log, stderr=log, start_new_session=True, **options
            )

    def _passes_health_check(self, name):
        assert self.running[name].poll() is None, self.log
        kind, *words = (self._local(word, name) for word in _service(name)["healthcheck"]["test"])
        command = ["sh", "-c", *words] if kind == "CMD-SHELL" else [program(words[0]), *words[1:]]
        environment = self.environment | {"PGPORT": str(self.ports["postgres"])}
        return not subprocess.run(command, env=environment, capture_output=True).returncode

    def _cluster_make(self):
        password = self._cluster / "password"
        password.write_text(self.secret("postgres"))
        if self._owner:
            for path in self._cluster, password:
                shutil.chown(path, self._owner["user"])
        user = SERVICES["postgres"]["environment"]["POSTGRES_USER"]
        options = ["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        command = [program("initdb"), "-U", user, f"--pwfile={password}", *options]
        subprocess.check_output([*command, self._cluster / "data"], **self._owner)

    def _local(self, word, name="web"):
        """A word of the compose file, with this machine's paths and ports."""
        local = {
            "$$": "$",
            "/secrets": self.folder / "secrets",
            "/data/alive": self.folder / name / "alive",
            "0.0.0.0": "127.0.0.1",
            "8000": self.port,
            "postgres:5432": f"127.0.0.1:{self.ports['postgres']}",
            "redis:6379": f"127.0.0.1:{self.ports['redis']}",
            "redis-cli": f"redis-cli -p {self.ports['redis']}",
        }
        return re.sub("|".join(map(re.escape, local)), lambda found: str(local[found[0]]), word)


def _service(name):
    return SERVICES[name.partition("-")[0]]
