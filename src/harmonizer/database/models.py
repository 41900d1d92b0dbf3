"""The tables of the database. A change here needs a migration."""

from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, SerializerFunctionWrapHandler, model_serializer
from sqlalchemy import JSON, DateTime, Dialect, Double, ForeignKey, MetaData, String, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

Status = Literal["pending", "running", "completed", "failed", "cancelled"]
UNFINISHED: tuple[Status, ...] = ("pending", "running")


def now() -> datetime:
    return datetime.now(UTC)


class UtcDateTime(TypeDecorator[datetime]):
    """A time that is read back in UTC. SQLite drops the zone, and Postgres uses the session's."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


class JobOptions(BaseModel):
    """A job's inputs and settings. Unknown keys are kept, so that a later release's survive an update."""

    model_config = ConfigDict(extra="allow", frozen=True)

    checksums: dict[str, str] = {}
    """The SHA-256 of each upload, by name."""
    files: dict[str, str] = {}
    """The path within the job's folder of each file to read, by name."""
    encodings: dict[str, dict[str, Any]] | None = None
    """The encoding that each file was first read with, by name."""
    use_agent: bool = True
    timezone: str | None = None
    identifiers: tuple[str, ...] = ()
    """The job's ESS-DIVE package, if it has one."""
    notices: tuple[str, ...] = ()
    """Warnings about the inputs."""
    waiting_request: dict[str, Any] | None = None
    """The `JobRequest`, kept until its package is downloaded and its decisions can be tried."""
    archives: tuple[str, ...] | None = None
    """The further archives that share the job's decisions."""
    portal: dict[str, Any] | None = None
    """What was sent to the archive's portal, and where. It never holds a token."""
    agent: dict[str, Any] | None = None
    """The report's `agent` section, once the job has reached that stage."""

    def replace(self, **changes: Any) -> "JobOptions":
        return JobOptions.model_validate(self.model_dump() | changes)

    @model_serializer(mode="wrap")
    def _without_nulls(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in serialize(self).items() if value is not None}


class OptionsJson(TypeDecorator[JobOptions]):
    impl = JSON
    cache_ok = True

    def process_bind_param(self, value: JobOptions | None, dialect: Dialect) -> dict[str, Any]:
        return JobOptions.model_validate(value).model_dump(mode="json")

    def process_result_value(self, value: object, dialect: Dialect) -> JobOptions:
        return JobOptions.model_validate(value)


class Base(DeclarativeBase):
    metadata = MetaData(naming_convention={"ix": "ix_%(column_0_label)s"})


class JobRow(Base):
    __tablename__ = "jobs"

    id: Mapped[str] = mapped_column(String(64), primary_key=True)
    source_filename: Mapped[str] = mapped_column(Text)
    target: Mapped[str] = mapped_column(Text)
    context: Mapped[str] = mapped_column(Text, default="")
    options: Mapped[JobOptions] = mapped_column(OptionsJson, default=JobOptions())
    status: Mapped[Status] = mapped_column(String(16), default="pending", index=True)
    stage: Mapped[str] = mapped_column(Text, default="")
    """What a running job is doing, in words for its user."""
    error: Mapped[str | None] = mapped_column(Text)
    interface: Mapped[str | None] = mapped_column(Text)
    summary: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """A view of the ledger, kept here so that listing jobs opens none of them."""
    max_iterations: Mapped[int]
    current_iteration: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[datetime] = mapped_column(UtcDateTime, default=now, index=True)
    updated_at: Mapped[datetime] = mapped_column(UtcDateTime, default=now, onupdate=now)
    lease_token: Mapped[int] = mapped_column(server_default="0")
    """Rises when a run starts or ends. A run may write only while it equals the run's own."""
    lease_holder: Mapped[str | None] = mapped_column(Text)
    lease_until: Mapped[float | None] = mapped_column(Double)
    """In seconds since 1970, by the database's clock, on which all hosts agree."""
    attempts: Mapped[int] = mapped_column(server_default="0")
    """How many runs have started since one last ended normally."""
    owner_id: Mapped[str | None] = mapped_column(String(32), index=True)
    """The user who started it, if there was a login. The job outlives them."""
    started_by: Mapped[str] = mapped_column(Text, server_default="")
    """Their name or, with no login, the one in the top bar."""
    name: Mapped[str] = mapped_column(Text, server_default="")
    """What a curator has called the job."""


class EntryRow(Base):
    """One entry of a job's ledger. Rows are only ever added."""

    __tablename__ = "ledger_entries"

    job_id: Mapped[str] = mapped_column(ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    """Counts from 1 in each job, so of two writers who saw the same ledger only one can append."""
    body: Mapped[str] = mapped_column(Text)
    """The entry as JSON."""


class ReviewEventRow(Base):
    """One event of a job's review. `ledger.handover.Event` explains the columns. Rows are only ever added."""

    __tablename__ = "review_events"

    job_id: Mapped[str] = mapped_column(ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    kind: Mapped[str] = mapped_column(String(16))
    name: Mapped[str] = mapped_column(Text)
    version: Mapped[int]
    text: Mapped[str] = mapped_column(Text)
    about: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    answers: Mapped[int | None]
    time: Mapped[datetime] = mapped_column(UtcDateTime)


class PrecedentRow(Base):
    """A mapping or a replacement that a curator confirmed. It outlives the job that taught it."""

    __tablename__ = "precedents"

    id: Mapped[int] = mapped_column(primary_key=True)
    target: Mapped[str] = mapped_column(Text)
    source: Mapped[str] = mapped_column(Text)
    """A header or, with `value`, the text of a cell."""
    slot: Mapped[str] = mapped_column(Text)
    value: Mapped[str | None] = mapped_column(Text)
    job_id: Mapped[str] = mapped_column(String(64), index=True)
    entry_number: Mapped[int]
    actor: Mapped[str] = mapped_column(Text, default="")
    forgotten: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(UtcDateTime, default=now)
