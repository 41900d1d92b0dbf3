"""The queue of a single machine: the web app runs jobs in child processes, so that pages stay quick."""

import logging
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from queue import LifoQueue

from harmonizer.errors import NotFound
from harmonizer.job.job import Job
from harmonizer.job.lease import hand_back
from harmonizer.job.runner import JobProcess, run_if_free
from harmonizer.job.store import JobStore
from harmonizer.job.transient_errors import transient_cause

logger = logging.getLogger(__name__)


class Pool:
    def __init__(self, store: JobStore) -> None:
        self.store = store
        self._threads = ThreadPoolExecutor(store.settings.workers, thread_name_prefix="job")
        self._futures: dict[Future[None], str] = {}
        self._lock = threading.RLock()
        self._idle: LifoQueue[JobProcess] = LifoQueue()
        """The process used last is used next, so the others start only when jobs overlap."""
        for _ in range(store.settings.workers):
            self._idle.put(process := JobProcess(store.settings, store.database))
        # Start one ahead of the first job, from a thread that lives as long as the pool.
        self._threads.submit(process.start).result()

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
        while not self._idle.empty():
            self._idle.get().close()

    def _run(self, job_id: str) -> None:
        process = self._idle.get()
        try:
            run_queued(self.store.open, job_id, process)
        finally:
            self._idle.put(process)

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
