"""The queue of a single machine: a pool of threads in the web app's process."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from harmonizer.errors import NotFound
from harmonizer.job.job import Job
from harmonizer.job.lease import hand_back
from harmonizer.job.runner import JobProcess, run_if_free
from harmonizer.job.store import JobStore
from harmonizer.job.transient_errors import transient_cause

logger = logging.getLogger(__name__)

CROWDED_SECONDS = 10
"""For how long after two jobs have met more are expected."""


class Pool:
    def __init__(self, store: JobStore) -> None:
        self.store = store
        self._threads = ThreadPoolExecutor(store.settings.workers, thread_name_prefix="job")
        self._futures: dict[Future[None], str] = {}
        self._lock = threading.RLock()
        self._processes: defaultdict[int, JobProcess] = defaultdict(JobProcess)
        """By thread."""
        self._crowded_until = 0.0

    def put(self, job_id: str) -> Future[None]:
        with self._lock:
            future = self._threads.submit(self._run, job_id)
            self._futures[future] = job_id
            future.add_done_callback(self._forget)
            return future

    def put_missing(self, job_ids: Iterable[str]) -> list[Future[None]]:
        with self._lock:
            present = set(self._futures.values())
            return [self.put(job_id) for job_id in job_ids if job_id not in present]

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            running = {future: job_id for future, job_id in self._futures.items() if not future.done()}
        for future in wait(running, self.store.settings.shutdown_seconds).not_done:
            hand_back(self.store.database, running[future])
        self._threads.shutdown()
        for process in self._processes.values():
            process.close()

    def _run(self, job_id: str) -> None:
        """A lone job runs here, where its tables are in memory. Several would starve the pages."""
        with self._lock:
            if set(self._futures.values()) != {job_id}:
                self._crowded_until = time.monotonic() + CROWDED_SECONDS
            is_crowded = time.monotonic() < self._crowded_until
            process = self._processes[threading.get_ident()] if is_crowded else None
        run_queued(self.store.open, job_id, process)

    def _forget(self, future: Future[None]) -> None:
        with self._lock:
            del self._futures[future]


def run_queued(open_job: Callable[[str], Job], job_id: str, process: JobProcess | None = None) -> None:
    """Run a queued job, and log any error. The job then stays unfinished, so a sweep queues it again."""
    try:
        run_if_free(open_job(job_id), process=process)
    except NotFound:
        logger.info("The job was deleted", extra={"job_id": job_id})
    except Exception as error:
        log_error("The job waits for the next sweep", error, job_id)


def log_error(message: str, error: Exception, job_id: str | None = None) -> None:
    cause = transient_cause(error)
    logger.error(
        "%s: %s", message, cause or error, exc_info=None if cause else error, extra={"job_id": job_id}
    )
