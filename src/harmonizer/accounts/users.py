"""Adding, changing and removing users."""

import logging
import re
import secrets
from contextlib import suppress
from typing import get_args

from pydantic import BaseModel, ConfigDict
from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from harmonizer.accounts.passwords import hash_password, matches
from harmonizer.accounts.throttle import clear_failures, throttled
from harmonizer.database import Database
from harmonizer.database.accounts import CredentialRow, Role, UserRow
from harmonizer.errors import Conflict, HarmonizerError, NotFound, NotLoggedIn

logger = logging.getLogger(__name__)

ROLES: tuple[Role, ...] = get_args(Role)
NAME = re.compile(r"[a-z0-9][a-z0-9._@+-]{0,79}")
"""A valid user name. ASCII only, so that no name can imitate another."""
FIRST_ADMIN = "admin"


class User(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True)

    id: str
    name: str
    role: Role


class Users:
    def __init__(self, database: Database) -> None:
        self.database = database

    def all(self) -> list[User]:
        with self.database() as session:
            return list(map(User.model_validate, session.scalars(select(UserRow).order_by(UserRow.name))))

    def named(self, name: str) -> User:
        with self.database() as session:
            return User.model_validate(_row(session, name))

    def add(self, name: str, password: str, role: Role) -> User:
        if not NAME.fullmatch(_folded(name)):
            raise HarmonizerError(f"{name[:80]!r} cannot be a user's name. Use a-z, digits and . _ @ + -")
        row = UserRow(
            id=secrets.token_hex(8), name=_folded(name), role=role, password_hash=hash_password(password)
        )
        try:
            with self.database.begin() as session:
                session.add(row)
        except IntegrityError as error:
            raise Conflict(f"There is already a user {_folded(name)!r}. Choose another name.") from error
        logger.info("User %s was added as %s", row.name, role)
        return User.model_validate(row)

    def add_first_admin(self, password: str) -> None:
        """Add an admin if there is none. A password left in the settings thus resets nobody's."""
        if not any(user.role == "admin" for user in self.all()):
            with suppress(Conflict):  # Another process has just done it.
                self.add(FIRST_ADMIN, password, "admin")

    def remove(self, name: str) -> None:
        """Remove a user, keeping their jobs and decisions."""
        with self.database.begin() as session:
            _keep_an_admin(session, name)
            session.delete(_row(session, name))
        logger.info("User %s was removed", name)

    def set_role(self, name: str, role: Role) -> None:
        with self.database.begin() as session:
            if role != "admin":
                _keep_an_admin(session, name)
            _row(session, name).role = role
        logger.info("User %s is now %s", name, role)

    def set_password(self, name: str, password: str) -> None:
        """Set a password, and revoke the sessions and tokens that the old one may have made."""
        hashed = hash_password(password)
        with self.database.begin() as session:
            row = _row(session, name)
            row.password_hash = hashed
            session.execute(delete(CredentialRow).filter_by(user_id=row.id))
            clear_failures(session, row.name)
        logger.info("User %s has a new password", name)

    def verify(self, name: str, password: str, address: str) -> User:
        with throttled(self.database, _folded(name), address):
            with self.database() as session:
                row = _find(session, name)
            if not matches(password, row.password_hash if row else None) or row is None:
                logger.warning("A login from %s failed", address)
                raise NotLoggedIn("The name or the password is wrong.")
        return User.model_validate(row)


def _folded(name: str) -> str:
    return name.strip().lower()


def _find(session: Session, name: str) -> UserRow | None:
    name = _folded(name)
    return session.scalar(select(UserRow).filter_by(name=name)) if NAME.fullmatch(name) else None


def _row(session: Session, name: str) -> UserRow:
    if (row := _find(session, name)) is None:
        raise NotFound(f"There is no user {name[:80]!r}.")
    return row


def _keep_an_admin(session: Session, leaving: str) -> None:
    # An update, so that two admins who remove each other at once take turns.
    admins = update(UserRow).filter_by(role="admin").values(role="admin").returning(UserRow.name)
    if list(session.scalars(admins)) == [_folded(leaving)]:
        raise Conflict(f"{_folded(leaving)} is the only admin. Make someone else an admin first.")
