"""Share jobs between curators."""

from contextlib import suppress

from pydantic import BaseModel
from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError

from harmonizer.accounts.users import Users
from harmonizer.database import Database, JobRow
from harmonizer.database.accounts import ShareRow, UserRow
from harmonizer.errors import HarmonizerError


class Team(BaseModel):
    owner: str | None
    """None if the job was started without a login, or its owner has been removed."""
    shared_with: list[str]
    others: list[str]
    """The curators that it could be shared with."""


def team_of(database: Database, job: JobRow) -> Team:
    with database() as session:
        shared = set(session.scalars(select(ShareRow.user_id).filter_by(job_id=job.id)))
        users = session.scalars(select(UserRow).order_by(UserRow.name)).all()
    return Team(
        owner=next((user.name for user in users if user.id == job.owner_id), None),
        shared_with=[user.name for user in users if user.id in shared],
        others=[u.name for u in users if u.role == "curator" and u.id not in {job.owner_id, *shared}],
    )


def share(database: Database, job_id: str, name: str) -> None:
    user = Users(database).named(name)
    if user.role != "curator":
        raise HarmonizerError(f"{user.name} is no curator, and already sees every job.")
    with suppress(IntegrityError), database.begin() as session:  # It is shared already.
        session.add(ShareRow(job_id=job_id, user_id=user.id))


def unshare(database: Database, job_id: str, name: str) -> None:
    user = Users(database).named(name)
    with database.begin() as session:
        session.execute(delete(ShareRow).filter_by(job_id=job_id, user_id=user.id))
