"""Leases: the right to run a job.

A lease lasts while it is renewed, and its token fences the run's writes.
"""

import logging
import os
import socket
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Double, Update, case, literal_column, select, update
from sqlalchemy.exc import SQLAlchemyError

from harmonizer.database import UNFINISHED, Database, JobRow, now
from harmonizer.database.fence import Fence

logger = logging.getLogger(__name__)

RESERVED_SECONDS = 5
"""How long a new job is reserved for its creator, and how long a job waits after a transient error."""
_CLOCKS = {
    "sqlite": "((julianday('now') - 2440587.5) * 86400)",
    "postgresql": "extract(epoch FROM clock_timestamp())::float",
}


class Lease:
    """A claim on a job, renewed by a thread until it is released or lost."""

    def __init__(self, database: Database, fence: Fence, attempt: int, seconds: float) -> None:
        self.database, self.fence, self.attempt, self.seconds = database, fence, attempt, seconds
        self._ending: Update | None = None
        self._released = threading.Event()
        threading.Thread(target=self._keep, name=f"lease-{fence.job_id}", daemon=True).start()

    def release(self, status: str, error: str | None = None, cost: int = 0) -> None:
        """End the run. If the database is down this raises, and the thread retries until it is back."""
        values = _ended(status) | {"error": error, "attempts": cost and self.attempt - 1 + cost}
        if status == "pending" and not cost:
            values["lease_until"] = _clock(self.database) + RESERVED_SECONDS
        ending = self.fence.update().values(**values)
        try:
            _execute(self.database, ending)
        except BaseException:
            self._ending = ending
            raise
        self._released.set()

    def _keep(self) -> None:
        renewal = self.fence.update().values(lease_until=_clock(self.database) + self.seconds)
        while not self._released.wait(min(self.seconds / 4, 2)):
            ending = self._ending
            try:
                if not _execute(self.database, renewal if ending is None else ending) or ending is not None:
                    return
            except SQLAlchemyError as error:
                cause = str(error).splitlines()[0]
                logger.warning("Cannot write the lease: %s", cause, extra={"job_id": self.fence.job_id})


def claim(database: Database, job_id: str, seconds: float) -> Lease | None:
    """Take a job's lease. Returns None if the job has ended or another run holds it."""
    for row, is_held in _leases(database, JobRow.id == job_id):
        unchanged = Fence(job_id, row.lease_token).update().where(JobRow.status.in_(UNFINISHED))
        fence, attempt = Fence(job_id, row.lease_token + 1), row.attempts + 1
        taken = unchanged.values(
            status="running",
            error=None,
            updated_at=now(),
            attempts=attempt,
            lease_token=fence.token,
            lease_holder=this_process(),
            lease_until=_clock(database) + seconds,
        )
        if row.status in UNFINISHED and not is_held and _execute(database, taken):
            return Lease(database, fence, attempt, seconds)
    return None


def reservation(database: Database) -> dict[str, Any]:
    """The columns of a new job that keep a sweep from taking it before its maker can."""
    return {"lease_holder": this_process(), "lease_until": _clock(database) + RESERVED_SECONDS}


def drop_reservation(database: Database, job_id: str) -> None:
    reserved = update(JobRow).where(JobRow.id == job_id, JobRow.attempts == 0)
    _execute(database, reserved.values(lease_holder=None, lease_until=None))


def hand_back(database: Database, job_id: str) -> None:
    """End this process's run of a job, so that another can take it up at once."""
    ours = update(JobRow).where(JobRow.id == job_id, JobRow.lease_holder == this_process())
    _execute(database, ours.values(**_ended("pending"), attempts=0))


def has_run(database: Database, job_id: str) -> bool:
    """Whether a run holds the job now."""
    return any(is_held and row.attempts for row, is_held in _leases(database, JobRow.id == job_id))


def unclaimed_jobs(database: Database) -> list[str]:
    """The unfinished jobs that nobody holds, oldest first."""
    return [row.id for row, is_held in _leases(database, JobRow.status.in_(UNFINISHED)) if not is_held]


def this_process() -> str:
    return f"{_machine()} {os.getpid()}"


def has_died(process: str) -> bool:
    """Whether a process on this machine has died, which saves waiting for its lease to expire."""
    machine, _, pid = process.rpartition(" ")
    if os.name != "posix" or machine != _machine():
        return False
    try:
        os.kill(int(pid), 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


@cache
def _machine() -> str:
    """Identify this machine and PID namespace. A host name is not enough: containers can share one."""
    with suppress(OSError):
        boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        return f"{socket.gethostname()} {boot} {Path('/proc/self/ns/pid').readlink()}"
    return socket.gethostname()


def _leases(database: Database, which: ColumnElement[bool]) -> list[tuple[Any, bool]]:
    is_live = (JobRow.lease_until > _clock(database)).label("is_live")
    columns = JobRow.id, JobRow.status, JobRow.attempts, JobRow.lease_token, JobRow.lease_holder, is_live
    with database() as session:
        rows = session.execute(select(*columns).where(which).order_by(JobRow.created_at)).all()
    return [(row, _is_held(row)) for row in rows]


def _is_held(row: Any) -> bool:
    is_our_reservation = row.lease_holder == this_process() and not row.attempts
    return bool(row.is_live) and not is_our_reservation and not has_died(row.lease_holder or "")


def _ended(status: str) -> dict[str, Any]:
    return {
        # A job that was cancelled meanwhile stays so.
        "status": case((JobRow.status == "running", status), else_=JobRow.status),
        "stage": JobRow.stage if status == "pending" else "",
        "updated_at": now(),
        "lease_token": JobRow.lease_token + 1,
        "lease_holder": None,
        "lease_until": None,
    }


def _clock(database: Database) -> ColumnElement[float]:
    return literal_column(_CLOCKS[database.kw["bind"].dialect.name], Double)


def _execute(database: Database, statement: Update) -> bool:
    with database.begin() as session:
        return session.connection().execute(statement).rowcount == 1
