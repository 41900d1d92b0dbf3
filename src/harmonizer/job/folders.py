"""Create job folders and write to them safely across crashes and lost leases."""

import os
import shutil
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from harmonizer.database import Database, JobRow
from harmonizer.errors import Conflict, HarmonizerError
from harmonizer.job.lease import has_died, this_process

INCOMPLETE = ".unsettled"
"""Marks a folder that is being made or deleted. Unmarked ones may be another database's, and are kept."""
ABANDONED_SECONDS = 24 * 3600
SCRATCH = ".scratch"


@contextmanager
def new_folder(folder: Path, database: Database) -> Iterator[None]:
    """Create a job's folder, and remove it if the block fails. The block fills it and adds the job's row."""
    _remove_if_abandoned(folder, database)
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        if folder.exists():
            raise Conflict(f"There is already a job {folder.name!r}. Choose another id.") from error
        raise HarmonizerError(
            f"Cannot make {folder}: {error.strerror}. Check HARMONIZER_JOBS_ROOT."
        ) from error
    try:
        mark_incomplete(folder)
        (folder / "provenance").mkdir()
        yield
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    (folder / INCOMPLETE).unlink(missing_ok=True)


def mark_incomplete(folder: Path) -> None:
    (folder / INCOMPLETE).write_text(this_process())


def remove_folder(folder: Path) -> None:
    """Remove a deleted job's folder. A download that is being written may add a file meanwhile."""
    for _ in range(20):
        shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            return
        with suppress(OSError):  # If it outlasts the tries, a later sweep takes it.
            mark_incomplete(folder)
        time.sleep(0.05)


def remove_abandoned(jobs_root: Path, database: Database) -> None:
    """Remove the folders that killed processes left half made or half deleted, and their scratch files."""
    for marker in jobs_root.glob(f"*/{INCOMPLETE}"):
        _remove_if_abandoned(marker.parent, database)
    for token in jobs_root.glob(f"*/{SCRATCH}/*"):
        with suppress(OSError):  # A writer holds the lock, or has taken the folder away.
            if any(path.is_dir() for path in token.iterdir()):
                with FileLock(token / "lock", timeout=0):
                    _remove_subfolders(token)


def _remove_subfolders(folder: Path) -> None:
    for path in filter(Path.is_dir, list(folder.iterdir())):
        shutil.rmtree(path, ignore_errors=True)


def check_folder(folder: Path, files: Iterable[str] = ()) -> None:
    """Raise `Conflict` if a job's folder, or one of these files in it, is gone."""
    advice = "Restore it from a backup, or delete the job."
    if not folder.is_dir():
        raise Conflict(f"The job's folder is missing from HARMONIZER_JOBS_ROOT. {advice}")
    for name in files:
        if not (folder / name).is_file():
            raise Conflict(f"The job's {name} is missing from its folder. {advice}")


def _remove_if_abandoned(folder: Path, database: Database) -> None:
    marker = folder / INCOMPLETE
    with suppress(OSError):
        if has_died(marker.read_text()) or time.time() - marker.stat().st_mtime > ABANDONED_SECONDS:
            with database() as session:
                is_job = session.get(JobRow, folder.name) is not None
            if is_job:
                marker.unlink()
            else:
                shutil.rmtree(folder)


@contextmanager
def scratch_folder(folder: Path, token: int) -> Iterator[Path]:
    """Yield a locked folder in which a writer prepares files, to move into `folder` if its token is current.

    A later token takes the earlier ones' scratch folders away. A writer that stalls after its check thus
    has nothing left to move, and the lock that it holds stops nobody.
    """
    check_folder(folder)
    ours = folder / SCRATCH / str(token)
    ours.parent.mkdir(exist_ok=True)
    ours.mkdir(exist_ok=True)
    with FileLock(ours / "lock"):
        _remove_subfolders(ours)  # A killed writer's.
        scratch = ours / uuid.uuid4().hex
        scratch.mkdir()
        try:
            for other in list(ours.parent.iterdir()):
                if other.name.isdecimal() and int(other.name) < token:
                    with suppress(FileNotFoundError):
                        other.rename(scratch / f".{other.name}")
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def sync_tree(folder: Path) -> None:
    """Make a folder and all that it holds survive a power cut."""
    for path in (*folder.rglob("*"), folder, folder.parent):
        with suppress(FileNotFoundError):  # Another writer's scratch file.
            sync(path)


def sync(path: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
