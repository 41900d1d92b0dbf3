"""Jobs and their ledgers, in SQLite or Postgres."""

from harmonizer.database.connection import Database, connect
from harmonizer.database.models import EntryRow, JobRow, Status, now

__all__ = ["Database", "EntryRow", "JobRow", "Status", "connect", "now"]
