"""Moving a job between installations, as a zip of its row, its ledger and its folder."""

import hashlib
import shutil
import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError
from sqlalchemy import insert, select

from harmonizer.database import EntryRow, JobOptions, JobRow, ReviewEventRow, Status
from harmonizer.destination import Destination, sha256
from harmonizer.errors import Conflict, HarmonizerError, UnreadableInput
from harmonizer.job.folders import INCOMPLETE, SCRATCH, check_folder, new_folder, sync, sync_tree
from harmonizer.job.job import ARCHIVES, STAMP, Job
from harmonizer.job.store import JobStore, check_job_id
from harmonizer.job.transient_errors import transient_as_unavailable
from harmonizer.ledger.entries import Entry
from harmonizer.ledger.handover import Event, handover_of

FORMAT = 1
MANIFEST = "job.json"
FOLDER = "folder/"
LEFT_OUT = (f"{ARCHIVES}/", SCRATCH, INCOMPLETE, STAMP, ".claude/session")
"""Not exported. Without the stamp, an imported job's files are rewritten from its ledger."""
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, UnicodeError, ValidationError)


class Row(BaseModel):
    """The columns of a job's row that do not depend on the installation."""

    model_config = ConfigDict(from_attributes=True)

    id: str
    source_filename: str
    target: str
    context: str
    options: JobOptions
    status: Status
    error: str | None
    interface: str | None
    summary: dict[str, Any] | None
    max_iterations: int = Field(ge=1, le=50)
    current_iteration: int = Field(ge=0, le=50)
    created_at: AwareDatetime
    updated_at: AwareDatetime
    name: str = ""
    started_by: str = ""


class Format(BaseModel):
    format: int


class Manifest(Format):
    job: Row
    ledger: list[str]
    """Each entry's JSON, exactly as stored."""
    files: dict[str, str]
    """The SHA-256 of each file, by its path in the job's folder."""
    review: list[Event] = []


def export_job(job: Job, archive: Path) -> None:
    row = job.row()
    if row.status == "running":
        raise Conflict("The job is running. Wait for it, or cancel it.")
    check_folder(job.folder, row.options.files.values())
    if archive.resolve().is_relative_to(job.folder):
        raise HarmonizerError("The export cannot go into the job's own folder. Name another place.")
    if row.status == "completed":
        job.write_files()
    with job.database() as session:
        ledger = session.scalars(
            select(EntryRow.body).filter_by(job_id=job.id).order_by(EntryRow.number)
        ).all()
    manifest = Manifest(format=FORMAT, job=Row.model_validate(job.row()), ledger=list(ledger), files={})
    manifest.review = list(handover_of(job.database, job.id).events)
    proven = {archive.name: sha256(archive)} if _is_earlier_export(archive, manifest) else {}
    destination = Destination(archive.parent, f"harmonizer export {job.id}", (), proven, "name another file")
    destination.check([archive.name])
    with destination.staging(remove_stale=False) as scratch:
        with ZipFile(scratch / archive.name, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
            for path in sorted(job.folder.rglob("*")):
                name = path.relative_to(job.folder).as_posix()
                if path.is_file() and not path.is_symlink() and not name.startswith(LEFT_OUT):
                    zipped.write(path, FOLDER + name)
                    with zipped.open(FOLDER + name) as written:
                        manifest.files[name] = _digest(written)
            zipped.writestr(MANIFEST, manifest.model_dump_json(indent=1))
        sync(scratch / archive.name)


def _is_earlier_export(archive: Path, current: Manifest) -> bool:
    """Whether the zip is an untouched export of the same job, with no decision that the job lacks."""
    with suppress(OSError, UnreadableInput, *DAMAGE), ZipFile(archive) as zipped:
        earlier = _manifest(zipped)
        members = {name: _digest(zipped.open(name)) for name in zipped.namelist() if name != MANIFEST}
        return (
            (earlier.job.id, earlier.job.created_at) == (current.job.id, current.job.created_at)
            and earlier.ledger == current.ledger[: len(earlier.ledger)]
            and earlier.review == current.review[: len(earlier.review)]
            and members == {FOLDER + name: digest for name, digest in earlier.files.items()}
        )
    return False


def import_job(store: JobStore, archive: Path, job_id: str | None = None) -> Job:
    """Add an exported job to the store. On an error, nothing is left of it."""
    try:
        with transient_as_unavailable(), ZipFile(archive) as zipped:
            manifest = _manifest(zipped)
            row = manifest.job.model_copy(update={"id": job_id or manifest.job.id})
            check_job_id(row.id)
            folder = store.settings.jobs_root.resolve() / row.id
            with new_folder(folder, store.database):
                _unpack(zipped, manifest.files, folder)
                _add_rows(store, row, manifest)
    except DAMAGE as error:
        cause = str(error).splitlines()[0] if str(error) else "it is cut short"
        raise UnreadableInput(
            f"{archive} is not a whole export of a job ({cause}). Export it again."
        ) from error
    return store.open(row.id)


def _manifest(zipped: ZipFile) -> Manifest:
    text = zipped.read(MANIFEST)
    if (found := Format.model_validate_json(text).format) > FORMAT:
        raise UnreadableInput(f"The export has format {found}, from a later release. Upgrade Harmonizer.")
    manifest = Manifest.model_validate_json(text)
    numbers = [Entry.model_validate_json(body).number for body in manifest.ledger]
    if numbers != list(range(1, len(numbers) + 1)):
        raise BadZipFile("its ledger has gaps")
    if [each.number for each in manifest.review] != list(range(1, len(manifest.review) + 1)):
        raise BadZipFile("its review has gaps")
    for name in manifest.files:
        is_outside = ".." in PureWindowsPath(name).parts or PureWindowsPath(name).anchor
        if is_outside or not name or PurePosixPath(name).as_posix().startswith(LEFT_OUT):
            raise BadZipFile(f"{name!r} has no place in a job's folder")
    if not manifest.job.options.files:
        raise BadZipFile("it names no input")
    if missing := set(manifest.job.options.files.values()) - set(manifest.files):
        raise BadZipFile(f"it lacks {min(missing)!r}")
    if manifest.job.status == "running":
        raise BadZipFile("its job was still running")
    return manifest


def _unpack(zipped: ZipFile, files: dict[str, str], folder: Path) -> None:
    size = sum(zipped.getinfo(FOLDER + name).file_size for name in files)
    if size > shutil.disk_usage(folder).free:
        raise HarmonizerError(
            f"The job needs {size:,} bytes, more than {folder.parent} has. Free some space."
        )
    for name, checksum in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with zipped.open(FOLDER + name) as source, path.open("w+b") as copy:
            shutil.copyfileobj(source, copy)
            copy.seek(0)
            if _digest(copy) != checksum:
                raise BadZipFile(f"{name!r} has changed")
    sync_tree(folder)


def _add_rows(store: JobStore, row: Row, manifest: Manifest) -> None:
    with store.database.begin() as session:
        if session.get(JobRow, row.id):
            raise Conflict(f"There is already a job {row.id!r}. Choose another id.")
        session.execute(insert(JobRow).values(**row.model_dump()))
        session.add_all(
            EntryRow(job_id=row.id, number=number, body=body)
            for number, body in enumerate(manifest.ledger, 1)
        )
        session.add_all(ReviewEventRow(job_id=row.id, **each.model_dump()) for each in manifest.review)


def _digest(stream: Any) -> str:
    return hashlib.file_digest(stream, "sha256").hexdigest()
