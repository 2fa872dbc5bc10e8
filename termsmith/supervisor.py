"""Keeps one worker process running beside the web server."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

COMMAND = [sys.executable, "-P", "-m", "termsmith", "worker", "--supervised"]
RESTART_PAUSE = 1


@contextmanager
def worker_supervised() -> Iterator[None]:
    """The worker watches its standard input, so it ends with this process even after a kill."""
    stopping = threading.Event()
    # A core is left to the pages: BLAS threads that have to share one slow each other severalfold.
    threads = {"OMP_NUM_THREADS": str(max((os.cpu_count() or 1) - 1, 1))}

    def supervise() -> None:
        while not stopping.is_set():
            # In a session of its own, so that Ctrl+C reaches only the server.
            with subprocess.Popen(
                COMMAND, stdin=subprocess.PIPE, start_new_session=True, env=threads | os.environ
            ) as worker:
                while worker.poll() is None and not stopping.wait(0.2):
                    pass
            stopping.wait(RESTART_PAUSE)

    thread = threading.Thread(target=supervise, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
