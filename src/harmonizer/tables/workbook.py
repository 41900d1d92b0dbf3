"""Read the sheets of XLSX, XLS and ODS files as text."""

import pickle
import subprocess
import sys
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from typing import Any

from harmonizer.errors import UnreadableInput
from harmonizer.tables.cells import WORDS, words
from harmonizer.tables.display import as_text, hides_year, with_format
from harmonizer.tables.grid import Grid, Merge, letters
from harmonizer.tables.styles import OLE, Position, Styles, read_styles
from harmonizer.wording import listed

Loaded = list[tuple[Any, ...]] | tuple[str, int, int] | str
"""The sheets; or the name, last row and last column of one that is too large; or a key of `_PROBLEMS`."""

_PROBLEMS = {
    "password": "is protected by a password. Save a copy without one.",
    "damage": (
        "cannot be opened as a workbook: it is damaged, cut short, too large or another kind of document. "
        "Open it in a spreadsheet program and save it again as XLSX or CSV."
    ),
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06", OLE))


def read_workbook(data: bytes, name: str) -> list[Grid]:
    sheets = _load(data)
    if isinstance(sheets, tuple):
        sheet, row, column = sheets
        raise UnreadableInput(
            f"{name} (sheet {sheet!r}) spans too many cells, from A1 to {letters(column)}{row + 1}. "
            "Delete the cells far from the table, or save it as CSV."
        )
    if isinstance(sheets, str):
        raise UnreadableInput(f"{name} {_PROBLEMS[sheets]}")
    try:
        styles = read_styles(data)
    except Exception as error:  # Parsers of damaged files fail in every way there is.
        raise UnreadableInput(f"{name} {_PROBLEMS['damage']}") from error
    grids = []
    for sheet, hidden, rows, merges, strays in sheets:
        style = styles.get(sheet, Styles())
        grid = replace(
            _to_grid(rows, style),
            file=name,
            sheet=sheet,
            hidden=hidden,
            merges=tuple(Merge(*corners) for corners in [*merges, *style.merges]),
            hidden_rows=_within(style.hidden_rows, len(rows)),
            hidden_columns=_within(style.hidden_columns, len(rows[0]) if rows else 0),
            struck=frozenset(style.struck),
        )
        grids.append(_with_uncertain_notes(grid, style, strays))
    return grids


def _within(blocks: list[range], count: int) -> frozenset[int]:
    return frozenset(at for block in blocks for at in range(block.start, min(block.stop, count)))


def _load(data: bytes) -> Loaded:
    """Parse a workbook in a child process."""
    if data.startswith(OLE) and "EncryptedPackage".encode("utf-16-le") in data:
        return "password"
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py"))]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, check=True, timeout=20 + len(data) / 1e5
        )
    except subprocess.SubprocessError:
        return "damage"
    sheets: Loaded = pickle.loads(done.stdout)
    return sheets


def _to_grid(rows: list[list[Any]], styles: Styles) -> Grid:
    columns = list(zip(*rows, strict=True))
    texts = [_column_texts(column) for column in columns]
    holds_names = [_holds_names(column) for column in columns]
    for (row, at), code in styles.formats.items():
        if at < len(texts) and row < len(rows):
            texts[at][row] = with_format(columns[at][row], code, holds_names[at]) or texts[at][row]
    for (row, at), text in styles.texts.items():
        if at < len(texts) and row < len(rows):
            texts[at][row] = text
    points = frozenset(at for at, column in enumerate(columns) if float in map(type, column))
    return replace(Grid.from_rows(zip(*texts, strict=True)), field_counts=None, point_columns=points)


def _column_texts(column: tuple[Any, ...]) -> list[str]:
    kinds = list(map(type, column))
    # In a series of date-times, midnight comes back as a bare date.
    midnight = " 00:00" if kinds.count(datetime) > kinds.count(date) else ""
    cells = list(zip(kinds, column, strict=True))  # With its type, as True equals 1.
    texts = {(kind, value): as_text(value) + midnight * (kind is date) for kind, value in set(cells)}
    return [texts[cell] for cell in cells]


def _holds_names(column: tuple[Any, ...]) -> bool:
    titles = [words(cell) for cell in column[:20] if isinstance(cell, str) and cell]
    return any(title & {"id", "code"} or (title and title <= WORDS["identifiers"]) for title in titles)


def _with_uncertain_notes(grid: Grid, styles: Styles, strays: list[Position]) -> Grid:
    notes = []
    if strays:
        addresses = listed([f"{letters(at)}{row + 1}" for row, at in strays])
        message = f"skipped {addresses} as stray, being far from all other cells."
        notes.append(grid.note("far-cells", message, uncertain=True))
    if styles.uncalculated:
        row, at = styles.uncalculated[0]
        message = (
            f"formulas, the first in {letters(at)}{row + 1}, have no saved result and were read as blank. "
            "Open the file in a spreadsheet program and save it to calculate them."
        )
        notes.append(grid.note("uncalculated-formulas", message, uncertain=True))
    yearless = {
        at
        for (row, at), code in styles.formats.items()
        if hides_year(code) and at < grid.width and row < grid.height and grid.codes[at, row]
    }
    if yearless:
        message = (
            f"dates in column {', '.join(map(letters, sorted(yearless)))} are shown without a year. The "
            "spreadsheet may have supplied the year, or made a date of a range such as 5-10."
        )
        notes.append(grid.note("hidden-year", message, uncertain=True))
    return replace(grid, notes=tuple(notes))
