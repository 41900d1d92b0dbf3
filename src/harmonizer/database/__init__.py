"""Jobs and their ledgers, in SQLite or Postgres."""

from harmonizer.database.connection import Database, connect, url_of
from harmonizer.database.models import (
    UNFINISHED,
    EntryRow,
    JobOptions,
    JobRow,
    PrecedentRow,
    ReviewEventRow,
    Status,
    now,
)

__all__ = [
    "UNFINISHED",
    "Database",
    "EntryRow",
    "JobOptions",
    "JobRow",
    "PrecedentRow",
    "ReviewEventRow",
    "Status",
    "connect",
    "now",
    "url_of",
]
