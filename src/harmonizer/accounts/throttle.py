"""Limit failed logins. The count is in the database, so all web processes share it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from harmonizer.accounts.passwords import digest
from harmonizer.database import Database, now
from harmonizer.database.accounts import AttemptRow
from harmonizer.errors import TooMany

MINUTES = 15
FOR_NAME_AT_ADDRESS = 5
FOR_NAME = 30
"""The limit over all addresses. It is higher, so that one address cannot lock a user out everywhere."""
FOR_ADDRESS = 100


@contextmanager
def throttled(database: Database, name: str, address: str) -> Iterator[None]:
    """Count a login as failed unless the block succeeds. Counting first limits parallel guesses too."""
    attempt = AttemptRow(name_digest=digest(name), address=address)
    same_name, same_address = AttemptRow.name_digest == attempt.name_digest, AttemptRow.address == address
    with database.begin() as session:
        session.execute(delete(AttemptRow).where(AttemptRow.created_at < now() - timedelta(minutes=MINUTES)))
        session.add(attempt)
    allowed = (
        (same_name & same_address, FOR_NAME_AT_ADDRESS),
        (same_name, FOR_NAME),
        (same_address, FOR_ADDRESS),
    )
    with database() as session:
        is_over = any((session.scalar(select(func.count()).where(which)) or 0) > n for which, n in allowed)
    if is_over:
        with database.begin() as session:
            session.execute(delete(AttemptRow).filter_by(id=attempt.id))
        raise TooMany(f"Too many failed logins. Try again in {MINUTES} minutes.")
    yield
    with database.begin() as session:
        session.execute(delete(AttemptRow).where(same_name, same_address))


def clear_failures(session: Session, name: str) -> None:
    session.execute(delete(AttemptRow).filter_by(name_digest=digest(name)))
