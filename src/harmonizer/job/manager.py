"""Run jobs in the background, on the queue that the settings name."""

from __future__ import annotations

import threading
from concurrent.futures import Future
from itertools import count
from typing import TYPE_CHECKING

from harmonizer.database import UNFINISHED, Status
from harmonizer.errors import Conflict
from harmonizer.job.folders import remove_abandoned
from harmonizer.job.job import Job
from harmonizer.job.lease import unclaimed_jobs
from harmonizer.job.pool import Pool, log_error
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import is_running
from harmonizer.job.store import JobStore

if TYPE_CHECKING:
    from harmonizer.job.queue import SharedQueue

ENDED: tuple[Status, ...] = ("completed", "failed", "cancelled")
SWEEP_SECONDS = 2
SWEEPS_PER_TIDYING = 1800


class JobManager:
    def __init__(self, store: JobStore) -> None:
        self.store = store
        self._queue = _queue_for(store)
        self._stopping = threading.Event()
        self._sweeper = threading.Thread(target=self._keep_sweeping, name="sweep", daemon=True)

    def start(self, request: JobRequest) -> Job:
        """Create and queue a job for each package, and return the first."""
        jobs = self.store.create_each(request)
        for job in jobs:
            self.submit(job.id)
        return jobs[0]

    def submit(self, job_id: str) -> Future[None]:
        """Queue a job. The future is done when the job has run here, or the workers have been told."""
        return self._queue.put(job_id)

    def cancel(self, job_id: str) -> None:
        if not self.store.open(job_id).update(only_if=UNFINISHED, status="cancelled", stage=""):
            raise Conflict("The job has already ended.")

    def retry(self, job_id: str, use_agent: bool | None = None) -> Future[None]:
        """Run an ended job again, on whatever is still open."""
        job = self.store.open(job_id)
        options = job.row().options
        if use_agent is not None:
            options = options.replace(use_agent=use_agent)
        afresh = {"status": "pending", "stage": "", "error": None, "attempts": 0, "lease_until": None}
        if is_running(job) or not job.update(only_if=ENDED, options=options, **afresh):
            raise Conflict("The job has not ended yet. Wait for it, or cancel it.")
        return self.submit(job_id)

    def recover(self) -> list[Future[None]]:
        """Queue the unfinished jobs that nobody is running, and keep looking for more."""
        remove_abandoned(self.store.settings.jobs_root, self.store.database)
        futures = self._sweep()
        if not self._sweeper.ident:
            self._sweeper.start()
        return futures

    def shutdown(self) -> None:
        """Give running jobs `shutdown_seconds` to finish. The rest stay pending for the next start."""
        self._stopping.set()
        if self._sweeper.ident:
            self._sweeper.join()
        self._queue.close()

    def _sweep(self) -> list[Future[None]]:
        return self._queue.put_missing(unclaimed_jobs(self.store.database))

    def _keep_sweeping(self) -> None:
        for number in count(1):
            if self._stopping.wait(SWEEP_SECONDS):
                return
            try:
                self._sweep()
                if number % SWEEPS_PER_TIDYING == 0:
                    remove_abandoned(self.store.settings.jobs_root, self.store.database)
            except Exception as error:
                log_error("Cannot look for stalled jobs", error)


def _queue_for(store: JobStore) -> Pool | SharedQueue:
    if store.settings.queue == "threads":
        return Pool(store)
    from harmonizer.job.queue import SharedQueue

    return SharedQueue(store)
