"""A reviewer's approval of one version of a job. It lapses when the ledger gets another entry."""

from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from harmonizer.database import Database
from harmonizer.database.accounts import SignOffRow

_LATEST = (
    select(SignOffRow)
    .where(SignOffRow.job_id == bindparam("job"))
    .order_by(SignOffRow.version.desc(), SignOffRow.id.desc())
    .limit(1)
)


class SignOff(BaseModel):
    name: str
    time: datetime
    version: int
    valid: bool
    """False once the ledger has a later entry."""


def sign_off(database: Database, job_id: str, version: int, name: str) -> None:
    with database.begin() as session:
        session.add(SignOffRow(job_id=job_id, version=version, name=name))


def latest_sign_off(session: Session, job_id: str, version: int) -> SignOff | None:
    if (row := session.scalar(_LATEST, {"job": job_id})) is None:
        return None
    return SignOff(name=row.name, time=row.created_at, version=row.version, valid=row.version == version)
