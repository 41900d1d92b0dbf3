"""Sessions and API tokens: random secrets that stand for a user until they are revoked."""

import secrets
from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import bindparam, delete, or_, select

from harmonizer.accounts.passwords import digest
from harmonizer.accounts.users import User
from harmonizer.database import Database, now
from harmonizer.database.accounts import CredentialRow, Kind, UserRow
from harmonizer.errors import HarmonizerError, NotFound, NotLoggedIn
from harmonizer.wording import printable

SESSION_LENGTH = timedelta(days=14)
LABEL_LENGTH = 80
PREFIX = "hmz_"
"""The start of every secret, so that scanners for leaked secrets can recognise it."""
_HOLDER = (
    select(UserRow.id, UserRow.name, UserRow.role)
    .join(CredentialRow)
    .where(CredentialRow.digest == bindparam("digest"))
    .where(or_(CredentialRow.expires_at.is_(None), CredentialRow.expires_at > bindparam("now")))
)


class Token(BaseModel):
    id: str
    label: str
    created_at: datetime


class NewToken(Token):
    secret: str
    """Shown only when the token is made."""


class Credentials:
    def __init__(self, database: Database) -> None:
        self.database = database

    def holder(self, secret: str) -> User:
        """The user whom a secret belongs to. Never cached, so that a revocation holds at once everywhere."""
        with self.database() as session:
            row = session.execute(_HOLDER, {"digest": digest(secret), "now": now()}).first()
        if row is None:
            raise NotLoggedIn("Log in, or send an API token as `Authorization: Bearer TOKEN`.")
        return User.model_validate(row)

    def start_session(self, user: User) -> str:
        return self._issue(user, "session", "", now() + SESSION_LENGTH).secret

    def end(self, secret: str) -> None:
        with self.database.begin() as session:
            session.execute(delete(CredentialRow).filter_by(digest=digest(secret)))

    def new_token(self, user: User, label: str) -> NewToken:
        if not (label := printable(label).strip()[:LABEL_LENGTH]):
            raise HarmonizerError("A token needs a label. Say what it is for.")
        return self._issue(user, "token", label, None)

    def tokens(self, user: User) -> list[Token]:
        own = select(CredentialRow).filter_by(user_id=user.id, kind="token")
        with self.database() as session:
            rows = session.scalars(own.order_by(CredentialRow.created_at))
            return [Token.model_validate(row, from_attributes=True) for row in rows]

    def revoke(self, user: User, token_id: str) -> None:
        if token_id not in (token.id for token in self.tokens(user)):
            raise NotFound(f"{user.name} has no token {token_id!r}.")
        with self.database.begin() as session:
            session.execute(delete(CredentialRow).filter_by(id=token_id))

    def _issue(self, user: User, kind: Kind, label: str, expires_at: datetime | None) -> NewToken:
        secret = PREFIX + secrets.token_urlsafe(32)
        token = NewToken(id=secrets.token_hex(8), label=label, created_at=now(), secret=secret)
        row = token.model_dump(exclude={"secret"}) | {"digest": digest(secret), "expires_at": expires_at}
        with self.database.begin() as session:
            session.execute(delete(CredentialRow).where(CredentialRow.expires_at < now()))
            session.add(CredentialRow(**row, user_id=user.id, kind=kind))
        return token
