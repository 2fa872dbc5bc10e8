"""The `termsmith` command, with kinds of job that misbehave, and with messages sent twice on cue.

Each batch leaves a line in the file that TRACE names.
"""

import os
import signal
import time
from pathlib import Path

from kombu import Producer

from termsmith import cli, settings

TRACE = Path(os.environ["TRACE"])


def note(line):
    with TRACE.open("a") as trace:
        trace.write(f"{line}\n")


def quick(run):
    note(f"quick {run.job.subject}")
    return True


def slow(run):
    """As many batches as its subject says, each a tenth of a second."""
    number = run.job.checkpoint["number"] = run.job.checkpoint.get("number", 0) + 1
    note(f"slow {number}")
    time.sleep(0.1)
    return number == int(run.job.subject)


def endless(run):
    note(f"endless {os.getpid()}")
    while True:
        run.progress("Waiting", 1, 2)
        time.sleep(0.05)


def fatal(run):
    note("fatal")
    os.kill(os.getpid(), signal.SIGKILL)


def broken(run):
    note("broken")
    raise RuntimeError("Broken\0")


def publish_twice(*arguments, publish=Producer.publish, **options):
    if TRACE.with_name("twice").exists() and "task" in (options.get("headers") or {}):
        publish(*arguments, **options)
        note("twice")
    return publish(*arguments, **options)


if __name__ == "__main__":
    Producer.publish = publish_twice
    for kind in quick, fatal, broken, endless, slow:
        settings.JOB_KINDS[kind.__name__] = (kind.__name__, f"__main__.{kind.__name__}", "general")
    cli.main(prog_name="termsmith")
