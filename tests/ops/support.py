import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from harmonizer.ledger.answers import by_curator
from harmonizer.recipe.steps import Set

PATIENCE = 180


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)


def wait_until_ended(job):
    wait_for(lambda: job.row().status not in ("pending", "running"))
    return job.row().status


def elsewhere(function, *arguments):
    """In another thread, and so outside the run that calls this."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(function, *arguments).result()


def set_ph(job, value):
    job.curation.require(by_curator([Set(slot="ph", value=value)], "Measured later."))


def python(*arguments, env=None, **options):
    """A process that has this test's settings, and nothing else of the environment."""
    kept = {name: value for name, value in os.environ.items() if name.startswith("HARMONIZER_")}
    kept |= {"PATH": os.environ["PATH"], "HOME": os.getcwd()}  # noqa: PTH109
    return subprocess.Popen(
        [sys.executable, *map(str, arguments)], env=kept | (env or {}), text=True, **options
    )
