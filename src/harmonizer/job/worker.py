"""A worker of the shared queue. Any number may run, on hosts that share the database and the jobs folder."""

import asyncio
import logging
import signal
from contextlib import suppress
from functools import partial
from pathlib import Path

from procrastinate import App, PsycopgConnector
from procrastinate.exceptions import ConnectorException
from procrastinate.jobs import Status
from psycopg import OperationalError

from harmonizer.errors import HarmonizerError
from harmonizer.job.job import Job
from harmonizer.job.lease import hand_back
from harmonizer.job.manager import JobManager
from harmonizer.job.pool import run_queued
from harmonizer.job.queue import TASK, pool_options
from harmonizer.job.store import JobStore
from harmonizer.settings import Settings

logger = logging.getLogger(__name__)

POLL_SECONDS = 2


class Worker:
    def __init__(self, settings: Settings, heartbeat: Path | None = None) -> None:
        if settings.queue != "procrastinate":
            raise HarmonizerError(
                "A worker needs HARMONIZER_QUEUE=procrastinate and a Postgres HARMONIZER_DATABASE_URL. "
                "Without them, `harmonizer web` runs the jobs itself."
            )
        self.settings, self.store, self.heartbeat = settings, JobStore(settings), heartbeat
        self._running: list[str] = []

    def run(self) -> None:
        """Work until SIGTERM or SIGINT. Running jobs then get `shutdown_seconds`, or go to another worker."""
        manager = JobManager(self.store)
        try:
            manager.recover()
            asyncio.run(self._serve())
        finally:
            manager.shutdown()
        logger.info("The worker has stopped")

    async def _serve(self) -> None:
        stopping = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        while not stopping.is_set():
            try:
                await self._work(stopping)
            except (ConnectorException, OperationalError):
                logger.error("The queue's database does not answer. Trying again.")
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), 1)

    async def _work(self, stopping: asyncio.Event) -> None:
        """Run one procrastinate worker, until we stop or a database restart ends it."""
        app = App(connector=PsycopgConnector(**pool_options(self.store.database)))
        app.task(name=TASK)(self._run_job)
        async with app.open_async():
            for message in await app.job_manager.get_stalled_jobs():
                # Drop a dead worker's message. The sweep queues its job again.
                await app.job_manager.finish_job(message, Status.FAILED, delete_job=True)
            logger.info("The worker is ready for %d jobs at a time", self.settings.workers)
            work = asyncio.create_task(
                app.run_worker_async(
                    concurrency=self.settings.workers,
                    fetch_job_polling_interval=POLL_SECONDS,
                    delete_jobs="always",
                    install_signal_handlers=False,
                )
            )
            stop = asyncio.create_task(stopping.wait())
            while not work.done() and not stop.done():
                if self.heartbeat:
                    with suppress(OSError):
                        self.heartbeat.touch()
                await asyncio.wait([work, stop], timeout=POLL_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            stop.cancel()
            await self._wind_down(work)

    async def _wind_down(self, work: asyncio.Task[None]) -> None:
        work.cancel()
        await asyncio.wait([work], timeout=self.settings.shutdown_seconds)
        for job_id in list(self._running):
            hand_back(self.store.database, job_id)
        with suppress(asyncio.CancelledError):
            await work

    def _run_job(self, job_id: str) -> None:
        self._running.append(job_id)
        try:
            # Not through the store, which would keep the job's tables in memory.
            run_queued(partial(Job, settings=self.settings, database=self.store.database), job_id)
        finally:
            self._running.remove(job_id)
