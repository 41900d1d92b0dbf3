"""Recognise transient disk and database errors."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from harmonizer.errors import Unavailable

DISK_FULL = "The disk is full. Free some space."
DATABASE_AWAY = "The database does not answer, or cannot be written. Check its server and its disk."
DATABASE_ERRORS = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)


def transient_cause(error: BaseException | None) -> str | None:
    """A message if the error is transient. Its causes are searched too, since libraries wrap errors."""
    while error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return DISK_FULL
        driver_error = getattr(error, "orig", error)
        if getattr(driver_error, "sqlite_errorcode", None) in _NO_ROOM:
            return DISK_FULL
        if isinstance(error, DATABASE_ERRORS):
            return DATABASE_AWAY
        if isinstance(error, exc.DBAPIError) and error.connection_invalidated:
            return DATABASE_AWAY
        error = error.__cause__ or error.__context__
    return None


@contextmanager
def transient_as_unavailable() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if cause := transient_cause(error):
            raise Unavailable(cause) from error
        raise
