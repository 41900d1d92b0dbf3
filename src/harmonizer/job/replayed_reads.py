"""Making a recipe's reading options follow files and sheets that have other names now."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from harmonizer.errors import HarmonizerError
from harmonizer.ledger.workspace import Workspace, read_options
from harmonizer.recipe.reshape import header_overlap
from harmonizer.recipe.reshape.shaping import SAME_TABLE
from harmonizer.recipe.steps import AnyStep, Read, TableStep
from harmonizer.tables import read_tables, sheet_names
from harmonizer.tables.decoding import is_utf8
from harmonizer.tables.reading import read_bytes


@dataclass(frozen=True)
class Fit:
    """A way to read a file that gives the headers that the recipe knows."""

    read: Read
    original: Read
    overlap: float


def follow_reads(steps: Sequence[AnyStep], stated: Sequence[Read], workspace: Workspace) -> list[AnyStep]:
    """A recipe's steps, with its `read` steps fitted to a job's files. A doubt becomes an assumption.

    `stated` holds the options that were given with the job. They outrank the recipe's.
    """
    reads = {step.file: step for step in steps if isinstance(step, Read)}
    tables = [step for step in steps if isinstance(step, TableStep)]
    given = {step.file: step for step in stated}
    flags = given.get(None, Read())
    finder = _Finder(workspace, tables, flags)
    lost = [step for file, step in reads.items() if file and file not in workspace.files and step.options()]
    fits: dict[str, list[Fit]] = {}
    broken: dict[str, Read] = {}
    for name in (name for name in workspace.files if name not in given):
        if name not in reads and (possible := [step for step in lost if finder.may_be(step, name)]):
            fits[name] = finder.fits(name, possible)
        own = reads.get(name) or (None if None in given else reads.get(None))
        if own and own.sheet and not fits.get(name) and not finder.has_sheet(name, own.sheet):
            fits[name], broken[name] = finder.fits(name, [own]), own

    placed = {each.original for found in fits.values() for each in found}
    unplaced = (step for step in lost if step not in placed)
    fitted: dict[str | None, Read] = {}
    for name, found in fits.items():
        if found:
            is_sure = len({each.read for each in found}) == 1 and found[0].read.sheet == (
                flags.sheet or found[0].original.sheet
            )
            doubt = "" if is_sure else f"{_told(found[0].original)} This way was found by its headers."
            fitted[name] = found[0].read.model_copy(
                update={"assumption": doubt or found[0].original.assumption}
            )
        elif original := broken.get(name) or (not flags.sheet and next(unplaced, None)):
            doubt = f"{_told(original)} That does not give its headers in {name}."
            fitted[name] = flags.model_copy(update={"file": name, "assumption": doubt})
    moved = {step for step in lost if step in placed} | {reads[name] for name in fitted if name in reads}
    # These go first, because a step for all files fits only once the exceptions are in force.
    return [*fitted.values(), *(step for step in steps if not (isinstance(step, Read) and step in moved))]


class _Finder:
    def __init__(self, workspace: Workspace, tables: Sequence[TableStep], flags: Read) -> None:
        self.workspace, self.tables, self.flags = workspace, tables, flags
        self._headers: dict[Read, list[tuple[str, ...]]] = {}

    def may_be(self, lost: Read, name: str) -> bool:
        """Whether a file can be the one that a step names, and is not another of the recipe's files.

        Table steps keep their first names through replays, so they may call the same file otherwise.
        """
        return not self._tables_in(name) or bool(lost.columns and not self._tables_in(lost.file))

    def has_sheet(self, name: str, sheet: str) -> bool:
        return sheet.strip().casefold() in (each.strip().casefold() for each in self._sheets(name))

    def fits(self, name: str, originals: Sequence[Read]) -> list[Fit]:
        """The ways to read a file that come closest to the recipe's headers, if any comes close."""
        found = []
        for original in originals:
            known = {original.columns, *(each.columns for each in self._tables_in(original.file))}
            for read in self._ways(name, original):
                overlaps = (header_overlap(old, new) for new in self._read(read) for old in known)
                found.append(Fit(read, original, max(overlaps, default=0)))
        best = max([SAME_TABLE, *(each.overlap for each in found)])
        return [each for each in found if each.overlap == best]

    def _tables_in(self, file: str | None) -> list[TableStep]:
        return [each for each in self.tables if not file or f"{each.table}:".startswith(f"{file}:")]

    def _ways(self, name: str, original: Read) -> Iterator[Read]:
        read = Read(file=name, **original.options() | self.flags.options())
        if original.encoding and not self.flags.encoding:
            data = read_bytes(self.workspace.files[name], name)
            if not data.isascii() and is_utf8(data):  # It was saved anew, and its headers may not show it.
                read = read.model_copy(update={"encoding": None})
        if not read.sheet or self.has_sheet(name, read.sheet):
            yield read
        else:
            yield from (read.model_copy(update={"sheet": sheet}) for sheet in self._sheets(name))

    def _sheets(self, name: str) -> list[str]:
        with suppress(HarmonizerError):  # Reading the job's files reports it.
            return sheet_names(self.workspace.files[name])
        return []

    def _read(self, read: Read) -> list[tuple[str, ...]]:
        """The headers of each table that a step gives."""
        if read not in self._headers:
            name, self._headers[read] = read.file or "", []
            options = read_options(read, self.workspace.encodings.get(name))
            with suppress(HarmonizerError):
                tables = read_tables(self.workspace.files[name], options, name)
                self._headers[read] = [tuple(table.by_name) for table in tables]
        return self._headers[read]


def _told(step: Read) -> str:
    return f"The recipe says: {step.describe()}."
