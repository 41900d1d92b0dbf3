"""Check what a user may do."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from sqlalchemy import ColumnElement, bindparam, exists, or_, select, true

from harmonizer.accounts.credentials import Credentials
from harmonizer.accounts.users import User
from harmonizer.database import Database, JobRow
from harmonizer.database.accounts import Role, ShareRow
from harmonizer.errors import Forbidden, NotFound

Right = Literal["read", "edit", "own", "sign_off", "administer"]
"""`edit` with no job is the right to start one. `own` is the right to share or delete a job."""

RIGHTS: dict[Role, frozenset[Right]] = {
    "curator": frozenset({"read", "edit", "own"}),
    "reviewer": frozenset({"read", "sign_off"}),
    "admin": frozenset({"read", "edit", "own", "sign_off", "administer"}),
}
REFUSALS: dict[Right, str] = {
    "edit": "A reviewer can read, download and sign off, but change nothing. Ask a curator.",
    "own": "Only the job's owner or an admin can do this.",
    "sign_off": "Only a reviewer or an admin can sign off.",
    "administer": "Only an admin can do this.",
}
_IS_SHARED = exists().where(ShareRow.job_id == JobRow.id, ShareRow.user_id == bindparam("user"))
_STANDING = select(JobRow.owner_id, _IS_SHARED).where(JobRow.id == bindparam("job"))


class Access:
    """One user's rights. Each check asks the database, so it may be kept while a page is open.

    With no secret there is no login, and everything is allowed.
    """

    def __init__(self, database: Database, secret: str | None) -> None:
        self.database, self.secret = database, secret
        self._known: tuple[User, dict[str | None, frozenset[Right]]] | None = None

    @contextmanager
    def as_of_now(self, user: User | None) -> Iterator[None]:
        """Cache the user and their rights for the length of one read-only request."""
        self._known = (user, {}) if user else None
        try:
            yield
        finally:
            self._known = None

    def user(self) -> User | None:
        if known := self._known:
            return known[0]
        return None if self.secret is None else Credentials(self.database).holder(self.secret)

    def require(self, right: Right, job_id: str | None = None) -> User | None:
        user = self.user()
        if user and right not in self._rights(user, job_id):
            raise Forbidden(REFUSALS[right])
        return user

    def rights(self, job_id: str | None = None) -> frozenset[Right]:
        user = self.user()
        return self._rights(user, job_id) if user else RIGHTS["admin"]

    def visible_jobs(self) -> ColumnElement[bool]:
        user = self.user()
        if user is None or user.role != "curator":
            return true()
        shared = select(ShareRow.job_id).filter_by(user_id=user.id)
        return or_(JobRow.owner_id == user.id, JobRow.id.in_(shared))

    def _rights(self, user: User, job_id: str | None) -> frozenset[Right]:
        by_job = known[1] if (known := self._known) else {}
        if job_id not in by_job:
            by_job[job_id] = self._look_up(user, job_id)
        return by_job[job_id]

    def _look_up(self, user: User, job_id: str | None) -> frozenset[Right]:
        if job_id is None or user.role != "curator":
            return RIGHTS[user.role]
        with self.database() as session:
            found = session.execute(_STANDING, {"user": user.id, "job": job_id.replace("\0", " ")}).first()
        owner_id, is_shared = found or (None, False)
        if owner_id == user.id:
            return RIGHTS["curator"]
        if is_shared:
            return RIGHTS["curator"] - {"own"}
        # The same words as for a job that does not exist.
        raise NotFound(f"There is no job {job_id!r}.")
