"""How a file is read, for a person to check."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from harmonizer.errors import HarmonizerError
from harmonizer.files import scratch_directory
from harmonizer.recipe.steps import Read
from harmonizer.tables import (
    Guess,
    ReadOptions,
    Table,
    is_archive,
    raw_rows,
    read_inputs,
    sheet_names,
    unpack,
)
from harmonizer.tables.documents import document_text, is_document
from harmonizer.tables.reading import read_bytes

ROWS_BELOW_HEADER = 5
ROWS = 40
COLUMNS = 60
CELL_LENGTH = 80


class Preview(BaseModel):
    file: str
    read: Read
    """What was stated about the file. The rest was detected."""
    error: str | None = None
    members: list[str] = []
    """The files within an archive."""
    words: int | None = None
    """How long it is, if it is a document and no table."""
    sheets: list[str] = []
    sheet: str | None = None
    header_row: int | None = None
    transposed: bool = False
    row_count: int = 0
    headers: list[str] = []
    other_tables: list[str] = []
    """Further sheets that hold data."""
    rows: list[list[str]] = []
    """The first rows as they stand in the file: item n is row n + 1."""
    marked: list[str] = []
    """Which of `hidden_rows` and `struck_rows` the file has."""
    notes: list[str] = []


def previews(files: Mapping[str, Path], reads: Sequence[Read]) -> list[Preview]:
    return [preview(name, path, reads) for name, path in files.items()]


def preview(name: str, path: Path, reads: Sequence[Read], guess: Guess | None = None) -> Preview:
    """Preview how a file is read. An unreadable one gets an `error`, and as much of a preview as there is."""
    by_file = {step.file: step for step in reads}
    read = by_file.get(name) or by_file.get(None)
    result = Preview(file=name, read=Read(file=name, **(read or Read()).options()))
    options = ReadOptions(**result.read.options(), guess=guess)
    try:
        if is_archive(path):
            result.members = _members(path)
            return result
        if is_document(name) and not options.marks_data:
            result.words = len(document_text(read_bytes(path, name), name, options).split())
            return result
        result.sheets = sheet_names(path)
        try:
            inputs = read_inputs({name: path}, {name: options})
            _describe(result, inputs.tables)
            result.notes += [note.message for note in inputs.notes]
        except HarmonizerError as error:
            result.error, result.sheet = str(error), options.sheet
        limit = min(max(result.header_row or 0, 1) + ROWS_BELOW_HEADER, ROWS)
        rows = raw_rows(path, replace(options, sheet=result.sheet), limit)
        result.rows = [[cell[:CELL_LENGTH] for cell in row[:COLUMNS]] for row in rows]
    except HarmonizerError as error:
        result.error = result.error or str(error)
    return result


def _describe(result: Preview, tables: tuple[Table, ...]) -> None:
    table = tables[0]
    result.sheet, result.header_row, result.transposed = (
        table.sheet or None,
        table.header_row,
        table.transposed,
    )
    result.row_count, result.headers = table.row_count, list(table.by_name)
    result.other_tables = [each.sheet for each in tables[1:]]
    result.marked = sorted({marked.option for each in tables for marked in each.marked})
    result.notes = [note.message for note in table.notes]


def _members(path: Path) -> list[str]:
    with scratch_directory(Path(tempfile.gettempdir())) as scratch:
        folder = scratch / "unpacked"
        return [member.relative_to(folder).as_posix() for member in unpack(path, folder)]
