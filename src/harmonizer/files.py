"""Writing files so that a reader never sees half of one."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_SCRATCH = ".harmonizer-scratch-"


@contextmanager
def scratch_directory(parent: Path) -> Iterator[Path]:
    """Yield a private folder in `parent`, and remove it afterwards.

    A killed process leaves its folder behind, with the lock free. The next call removes such folders.
    """
    from filelock import FileLock  # It is slow to import, and most commands write nothing.

    for lock in parent.glob(f"{_SCRATCH}{'[0-9a-f]' * 32}.lock"):
        # With no folder yet, the lock's owner may be about to take it.
        with suppress(OSError):
            if lock.with_suffix("").is_dir():
                with FileLock(lock, timeout=0):
                    shutil.rmtree(lock.with_suffix(""), ignore_errors=True)
                lock.unlink()
    scratch = parent / f"{_SCRATCH}{uuid.uuid4().hex}"
    lock = scratch.with_suffix(".lock")
    try:
        with FileLock(lock):
            scratch.mkdir(0o700)
            try:
                yield scratch
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    finally:
        lock.unlink(missing_ok=True)


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with scratch_directory(path.parent) as folder:
        yield (scratch := folder / "new.tmp")
        scratch.replace(path)


def shipped_folder(name: str) -> Path:
    """`skills` or `examples`: at the top of a checkout, or inside the package that a wheel installs."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parents[1] / name


def write_atomically(path: Path, content: str | bytes) -> None:
    with atomic_path(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)
