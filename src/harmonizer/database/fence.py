"""Fencing tokens, which stop a run that has lost its lease from writing to the database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from sqlalchemy import Update, update
from sqlalchemy.orm import Session

from harmonizer.database.models import JobRow
from harmonizer.errors import Conflict

VARIABLE = "HARMONIZER_LEASE"
"""The environment variable that passes a fence to a child process."""


class Superseded(Conflict):
    def __init__(self) -> None:
        super().__init__("This run of the job is over, and may change nothing more.")


class Fence(NamedTuple):
    job_id: str
    token: int

    def update(self) -> Update:
        """An UPDATE of the job's row that matches only while the token is current."""
        ours = update(JobRow).where(JobRow.id == self.job_id, JobRow.lease_token == self.token)
        return ours.values(updated_at=JobRow.updated_at)


_current: ContextVar[Fence | None] = ContextVar("fence", default=None)


def current_fence() -> Fence | None:
    """The fence of this thread's or process's run. A curator's request has none."""
    job_id, _, token = os.environ.get(VARIABLE, "").rpartition(":")
    return _current.get() or (Fence(job_id, int(token)) if job_id and token.isdecimal() else None)


def fence_of(job_id: str) -> Fence | None:
    fence = current_fence()
    return fence if fence and fence.job_id == job_id else None


def fence_variables() -> dict[str, str]:
    fence = current_fence()
    return {VARIABLE: f"{fence.job_id}:{fence.token}"} if fence else {}


@contextmanager
def fenced(fence: Fence) -> Iterator[None]:
    before = _current.set(fence)
    try:
        yield
    finally:
        _current.reset(before)


def check_fence(session: Session, job_id: str) -> None:
    """Raise `Superseded` if the token is stale. Locks the job's row until the transaction ends."""
    if (fence := fence_of(job_id)) and not session.connection().execute(fence.update()).rowcount:
        raise Superseded
