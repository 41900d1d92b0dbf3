"""Drafts: uploads that wait, with a preview of how they are read, until someone starts their job."""

import re
import secrets
import shutil
import time
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath
from typing import BinaryIO

from pydantic import BaseModel

from harmonizer.errors import HarmonizerError, NotFound
from harmonizer.files import atomic_path, write_atomically
from harmonizer.limits import Limits
from harmonizer.recipe.steps import Read
from harmonizer.wording import printable

Upload = tuple[str, BinaryIO]
"""A file's name as the client gave it, and its content."""

DRAFT_ID = re.compile(r"[0-9a-f]{24}")
KEPT_SECONDS = 7 * 24 * 3600
NAME_BYTES = 200


class JobForm(BaseModel):
    """What can be said about a job before it starts. Whatever is left out is detected."""

    target: str | None = None
    interface: str | None = None
    context: str = ""
    identifiers: str = ""
    package_files: dict[str, list[str]] = {}
    timezone: str | None = None
    reads: list[Read] = []
    recipe_job: str | None = None
    mappings: list[tuple[str, str]] = []
    constants: list[tuple[str, str]] = []
    use_agent: bool = True
    max_iterations: int | None = None


class Draft:
    """A user's files and form before a job starts. Ids are per user; nothing is on disk until it is saved."""

    def __init__(self, root: Path, limits: Limits, owner_id: str | None, draft_id: str | None = None) -> None:
        if draft_id is not None and not DRAFT_ID.fullmatch(draft_id):
            raise NotFound(f"There is no draft {draft_id!r}.")
        self.id = draft_id or secrets.token_hex(12)
        self._folder, self._limits = root / f"{self.id}{owner_id or ''}", limits

    def files(self) -> dict[str, Path]:
        """The draft's files by name, in the order in which they were uploaded."""
        found = sorted(self._folder.glob("files/*/*"))
        return {path.name: path for path in found if not path.name.startswith(".")}

    def add(self, uploads: Iterable[Upload]) -> None:
        for given, content in uploads:
            files, size = self.files(), content.seek(0, 2)
            content.seek(0)
            self._limits.check_upload(size + sum(each.stat().st_size for each in files.values()))
            name = _unused(safe_name(given), files)
            with (
                atomic_path(self._folder / "files" / str(time.time_ns()) / name) as path,
                path.open("wb") as out,
            ):
                shutil.copyfileobj(content, out)

    def remove(self, name: str) -> None:
        if name not in (files := self.files()):
            raise NotFound(f"The draft has no file {name!r}.")
        shutil.rmtree(files[name].parent)

    def form(self) -> JobForm:
        path = self._folder / "form.json"
        return JobForm.model_validate_json(path.read_bytes()) if path.exists() else JobForm()

    def save(self, form: JobForm) -> None:
        write_atomically(self._folder / "form.json", form.model_dump_json())

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def remove_old_drafts(root: Path) -> None:
    for folder in root.glob("*"):
        if time.time() - folder.stat().st_mtime > KEPT_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def safe_name(given: str) -> str:
    """A name that stays inside its folder, on any system.

    >>> safe_name("../../cores.csv"), safe_name("C:\\\\field\\\\a:b.csv"), safe_name("..")
    ('cores.csv', 'a_b.csv', 'upload')
    """
    last = PureWindowsPath(f"./{printable(given)}").name
    name = re.sub(r'[<>:"|?*]', "_", last).strip(" .") or "upload"
    if len(name.encode()) > NAME_BYTES:
        raise HarmonizerError(f"The name {name[:40]!r}… is too long. Rename the file.")
    return name


def _unused(name: str, taken: Iterable[str]) -> str:
    path, folded, number = Path(name), {each.casefold() for each in taken}, 1
    while name.casefold() in folded:
        number += 1
        name = f"{path.stem} ({number}){path.suffix}"
    return name
