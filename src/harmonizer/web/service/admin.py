"""Changes to the installation itself: users, learned answers, schemas and ontologies."""

import shutil
import tempfile
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from harmonizer.accounts.access import Access, Right
from harmonizer.accounts.users import User, Users
from harmonizer.database.accounts import Role
from harmonizer.errors import UnreadableInput
from harmonizer.ledger.precedents import Precedents
from harmonizer.tables import is_archive, unpack
from harmonizer.targets import DECLARATION_FILE, install_schema, remove_schema
from harmonizer.web.service.drafts import Upload, safe_name
from harmonizer.web.service.guarded import Guarded
from harmonizer.web.service.installation import Installation
from harmonizer.wording import has_words


class Precedent(BaseModel):
    id: int
    target: str
    source: str
    """A header or, with `value`, the text of a cell."""
    slot: str
    value: str | None
    job_id: str
    actor: str
    created_at: datetime
    forgotten: bool


class Admin(Guarded, default="administer"):
    def __init__(self, installation: Installation, access: Access) -> None:
        self._installation, self._access = installation, access
        self._users = Users(installation.store.database)
        self._precedents = Precedents(installation.store.database)

    def _check(self, right: Right) -> None:
        self._access.require(right)

    def users(self) -> list[User]:
        return self._users.all()

    def add_user(self, name: str, password: str, role: Role) -> User:
        return self._users.add(name, password, role)

    def change_user(self, name: str, role: Role | None = None, password: str | None = None) -> None:
        if password is not None:
            self._users.set_password(name, password)
        if role:
            self._users.set_role(name, role)

    def remove_user(self, name: str) -> None:
        self._users.remove(name)

    def precedents(self, query: str = "", forgotten: bool = False) -> list[Precedent]:
        return [
            Precedent.model_validate(row, from_attributes=True)
            for row in self._precedents.all(forgotten=forgotten)
            if has_words(f"{row.source} {row.slot} {row.value or ''}", query)
        ]

    def forget(self, precedent_id: int) -> None:
        self._precedents.forget(precedent_id)

    def restore(self, precedent_id: int) -> None:
        self._precedents.forget(precedent_id, forgotten=False)

    def install_schema(self, upload: Upload, replace: bool = True) -> str:
        name, content = upload
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch) / safe_name(name)
            with path.open("wb") as out:
                shutil.copyfileobj(content, out)
            if path.name == DECLARATION_FILE:
                raise UnreadableInput(
                    f"{path.name} is one part of a target. Upload its whole folder as a zip file."
                )
            if is_archive(path):  # A target's folder.
                declared = [
                    each for each in unpack(path, Path(scratch) / "unpacked") if each.name == DECLARATION_FILE
                ]
                if len(declared) != 1:
                    raise UnreadableInput(f"{path.name} must hold one folder with a {DECLARATION_FILE}.")
                path = declared[0]
            return install_schema(path, self._installation.settings, replace)

    def remove_schema(self, name: str) -> None:
        remove_schema(name, self._installation.settings)

    def download_ontology(self, name: str) -> None:
        self._installation.ontologies.download(name)
