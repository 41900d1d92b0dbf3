"""The queue of several machines: procrastinate, in Postgres.

It only tells workers where to look. The jobs table says what is unfinished and a lease says who runs it, so
a message that is lost is sent again by the next sweep, and one that comes twice does no harm.
"""

import re
from concurrent.futures import Future
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from procrastinate import App, SyncPsycopgConnector
from procrastinate.exceptions import AlreadyEnqueued, ConnectorException
from procrastinate.schema import SchemaManager
from sqlalchemy import text
from sqlalchemy.exc import SQLAlchemyError

from harmonizer.database import Database
from harmonizer.database.connection import MIGRATION_LOCK
from harmonizer.errors import HarmonizerError
from harmonizer.job.lease import drop_reservation
from harmonizer.job.pool import log_error
from harmonizer.job.store import JobStore

TASK = "run_job"
SCHEMA = "queue_" + re.sub(r"\W", "_", version("procrastinate"))
"""Each version of procrastinate gets fresh tables, since they hold nothing that would need a migration."""


class SharedQueue:
    def __init__(self, store: JobStore) -> None:
        self.database = store.database
        if self.database.kw["bind"].dialect.name != "postgresql":
            raise HarmonizerError("HARMONIZER_QUEUE=procrastinate needs a Postgres HARMONIZER_DATABASE_URL.")
        _create_tables(self.database)
        self._app = App(connector=SyncPsycopgConnector(**pool_options(self.database))).open()

    def put(self, job_id: str) -> Future[None]:
        """Tell the workers about a job. The future is done at once; the job's row shows its progress."""
        try:
            drop_reservation(self.database, job_id)
            with suppress(AlreadyEnqueued):
                self._app.configure_task(TASK, queueing_lock=job_id).defer(job_id=job_id)
        except (ConnectorException, SQLAlchemyError) as error:
            log_error("The job waits for the next sweep", error, job_id)
        future: Future[None] = Future()
        future.set_result(None)
        return future

    def put_missing(self, job_ids: list[str]) -> list[Future[None]]:
        messages = self._app.job_manager.list_jobs(status="todo") if job_ids else ()
        present = {message.queueing_lock for message in messages}
        return [self.put(job_id) for job_id in job_ids if job_id not in present]

    def close(self) -> None:
        self._app.close()


def pool_options(database: Database) -> dict[str, Any]:
    engine = database.kw["bind"]
    arguments = engine.dialect.create_connect_args(engine.url)[1]
    arguments.pop("context", None)
    arguments["options"] = f"{arguments.get('options', '')} -c search_path={SCHEMA}"
    return {"kwargs": arguments | {"connect_timeout": 10}, "min_size": 1, "max_size": 4, "timeout": 5}


def _create_tables(database: Database) -> None:
    with database.begin() as session:
        session.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": MIGRATION_LOCK})
        if not session.scalar(text("SELECT 1 FROM pg_namespace WHERE nspname = :name"), {"name": SCHEMA}):
            script = f"CREATE SCHEMA {SCHEMA}; SET LOCAL search_path = {SCHEMA}; {SchemaManager.get_schema()}"
            session.connection().exec_driver_sql(script, execution_options={"no_parameters": True})
