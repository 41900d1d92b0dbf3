"""Jobs and their ledgers, in SQLite or Postgres."""

from harmonizer.database.connection import Database, connect
from harmonizer.database.models import EntryRow, JobRow, PrecedentRow, Status, now

__all__ = ["Database", "EntryRow", "JobRow", "PrecedentRow", "Status", "connect", "now"]
