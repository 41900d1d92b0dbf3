"""Jobs as their rows in the database describe them. No job is opened for this."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import ColumnElement, and_, func, or_, select

from harmonizer.database import Database, JobRow, Status
from harmonizer.errors import TooMany
from harmonizer.limits import Limits
from harmonizer.report.review import Summary
from harmonizer.targets import is_built_in_series
from harmonizer.wording import counted

Filter = Literal["ready", "open", "active", "pending", "running", "completed", "failed", "cancelled"]
"""`ready` and `open` divide the completed jobs; `active` is pending or running."""
ACTIVE: tuple[Status, ...] = ("pending", "running")


class JobInfo(BaseModel):
    id: str
    source_filename: str
    status: Status
    stage: str
    error: str | None
    target: str
    interface: str | None
    context: str
    summary: Summary | None
    current_iteration: int
    max_iterations: int
    created_at: datetime

    @classmethod
    def of(cls, row: JobRow) -> "JobInfo":
        return cls.model_validate(row, from_attributes=True)

    @property
    def has_readings(self) -> bool:
        return bool(self.summary and (self.summary.has_readings or is_built_in_series(self.target)))

    @property
    def is_active(self) -> bool:
        return self.status in ACTIVE


class JobList(BaseModel):
    total: int
    jobs: list[JobInfo]


def check_queue(database: Database, owner_id: str | None, more: int, limits: Limits) -> None:
    own = select(func.count()).where(JobRow.owner_id == owner_id, JobRow.status.in_(ACTIVE))
    with database() as session:
        if (session.scalar(own) or 0) + more > limits.max_queued_jobs:
            raise TooMany(
                f"One user may have {counted(limits.max_queued_jobs, 'job')} waiting or running. "
                "Wait for some, cancel some, or raise HARMONIZER_MAX_QUEUED_JOBS."
            )


def find_jobs(
    database: Database,
    visible: ColumnElement[bool],
    query: str,
    status: Filter | None,
    offset: int,
    limit: int,
) -> JobList:
    """Find jobs, newest first. Each word of the query must be in the name, id, interface or study context."""
    searched = (JobRow.source_filename, JobRow.id, JobRow.interface, JobRow.context)
    conditions = [
        or_(*(column.icontains(word, autoescape=True) for column in searched))
        for word in query.replace("\0", " ").split()[:20]
    ]
    conditions.append(visible)
    if status:
        conditions.append(_having(status))
    newest = select(JobRow).where(*conditions).order_by(JobRow.created_at.desc()).offset(offset).limit(limit)
    with database() as session:
        total = session.scalar(select(func.count()).select_from(JobRow).where(*conditions))
        return JobList(total=total or 0, jobs=list(map(JobInfo.of, session.scalars(newest))))


def _having(status: Filter) -> ColumnElement[bool]:
    if status in ("ready", "open"):
        is_ready = JobRow.summary["ready"].as_boolean()
        return and_(JobRow.status == "completed", is_ready == (status == "ready"))
    return JobRow.status.in_(ACTIVE if status == "active" else (status,))
