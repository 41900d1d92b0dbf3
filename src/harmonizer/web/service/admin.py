"""Changes to the installation itself: learned answers, schemas and ontologies."""

import shutil
import tempfile
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from harmonizer.ledger.precedents import Precedents
from harmonizer.targets import install_schema, remove_schema
from harmonizer.web.service.drafts import Upload, safe_name
from harmonizer.web.service.installation import Installation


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


class Admin:
    def __init__(self, installation: Installation) -> None:
        self._installation = installation
        self._precedents = Precedents(installation.store.database)

    def precedents(self, query: str = "") -> list[Precedent]:
        words = query.casefold().split()
        return [
            Precedent.model_validate(row, from_attributes=True)
            for row in self._precedents.all()
            if all(word in f"{row.source} {row.slot} {row.value or ''}".casefold() for word in words)
        ]

    def forget(self, precedent_id: int) -> None:
        self._precedents.forget(precedent_id)

    def install_schema(self, upload: Upload) -> str:
        name, content = upload
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch) / safe_name(name)
            with path.open("wb") as out:
                shutil.copyfileobj(content, out)
            return install_schema(path, self._installation.settings)

    def remove_schema(self, name: str) -> None:
        remove_schema(name, self._installation.settings)

    def download_ontology(self, name: str) -> None:
        self._installation.ontologies.download(name)
