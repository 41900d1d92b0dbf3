"""Jobs as their rows in the database describe them. No job is opened for this."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import ColumnElement, and_, func, select

from harmonizer.database import Database, JobRow, Status
from harmonizer.database.accounts import UserRow
from harmonizer.errors import TooMany
from harmonizer.ledger.handover import Handover, Stage, handovers
from harmonizer.limits import Limits
from harmonizer.report.review import Summary
from harmonizer.targets import is_built_in_series
from harmonizer.wording import counted, has_words

Filter = Literal["ready", "open", "active", "pending", "running", "completed", "failed", "cancelled"]
"""`ready` and `open` divide the completed jobs; `active` is pending or running."""
ACTIVE: tuple[Status, ...] = ("pending", "running")
OWNER = func.coalesce(
    select(UserRow.name).where(UserRow.id == JobRow.owner_id).scalar_subquery(), JobRow.started_by
)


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
    name: str = ""
    owner: str = ""
    review: Stage = "none"
    open_comments: int = 0

    @classmethod
    def of(cls, row: JobRow, handover: Handover | None = None, owner: str | None = None) -> "JobInfo":
        info = cls.model_validate(row, from_attributes=True)
        info.owner = owner or row.started_by
        if handover:
            info.review, info.open_comments = handover.stage, len(handover.open_comments)
        return info

    @property
    def title(self) -> str:
        return self.name or self.source_filename

    @property
    def has_readings(self) -> bool:
        return bool(self.summary and (self.summary.has_readings or is_built_in_series(self.target)))

    @property
    def is_active(self) -> bool:
        return self.status in ACTIVE


class JobList(BaseModel):
    total: int
    jobs: list[JobInfo]
    owners: list[str] = []
    """Of all the jobs that the person can see."""
    to_review: int = 0
    """How many of all those wait for a review."""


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
    owner: str = "",
    review: Stage | None = None,
) -> JobList:
    """Find jobs, newest first. Each word of the query must be in the names, id, interface or context."""
    conditions = [visible, *([_having(status)] if status else ()), *([owner == OWNER] if owner else ())]
    # Neither database can be relied on to ignore case and accents, so the texts are searched here.
    searched = (
        (JobRow.name, JobRow.source_filename, JobRow.interface, JobRow.context) if query.strip() else ()
    )
    newest = select(JobRow.id, *searched).where(*conditions).order_by(JobRow.created_at.desc())
    with database() as session:
        reviews = handovers(session, select(JobRow.id).where(visible))
        to_review = sum(each.stage == "requested" for each in reviews.values())
        ids = [
            texts[0]
            for texts in session.execute(newest)
            if (not searched or has_words(" ".join(filter(None, texts)), query))
            and (not review or reviews[texts[0]].stage == review)
        ]
        page = select(JobRow, OWNER).where(JobRow.id.in_(ids[offset : offset + limit]))
        rows = session.execute(page.order_by(JobRow.created_at.desc()))
        jobs = [JobInfo.of(row, reviews[row.id], name) for row, name in rows]
        owners = session.scalars(select(OWNER).select_from(JobRow).where(visible).distinct())
        return JobList(total=len(ids), jobs=jobs, owners=sorted(filter(None, owners)), to_review=to_review)


def _having(status: Filter) -> ColumnElement[bool]:
    if status in ("ready", "open"):
        is_ready = JobRow.summary["ready"].as_boolean()
        return and_(JobRow.status == "completed", is_ready == (status == "ready"))
    return JobRow.status.in_(ACTIVE if status == "active" else (status,))
