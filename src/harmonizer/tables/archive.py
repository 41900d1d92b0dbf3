"""Unpack a zip file without letting it write outside its folder or fill the disk."""

import lzma
import shutil
import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from harmonizer.errors import UnreadableInput
from harmonizer.limits import load_limits

DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError, ValueError)
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", "xl/workbook.xml"}


def is_archive(path: Path) -> bool:
    """Whether this is a zip of files, and not an office document, which is also a zip."""
    try:
        with path.open("rb") as stream:
            if stream.read(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
                return False
        with zipfile.ZipFile(path) as archive:
            return _DOCUMENT_PARTS.isdisjoint(archive.namelist())
    except DAMAGE:
        return path.suffix.lower() == ".zip" and path.is_file()


def unpack(archive: Path, folder: Path) -> list[Path]:
    """Write the archive's files under `folder` and list them. A refused archive leaves none behind."""
    written: list[Path] = []
    try:
        with zipfile.ZipFile(archive) as source:
            for member, target in _targets(source, archive.name, folder):
                target.parent.mkdir(parents=True, exist_ok=True)
                with source.open(member) as packed, target.open("xb") as unpacked:
                    written.append(target)
                    shutil.copyfileobj(packed, unpacked)
    except UnreadableInput:
        raise
    except DAMAGE as error:
        for path in written:
            path.unlink()
        raise UnreadableInput(f"{archive.name} cannot be unpacked ({error}). Zip the files again.") from error
    return written


def _targets(source: zipfile.ZipFile, name: str, folder: Path) -> list[tuple[zipfile.ZipInfo, Path]]:
    targets, size, limits = [], 0, load_limits()
    for member in source.infolist():
        path = PurePosixPath(member.filename.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or member.filename[1:3] in (":/", ":\\"):
            raise UnreadableInput(f"{name} holds {member.filename!r}, which points outside it. Zip it again.")
        is_clutter = any(part.startswith(".") or part == "__MACOSX" for part in path.parts)
        if not path.parts or member.filename.endswith(("/", "\\")) or is_clutter:
            continue
        if stat.S_ISLNK(member.external_attr >> 16):
            raise UnreadableInput(f"{name} holds a link, {member.filename!r}. Zip the file itself instead.")
        if member.flag_bits & 1:
            raise UnreadableInput(f"{name} is protected by a password. Zip the files again without one.")
        target = folder.joinpath(*path.parts)
        if not target.resolve().is_relative_to(folder.resolve()):
            raise UnreadableInput(f"{name} holds {member.filename!r}, which points outside it. Zip it again.")
        targets.append((member, target))
        # zipfile never yields more than a member's declared size, so the declared sizes can be trusted.
        size += member.file_size
        limits.check_unpacked(name, len(targets), size)
    if not targets:
        raise UnreadableInput(f"{name} holds no files.")
    return targets
