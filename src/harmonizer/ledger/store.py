"""A job's ledger in the database."""

from collections.abc import Sequence

from sqlalchemy import insert, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from harmonizer.database import Database, EntryRow, JobRow
from harmonizer.database.fence import check_fence
from harmonizer.errors import NotFound
from harmonizer.ledger.entries import Entry


class Ledger:
    """A job's append-only entries. With no database they stay in memory, to try a job before creating it."""

    def __init__(self, job_id: str, database: Database | None = None) -> None:
        self.job_id, self.database = job_id, database
        self.entries: tuple[Entry, ...] = ()

    def refresh(self) -> None:
        """Fetch what other threads and processes have appended."""
        if self.database is None:
            return
        newer = select(EntryRow.body).where(
            EntryRow.job_id == self.job_id, EntryRow.number > len(self.entries)
        )
        with self.database() as session:
            self.entries += tuple(
                map(Entry.model_validate_json, session.scalars(newer.order_by(EntryRow.number)))
            )

    def append(self, entries: Sequence[Entry]) -> bool:
        """Append all entries or none. False if someone else appended first: refresh, and judge them again."""
        if self.database is not None:
            try:
                with self.database.begin() as session:
                    self.insert(session, entries)
            except IntegrityError as error:
                with self.database() as session:
                    if session.get(JobRow, self.job_id) is None:
                        raise NotFound(f"Job {self.job_id} was deleted.") from error
                return False
        self.entries += tuple(entries)
        return True

    def insert(self, session: Session, entries: Sequence[Entry]) -> None:
        check_fence(session, self.job_id)
        rows = [
            {"job_id": self.job_id, "number": entry.number, "body": entry.model_dump_json()}
            for entry in entries
        ]
        if rows:
            session.execute(insert(EntryRow), rows)
