"""Sort a job's files and sheets into data, dictionaries and documents."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from harmonizer.errors import TooLarge, UnreadableInput
from harmonizer.tables.decoding import decode
from harmonizer.tables.dictionary import Dictionary, apply_dictionaries, comment_dictionary, read_dictionary
from harmonizer.tables.documents import document_text, is_document, plain_signs
from harmonizer.tables.flmd import Listing, hints_for, read_flmd
from harmonizer.tables.grid import Grid
from harmonizer.tables.layout import build_table
from harmonizer.tables.model import Note, Table
from harmonizer.tables.options import DETECT, ReadOptions
from harmonizer.tables.ranking import is_prose, sample_table_score, why_not_data
from harmonizer.tables.reading import read_bytes, read_grids, select_sheets, sheet_names

MAX_DOCUMENT = 20_000
_README_SUFFIXES = ("", ".txt", ".md", ".rst")
_CODE_SUFFIXES = {
    ".r",
    ".py",
    ".m",
    ".sh",
    ".ipynb",
    ".fasta",
    ".fa",
    ".fastq",
    ".prj",
    ".yaml",
    ".yml",
}


@dataclass(frozen=True)
class Inputs:
    tables: tuple[Table, ...]
    """The data tables, the best candidate for the main table first."""
    notes: tuple[Note, ...]
    """Files and sheets that were not read as data, and why. Each table has its own notes too."""
    documents: dict[str, str]
    """The start of each README-like file or sheet, by name."""
    papers: dict[str, str] = field(default_factory=dict)
    """The whole of each running text, such as a manuscript, by name."""
    listings: tuple[Listing, ...] = ()
    """What file-level metadata says about each file."""


def read_inputs(files: Mapping[str, Path], options: Mapping[str, ReadOptions] = {}) -> Inputs:
    """Read files keyed by display name. Raises `UnreadableInput` only if none holds a data table."""
    sorter, options = _Sorter(), _with_sheet_where_it_is(files, options)
    for name, path in files.items():
        try:
            sorter.add_file(name, path, options.get(name, DETECT), is_alone=len(files) == 1)
        except UnreadableInput as error:
            sorter.note_unreadable(name, error)
    tables = sorter.build_tables()
    if not tables:
        raise UnreadableInput(sorter.why_no_table())
    lent = (apply_dictionaries(table, [comment_dictionary(table), *sorter.dictionaries]) for table in tables)
    ranked = tuple(sorted(lent, key=sample_table_score, reverse=True))
    return Inputs(ranked, tuple(sorter.notes), sorter.documents, sorter.papers, tuple(sorter.listings))


def _with_sheet_where_it_is(
    files: Mapping[str, Path], options: Mapping[str, ReadOptions]
) -> Mapping[str, ReadOptions]:
    """A sheet that is named for all files concerns those that have it. If none has, reading says so."""
    asked = {name: each for name, each in options.items() if each.sheet and each.for_all_files}
    lacking = {
        name: replace(each, sheet=None)
        for name, each in asked.items()
        if len(files) > 1 and not _has_sheet(files[name], each)
    }
    if len(lacking) == len(asked):
        lacking = {name: each for name, each in lacking.items() if is_document(name)}
    return {**options, **lacking}


def _has_sheet(path: Path, options: ReadOptions) -> bool:
    with suppress(UnreadableInput):
        return str(options.sheet).strip().casefold() in (
            each.strip().casefold() for each in sheet_names(path)
        )
    return False


@dataclass
class _Sorter:
    candidates: list[tuple[Grid, ReadOptions]] = field(default_factory=list)
    dictionaries: list[Dictionary] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    documents: dict[str, str] = field(default_factory=dict)
    papers: dict[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)

    def add_file(self, name: str, path: Path, options: ReadOptions, is_alone: bool) -> None:
        file = PurePosixPath(name.lower())
        if not options.marks_data and not is_alone and file.suffix in _CODE_SUFFIXES:
            self.notes.append(Note("skipped-file", f"{name} was skipped: it is not a table."))
            return
        is_plain = file.suffix in _README_SUFFIXES
        if is_document(name) and not is_alone and not (options.marks_data and is_plain):
            self.papers[name] = document_text(read_bytes(path, name), name, options)
            self._add_document(name, _read_text(path, name, options) if is_plain else None)
            return
        grids = read_grids(path, options, name)
        wanted = select_sheets(grids, options)
        for grid in grids:
            is_asked_for = grid in wanted and options.marks_data and len(wanted) == 1
            if len(grids) > 1 and grid is not wanted[0] and not len(grid.used_rows):
                continue
            if not is_asked_for and self._take_metadata(grid, path, options):
                continue
            if grid in wanted:
                self.candidates.append((grid, options))
            else:
                self.notes.append(
                    Note("skipped-sheet", f"{grid.name} was skipped: another sheet was chosen.")
                )

    def _take_metadata(self, grid: Grid, path: Path, options: ReadOptions) -> bool:
        if (listings := read_flmd(grid)) is not None:
            self.listings += listings
            self._add_document(_key(grid), _text(grid), "a description of the files")
        elif dictionary := read_dictionary(grid):
            self.dictionaries.append(dictionary)
            self._add_document(_key(grid), _text(grid), "a data dictionary")
        elif is_prose(grid):
            text = _text(grid) if grid.sheet else _read_text(path, grid.file, options)
            self._add_document(_key(grid), text)
            self.papers[_key(grid)] = plain_signs(text.replace("\n", "\n\n") if grid.sheet else text)
        else:
            return False
        return True

    def _add_document(self, name: str, text: str | None, kind: str = "running text") -> None:
        if text is not None:
            self.documents[name] = text[:MAX_DOCUMENT]
        self.notes.append(Note("document", f"{name} was read as {kind}, not as data."))

    def note_unreadable(self, name: str, error: UnreadableInput) -> None:
        """Note an unreadable file. One with a table's suffix may hold samples, so it becomes a question."""
        is_table = PurePosixPath(name.lower()).suffix in (
            ".csv",
            ".tsv",
            ".dat",
            ".xlsx",
            ".xls",
            ".ods",
            ".zip",
        )
        if is_table and isinstance(error, TooLarge):
            raise error
        self.notes.append(Note("unreadable", str(error), uncertain=is_table))

    def build_tables(self) -> list[Table]:
        tables, aside = [], []
        for grid, options in self.candidates:
            if grid.sheet and not len(grid.used_rows) and len(self.candidates) > 1:
                continue
            try:
                table = build_table(grid, options, hints_for(grid.file, self.listings))
            except UnreadableInput as error:
                self.note_unreadable("" if grid.sheet else grid.file, error)
                continue
            if reason := not options.sheet and why_not_data(grid, table):
                aside.append((grid, table, reason))
            else:
                tables.append(table)
        # Keep the only tables there are despite their names, unless a sheet of data was unreadable.
        if not tables and not any(note.code == "unreadable" for note in self.notes):
            return [table for _, table, _ in aside]
        for grid, _, reason in aside:
            self.notes.append(
                Note("skipped-sheet" if grid.sheet else "skipped-file", f"{grid.name} was skipped: {reason}.")
            )
            if not grid.hidden:
                self.documents[_key(grid)] = _text(grid)[:MAX_DOCUMENT]
        return tables

    def why_no_table(self) -> str:
        failures = [note.message for note in self.notes if note.code == "unreadable"]
        if len(failures) == 1:
            return failures[0]
        reasons = (failures or [note.message for note in self.notes])[:3]
        return " ".join(
            [
                "No table of data was found.",
                *reasons,
                *["Give a file with a header and rows."] * (not failures),
            ]
        )


def _read_text(path: Path, name: str, options: ReadOptions) -> str:
    return decode(read_bytes(path, name), name, options.encoding, options.guess)[0]


def _key(grid: Grid) -> str:
    return f"{grid.file}:{grid.sheet}" if grid.sheet else grid.file


def _text(grid: Grid) -> str:
    return "\n".join("\t".join(grid.row(at)).strip() for at in grid.rows_after(-1, 1000))
