"""Running a job. The command line and every kind of worker call the same function."""

import logging

from filelock import FileLock, Timeout

from harmonizer.errors import HarmonizerError
from harmonizer.job.agent import run_agent
from harmonizer.job.job import Job, Progress
from harmonizer.job.packages import fetch_packages

logger = logging.getLogger(__name__)


class Cancelled(Exception):
    """The job's status was changed while it ran."""


def run_job(job: Job, progress: Progress = lambda _stage: None) -> None:
    """Take a pending or interrupted job to its end. Its row says how that went.

    Safe to call again: what the ledger already holds is not repeated.
    """
    try:
        with _run_lock(job):
            if job.update(only_if=("pending", "running"), status="running", error=None):
                _run(job, progress)
    except Timeout:
        logger.info("Job %s is already running elsewhere", job.id)


def is_running(job: Job) -> bool:
    """Also true while a cancelled job winds down."""
    try:
        with _run_lock(job):
            return False
    except Timeout:
        return True


def _run_lock(job: Job) -> FileLock:
    """The lock dies with its process, which tells an interrupted job from a running one."""
    return FileLock(job.folder / ".run.lock", timeout=0.2)


def _run(job: Job, progress: Progress) -> None:
    def enter(stage: str) -> None:
        if not job.update(only_if=("running",), stage=stage):
            raise Cancelled
        progress(stage)

    try:
        fetch_packages(job, enter)
        enter("Matching columns and converting values")
        job.review()
        # The pre-pass counts as the first iteration.
        job.update(current_iteration=max(job.row().current_iteration, 1))
        run_agent(job, enter)
        enter("Writing files")
        job.write_files()
        job.update(only_if=("running",), status="completed", stage="")
    except Cancelled:
        job.update(stage="")
    except KeyboardInterrupt:
        job.update(status="cancelled", stage="")
        raise
    except (HarmonizerError, OSError) as error:
        job.update(status="failed", stage="", error=str(error))
    except Exception as error:
        logger.exception("Job %s failed", job.id)
        job.update(status="failed", stage="", error=f"An internal error: {error!r}. Please report it.")
