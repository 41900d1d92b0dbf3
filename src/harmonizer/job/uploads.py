"""Copying a job's inputs into its folder, where they stay untouched."""

import json
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from harmonizer.destination import read_record, sha256
from harmonizer.errors import NotFound, UnreadableInput
from harmonizer.job.text_checks import storable_name
from harmonizer.limits import load_limits
from harmonizer.tables import is_archive, unpack


@dataclass(frozen=True)
class Uploads:
    checksums: dict[str, str]
    """The SHA-256 of each upload, by name."""
    files: dict[str, str]
    """The path within the job's folder of each file to read, by name. Archives are unpacked."""

    def paths(self, folder: Path) -> dict[str, Path]:
        return {name: folder / path for name, path in self.files.items()}


def add_uploads(sources: Iterable[tuple[str, Path]], folder: Path, uploads: Uploads) -> None:
    copies, readable = _Names(uploads.checksums), _Names(uploads.files)
    limits, size = load_limits(), 0
    for wanted, source in sources:
        name = copies.claim(storable_name(wanted))
        copy = folder / "data" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        try:
            shutil.copyfile(source, copy)
        except PermissionError as error:
            raise UnreadableInput(
                f"Cannot read {source}: {error.strerror}. Check its permissions."
            ) from error
        uploads.checksums[name] = sha256(copy)
        members = {name: copy}
        if is_archive(copy):
            unpacked = folder / "unpacked" / name
            members = {path.relative_to(unpacked).as_posix(): path for path in unpack(copy, unpacked)}
        for member, path in members.items():
            uploads.files[readable.claim(member)] = path.relative_to(folder).as_posix()
            size += path.stat().st_size
        # Each archive is checked before it is unpacked. This catches many that are each small enough.
        limits.check_unpacked("The input", len(uploads.files), size)


def named_files(inputs: Sequence[Path], jobs_root: Path) -> tuple[list[tuple[str, Path]], list[str]]:
    """The files to read, each with its name, and notices about earlier results in the input folders."""
    files, notices = [], list[str]()
    for path in inputs:
        if path.is_dir():
            kept, said = _without_results(_files_in(path, jobs_root), jobs_root)
            files += [(file.relative_to(path).as_posix(), file) for file in kept]
            notices += said
        elif path.is_file():
            files.append((path.name, path))
        else:
            raise NotFound(f"There is no file or folder {str(path)!r}.")
    return files, notices


def job_copies(folder: Path, jobs_root: Path) -> dict[str, str]:
    """The SHA-256, by name, of the files that equal those of the job that the folder's report names.

    This recognises the results in a folder that has no record of them.
    """
    with suppress(OSError, ValueError, LookupError, TypeError):
        job = jobs_root / json.loads((folder / "curation_report.json").read_bytes())["job_id"]
        if job.parent == jobs_root and job.name != ".." and not job.samefile(folder):
            return {
                file.name: digest
                for file in job.glob("[!.]*")
                if file.is_file()
                and (folder / file.name).is_file()
                and (digest := sha256(folder / file.name)) == sha256(file)
            }
    return {}


def _files_in(folder: Path, jobs_root: Path) -> list[Path]:
    is_in_job = folder.resolve().is_relative_to(jobs_root)
    return [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        and not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
        and (is_in_job or not file.resolve().is_relative_to(jobs_root))
    ]


def _without_results(files: list[Path], jobs_root: Path) -> tuple[list[Path], list[str]]:
    """Leave out what Harmonizer wrote, unless it has been changed or there is nothing else."""
    written: dict[Path, list[str]] = {}
    for folder in {file.parent for file in files}:
        written |= {folder / name: entry.sha256 for name, entry in read_record(folder).items()}
        written |= {folder / name: [digest] for name, digest in job_copies(folder, jobs_root).items()}
    results = [file for file in files if file in written]
    skipped = [file for file in results if sha256(file) in written[file]] if results != files else []
    fates = {
        "Earlier results were left out of the input": skipped,
        "Earlier results were read as input": [file for file in results if file not in skipped],
    }
    notices = [f"{fate}: {', '.join(map(str, paths))}." for fate, paths in fates.items() if paths]
    return [file for file in files if file not in skipped], notices


class _Names:
    """Makes names unique, ignoring case, since uploads from different folders can share one."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._folded = {name.casefold() for name in taken}

    def claim(self, name: str) -> str:
        path, number = Path(name), 1
        while name.casefold() in self._folded:
            number += 1
            name = path.with_stem(f"{path.stem} ({number})").as_posix()
        self._folded.add(name.casefold())
        return name
