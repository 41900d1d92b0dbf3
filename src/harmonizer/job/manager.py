"""Jobs in the background, on a pool of threads."""

from concurrent.futures import Future, ThreadPoolExecutor

from sqlalchemy import select

from harmonizer.database import JobRow, Status
from harmonizer.errors import Conflict
from harmonizer.job.job import Job
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import is_running, run_job
from harmonizer.job.store import JobStore

ENDED: tuple[Status, ...] = ("completed", "failed", "cancelled")


class JobManager:
    def __init__(self, store: JobStore) -> None:
        self.store = store
        self._pool = ThreadPoolExecutor(store.settings.workers, thread_name_prefix="job")

    def start(self, request: JobRequest) -> Job:
        job = self.store.create(request)
        self.submit(job.id)
        return job

    def submit(self, job_id: str) -> Future[None]:
        return self._pool.submit(lambda: run_job(self.store.open(job_id)))

    def cancel(self, job_id: str) -> None:
        if not self.store.open(job_id).update(only_if=("pending", "running"), status="cancelled"):
            raise Conflict("The job has already ended.")

    def retry(self, job_id: str, use_agent: bool | None = None) -> Future[None]:
        """Run an ended job again, on whatever is still open."""
        job = self.store.open(job_id)
        options = job.row().options | ({} if use_agent is None else {"use_agent": use_agent})
        if is_running(job) or not job.update(only_if=ENDED, status="pending", error=None, options=options):
            raise Conflict("The job has not ended yet. Wait for it, or cancel it.")
        return self.submit(job_id)

    def recover(self) -> list[Future[None]]:
        """Take up the jobs that an earlier process accepted and did not finish."""
        unfinished = (
            select(JobRow.id).where(JobRow.status.in_(("pending", "running"))).order_by(JobRow.created_at)
        )
        with self.store.database() as session:
            return [self.submit(job_id) for job_id in session.scalars(unfinished)]

    def shutdown(self) -> None:
        """Running jobs finish; queued ones stay pending for the next start."""
        self._pool.shutdown(cancel_futures=True)
