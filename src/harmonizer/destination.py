"""Write into a user's folder without losing any of the user's files.

A hidden record in the folder holds the name and SHA-256 of each file that a command wrote there. A command
replaces or removes only the files that are recorded as its own and are unchanged.
"""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from harmonizer.errors import Conflict, HarmonizerError
from harmonizer.files import scratch_directory, write_atomically

RECORD = ".harmonizer-files.json"


class Written(NamedTuple):
    command: str
    sha256: list[str]
    """Has the old and the new content while a file is replaced, so that a crash leaves it recognisable."""


class Destination:
    """A folder that `command` writes to. Raises `HarmonizerError` if it cannot be written.

    `inputs` are never replaced. `proven` has the SHA-256, by name, of files that the record lacks but that
    the caller knows to be the command's. `alternative` completes the advice "Move them, or ...".
    """

    def __init__(
        self,
        folder: Path,
        command: str,
        inputs: Iterable[Path] = (),
        proven: Mapping[str, str] = {},
        alternative: str = "give --out another folder",
    ) -> None:
        self.folder, self.command, self.alternative = folder, command, alternative
        self._inputs = [path for path in inputs if path.exists()]
        self._proven = {name: Written(command, [digest]) for name, digest in proven.items()}
        nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
        if not nearest.is_dir():
            kind = "a file" if nearest.exists() else "a broken link"
            raise HarmonizerError(f"{nearest} is {kind}, not a folder. Move it, or {alternative}.")
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise HarmonizerError(f"{nearest} is read-only. Change its permissions, or {alternative}.")

    def recorded(self) -> set[str]:
        """The names of the files that this command wrote here, changed or not."""
        return {name for name, written in self._record().items() if written.command == self.command}

    def is_input(self, name: str) -> bool:
        path = self.folder / name
        return path.exists() and any(map(path.samefile, self._inputs))

    def protected(self, names: Iterable[str]) -> dict[str, str]:
        """Those of `names` that may be neither replaced nor removed, each with the reason."""
        record, reasons = self._record(), {}
        for name in sorted(names):
            path, written = self.folder / name, record.get(name)
            if not os.path.lexists(path):
                continue
            if self.is_input(name):
                reasons[name] = "read as input"
            elif path.is_symlink() or not path.is_file():
                reasons[name] = "a link or a folder"
            elif written is None:
                reasons[name] = "not known to be written by Harmonizer"
            elif sha256(path) not in written.sha256:
                reasons[name] = "changed since Harmonizer wrote it"
            elif written.command != self.command:
                reasons[name] = f"written by `{written.command}`"
        return reasons

    def check(self, names: Iterable[str], new: Mapping[str, Path] = {}) -> None:
        """Raise `Conflict` if one of `names` is protected, unless it has the bytes of its `new` file."""
        by_reason = defaultdict(list)
        for name, reason in self.protected(names).items():
            path = self.folder / name
            if not (name in new and path.is_file() and sha256(path) == sha256(new[name])):
                by_reason[reason].append(name)
        if by_reason:
            listed = "; ".join(f"{', '.join(names)} ({reason})" for reason, names in by_reason.items())
            them = "it" if sum(map(len, by_reason.values())) == 1 else "them"
            raise Conflict(
                f"Nothing was written to {self.folder.absolute()}, because that would replace or remove "
                f"{listed}. Move {them}, or {self.alternative}."
            )

    @contextmanager
    def staging(self, remove_stale: bool = True) -> Iterator[Path]:
        """Yield a scratch folder to fill, and then move its files into place, or refuse and move none.

        With `remove_stale`, the command's other files go, since they would pass for this run's.
        """
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with scratch_directory(self.folder) as scratch:
                yield scratch
                files = (path for path in scratch.rglob("*") if path.is_file())
                new = {path.relative_to(scratch).as_posix(): path for path in files}
                self.move_in(new, self.recorded() if remove_stale else ())
        except OSError as error:
            raise HarmonizerError(
                f"Cannot write to {self.folder.absolute()}: {error.strerror or error}. "
                f"Check its free space and permissions, or {self.alternative}."
            ) from error

    def move_in(self, new: Mapping[str, Path], superseded: Iterable[str]) -> None:
        """Move in files that are on the folder's disk, and remove the `superseded` that none replaces."""
        stale = set(superseded) - set(new)
        self.check({*new, *stale}, new)
        # An input or a link that passed the check has the right bytes, and stays as it is.
        moved = [name for name in new if not self.is_input(name) and not (self.folder / name).is_symlink()]
        record = self._record()
        after = {name: Written(self.command, [sha256(new[name])]) for name in moved}
        during = {
            name: Written(self.command, record.get(name, written).sha256 + written.sha256)
            for name, written in after.items()
        }
        self._save(record | during)
        for name in moved:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            new[name].replace(self.folder / name)
        for name in stale:
            (self.folder / name).unlink(missing_ok=True)
        self._save({name: written for name, written in (record | after).items() if name not in stale})

    def _record(self) -> dict[str, Written]:
        return read_record(self.folder) | self._proven

    def _save(self, record: Mapping[str, Written]) -> None:
        entries = {name: written._asdict() for name, written in record.items()}
        write_atomically(self.folder / RECORD, json.dumps(entries, indent=1, sort_keys=True) + "\n")


def read_record(folder: Path) -> dict[str, Written]:
    """What commands wrote to a folder, by name. A damaged record is empty, which protects every file."""
    with suppress(OSError, ValueError, TypeError, AttributeError):
        entries = json.loads((folder / RECORD).read_bytes()).items()
        return {
            name: Written(str(entry.get("command")), list(entry.get("sha256")))
            for name, entry in entries
            if not Path(name).anchor and ".." not in Path(name).parts
        }
    return {}


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
