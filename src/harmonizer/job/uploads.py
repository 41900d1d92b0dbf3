"""Copying a job's inputs into its folder, where they stay untouched."""

import hashlib
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harmonizer.errors import NotFound, UnreadableInput
from harmonizer.tables import is_archive, unpack


@dataclass(frozen=True)
class Uploads:
    checksums: dict[str, str]
    """The SHA-256 of each upload, by name."""
    files: dict[str, str]
    """What there is to read, archives unpacked: by name, the path within the job's folder."""


def store_uploads(inputs: Sequence[Path], folder: Path) -> Uploads:
    uploads = Uploads({}, {})
    for wanted, source in _named_files(inputs, jobs_root=folder.parent):
        name = _unused(wanted, uploads.checksums)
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
            uploads.files[_unused(member, uploads.files)] = path.relative_to(folder).as_posix()
    if not uploads.files:
        raise UnreadableInput(
            "There are no files to read. Give a spreadsheet, or a folder or zip that holds one."
        )
    return uploads


def _named_files(inputs: Sequence[Path], jobs_root: Path) -> Iterator[tuple[str, Path]]:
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


def _unused(name: str, taken: dict[str, str]) -> str:
    """Uploads from different folders can share a name, and some file systems ignore case."""
    path, folded, number = Path(name), {each.casefold() for each in taken}, 1
    while name.casefold() in folded:
        number += 1
        name = path.with_stem(f"{path.stem} ({number})").as_posix()
    return name
