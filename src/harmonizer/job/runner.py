"""Running a job. The command line and every kind of worker call the same function."""

import json
import logging
import os
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from subprocess import PIPE
from typing import NamedTuple

from harmonizer.agent.launcher import launched
from harmonizer.database import UNFINISHED, Database, Status, url_of
from harmonizer.database.fence import Superseded, current_fence, fenced
from harmonizer.errors import HarmonizerError
from harmonizer.job.agent import agent_fault, run_agent
from harmonizer.job.job import Job, Progress
from harmonizer.job.lease import claim, has_run
from harmonizer.job.packages import fetch_packages
from harmonizer.job.transient_errors import transient_as_unavailable, transient_cause
from harmonizer.settings import Settings

logger = logging.getLogger(__name__)

LAST_STAGE = "Writing files"
MAX_ATTEMPTS = 10
"""How many interrupted attempts in a row make a job fail."""
CRASH_COST = 3
"""The attempts that a crash of the job's own process counts for, since no other job can be the cause."""
TOO_MANY_CRASHES = (
    "The process that ran the job died again and again. The usual cause is too little memory: "
    "split the files or give the worker more, and then retry the job."
)
_repeated_crash_lock = threading.Lock()


class Cancelled(Exception):
    """The job's status was changed while it ran."""


class Outcome(NamedTuple):
    status: Status
    error: str | None = None
    cost: int = 0
    """The attempts that the run used up: 0 if it ended normally."""


def run_job(job: Job, progress: Progress = lambda _stage: None) -> None:
    """Run a pending or interrupted job, or wait for whoever is running it. Its row says how that went.

    Safe to call again: what the ledger already holds is not repeated.
    """
    with transient_as_unavailable():
        while not run_if_free(job, progress) and job.row().status in UNFINISHED:
            time.sleep(0.2)


def run_if_free(
    job: Job, progress: Progress = lambda _stage: None, process: "JobProcess | None" = None
) -> bool:
    """Run a job. Returns False if it has ended, or another run holds it."""
    if job.row().attempts < 2:
        return _claim_and_run(job, progress, process)
    # Run twice-interrupted jobs one at a time, so that one which crashes the machine fails alone.
    if not _repeated_crash_lock.acquire(blocking=False):
        return False
    try:
        return _claim_and_run(job, progress)
    finally:
        _repeated_crash_lock.release()


def is_running(job: Job) -> bool:
    """Whether a run holds the job, including a cancelled run that has not stopped yet."""
    return has_run(job.database, job.id)


def run_stages(job: Job, progress: Progress = lambda _stage: None) -> Outcome:
    def enter(stage: str) -> None:
        if not job.update(only_if=("running",), stage=stage):
            raise Cancelled
        logger.info("%s", stage)
        progress(stage)

    try:
        # After an interruption there, the agent is not asked again what it has already left open.
        if job.row().stage != LAST_STAGE:
            fetch_packages(job, enter)
            enter("Matching columns and converting values")
            job.review()
            # The pre-pass counts as the first iteration.
            job.update(current_iteration=max(job.row().current_iteration, 1))
            run_agent(job, enter)
        enter(LAST_STAGE)
        job.write_files()
        if fault := agent_fault(job):
            return Outcome("failed", fault)
    except (Cancelled, Superseded):
        return Outcome("cancelled")
    except Exception as error:
        if cause := transient_cause(error):
            return Outcome("pending", f"{cause} The job is kept, and the web app or a worker will finish it.")
        if isinstance(error, HarmonizerError | OSError):
            return Outcome("failed", str(error))
        logger.exception("An internal error in job %s", job.id)
        return Outcome("failed", f"An internal error: {error!r}. Please report it.")
    return Outcome("completed")


def _claim_and_run(job: Job, progress: Progress, process: "JobProcess | None" = None) -> bool:
    lease = claim(job.database, job.id, job.settings.lease_seconds)
    if lease is None:
        return False
    with fenced(lease.fence):
        logger.info("Attempt %d started", lease.attempt)
        outcome = Outcome("pending", cost=1)
        try:
            if lease.attempt > MAX_ATTEMPTS:
                outcome = Outcome("failed", TOO_MANY_CRASHES)
            elif lease.attempt > 1:
                outcome = _run_in_subprocess(job)
            else:
                outcome = process.run() if process else run_stages(job, progress)
        except KeyboardInterrupt:
            outcome = Outcome("cancelled")
            raise
        finally:
            # Postgres stores no NUL, and neither database a lone surrogate.
            error = outcome.error and outcome.error.replace("\0", "").encode(errors="replace").decode()
            lease.release(outcome.status, error, outcome.cost)
        logger.info("Attempt %d ended: %s", lease.attempt, outcome.error or outcome.status)
    return True


def _run_in_subprocess(job: Job) -> Outcome:
    """Run a job in a new process, because it may have crashed the last run."""
    with closing(JobProcess(job.settings, job.database)) as process:
        return process.run()


class JobProcess:
    """A child that runs the stages of one job after another. It dies with the thread that started it."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self._settings = settings.model_dump(mode="json") | {"database_url": url_of(database)}
        self._child: subprocess.Popen[str] | None = None

    def start(self) -> "subprocess.Popen[str]":
        """Start the child, unless it is running."""
        if self._child is None or self._child.poll() is not None:
            self.close()
            command = launched(
                [sys.executable, "-P", "-m", "harmonizer.job.subprocess_main"], keep=os.environ
            )
            self._child = subprocess.Popen(
                command, stdin=PIPE, stdout=PIPE, text=True, start_new_session=True
            )
            with suppress(BrokenPipeError):
                print(json.dumps(self._settings), file=self._child.stdin, flush=True)
        return self._child

    def run(self) -> Outcome:
        """Run the job whose fence this thread holds."""
        child = self.start()
        assert child.stdout
        with suppress(ValueError, BrokenPipeError):
            print(json.dumps(current_fence()), file=child.stdin, flush=True)
            return Outcome(*json.loads(child.stdout.readline()))
        self.close()
        return Outcome("pending", f"The job's process ended with status {child.returncode}.", CRASH_COST)

    def close(self) -> None:
        if child := self._child:
            self._child = None
            with suppress(BrokenPipeError), child:
                child.kill()
