"""Termsmith as users run it: real processes, on a data folder of their own."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

COMMAND = [sys.executable, "-m", "termsmith"]
ROOT = Path(__file__).parent.parent
NOT_INHERITED = (
    "DJANGO_SETTINGS_MODULE",
    "TERMSMITH_BROKER_URL",
    "TERMSMITH_DATABASE_URL",
    "TERMSMITH_PUBLIC_URL",
)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=120, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It did not happen in time"
        time.sleep(pause)
    return result


class Installation:
    command = COMMAND

    def __init__(self, folder, **settings):
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {k: v for k, v in os.environ.items() if k not in NOT_INHERITED}
        own = {f"TERMSMITH_{name}": value for name, value in settings.items()}
        places = {"PYTHONPATH": str(ROOT), "TERMSMITH_DATA": str(folder / "data")}
        self.environment = inherited | places | own
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.processes:
            process.terminate()
            process.wait()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def run(self, *arguments, **options):
        command = [*self.command, *map(str, arguments)]
        options = {"encoding": "utf-8", "stdin": subprocess.DEVNULL} | options
        return subprocess.run(
            command, env=self.environment, cwd=ROOT, capture_output=True, **options
        )

    def manage(self, code):
        """Run Python with the installation's models in scope, and return what it prints."""
        command = [sys.executable, "manage.py", "shell", "--verbosity=0", "--command", code]
        return subprocess.check_output(command, env=self.environment, cwd=ROOT, text=True).strip()

    def start(self, *arguments):
        with (self.folder / "log").open("a") as log:
            command = [*self.command, *map(str, arguments)]
            process = subprocess.Popen(
                command, env=self.environment, cwd=ROOT, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    def serve(self):
        """Returns the last word that it printed: on a first start, the admin's link."""
        server = self.start("serve", "--port", self.port, "--no-browser")
        wait_for(lambda: server.poll() is not None or self.is_healthy())
        assert server.poll() is None, self.log
        return self.log.split()[-1]

    def is_healthy(self):
        with suppress(OSError), urlopen(f"{self.url}/healthz", timeout=5):
            return True
