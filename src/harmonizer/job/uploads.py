"""Copying a job's inputs into its folder, where they stay untouched."""

import hashlib
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harmonizer.errors import NotFound, UnreadableInput
from harmonizer.limits import load_limits
from harmonizer.tables import is_archive, unpack


@dataclass(frozen=True)
class Uploads:
    checksums: dict[str, str]
    """The SHA-256 of each upload, by name."""
    files: dict[str, str]
    """What there is to read, archives unpacked: by name, the path within the job's folder."""

    def paths(self, folder: Path) -> dict[str, Path]:
        return {name: folder / path for name, path in self.files.items()}


def add_uploads(sources: Iterable[tuple[str, Path]], folder: Path, uploads: Uploads) -> None:
    copies, readable = _Names(uploads.checksums), _Names(uploads.files)
    limits, size = load_limits(), 0
    for wanted, source in sources:
        name = copies.claim(wanted)
        copy = folder / "data" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        try:
            shutil.copyfile(source, copy)
        except PermissionError as error:
            raise UnreadableInput(
                f"Cannot read {source}: {error.strerror}. Check its permissions."
            ) from error
        with copy.open("rb") as stream:
            uploads.checksums[name] = hashlib.file_digest(stream, "sha256").hexdigest()
        members = {name: copy}
        if is_archive(copy):
            unpacked = folder / "unpacked" / name
            members = {path.relative_to(unpacked).as_posix(): path for path in unpack(copy, unpacked)}
        for member, path in members.items():
            uploads.files[readable.claim(member)] = path.relative_to(folder).as_posix()
            size += path.stat().st_size
        # Each archive is checked before it is unpacked. This catches many that are each small enough.
        limits.check_unpacked("The input", len(uploads.files), size)


def named_files(inputs: Sequence[Path], jobs_root: Path) -> Iterator[tuple[str, Path]]:
    for path in inputs:
        if path.is_dir():
            for file in sorted(path.rglob("*")):
                name = file.relative_to(path)
                is_hidden = any(part.startswith((".", "~$")) for part in name.parts)
                is_job = file.resolve().is_relative_to(jobs_root) and not path.resolve().is_relative_to(
                    jobs_root
                )
                if file.is_file() and not is_hidden and not is_job:
                    yield name.as_posix(), file
        elif path.is_file():
            yield path.name, path
        else:
            raise NotFound(f"There is no file or folder {str(path)!r}.")


class _Names:
    """Uploads from different folders can share a name, and some file systems ignore case."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._folded = {name.casefold() for name in taken}

    def claim(self, name: str) -> str:
        path, number = Path(name), 1
        while name.casefold() in self._folded:
            number += 1
            name = path.with_stem(f"{path.stem} ({number})").as_posix()
        self._folded.add(name.casefold())
        return name
