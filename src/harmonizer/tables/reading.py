"""From a file to its tables."""

import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from python_calamine import load_workbook

from harmonizer.errors import NotFound, UnreadableInput
from harmonizer.tables.model import Column, Note, Source, Table
from harmonizer.tables.options import DETECT, ReadOptions


@dataclass(frozen=True)
class Inputs:
    tables: tuple[Table, ...]
    notes: tuple[Note, ...]
    documents: dict[str, str]


def _sheets(path: Path) -> dict[str, list[list[str]]]:
    data = path.read_bytes()
    if data.startswith((b"PK", b"\xd0\xcf")):
        book = load_workbook(path)
        return {
            name: [
                [str(cell).removesuffix(".0").strip() for cell in row]
                for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            ]
            for name in book.sheet_names
        }
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    delimiter = max(",\t;|", key=text.partition("\n")[0].count)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    return {"": [[cell.strip() for cell in row] for row in rows]}


def sheet_names(path: Path) -> list[str]:
    return [name for name in _sheets(path) if name]


def raw_rows(path: Path, options: ReadOptions = DETECT, limit: int = 30) -> list[list[str]]:
    sheets = _sheets(path)
    return sheets[options.sheet or next(iter(sheets))][:limit]


def read_tables(path: Path, options: ReadOptions = DETECT, name: str | None = None) -> list[Table]:
    name, sheets, tables = name or path.name, _sheets(path), []
    if options.sheet and options.sheet not in sheets:
        raise NotFound(f"{name} has no sheet {options.sheet!r}. Its sheets are {list(sheets)}.")
    for sheet, rows in sheets.items():
        if len(rows) < 2 or options.sheet not in (None, sheet):
            continue
        widths = [sum(map(bool, row)) for row in rows[:30]]
        top = next(at for at, width in enumerate(widths) if width >= max(widths) / 2)
        body = [row + [""] * len(rows[top]) for row in rows[top + 1 :] if any(row)]
        columns: dict[str, Column] = {}
        for at, title in enumerate(rows[top]):
            title = title if title and title not in columns else f"{title} ({at + 1})".strip()
            columns[title] = Column.from_texts(title, (row[at] for row in body), Source(name, sheet, at + 1))
        tables.append(Table(name, sheet, tuple(columns.values()), top + 1))
    if not tables:
        raise UnreadableInput(f"{name} holds no rows.")
    return tables


def read_inputs(files: Mapping[str, Path], options: Mapping[str, ReadOptions] = {}) -> Inputs:
    read = (read_tables(path, options.get(name, DETECT), name) for name, path in files.items())
    return Inputs(tuple(table for tables in read for table in tables), (), {})
