"""Run as a script: reads a workbook on standard input and pickles its cells to standard output.

A damaged workbook can make calamine abort or loop, which must not take the server with it. Calamine also
allocates every cell up to the last filled one, so stray cells far from the table are taken out first.
This file imports nothing from the package, so that it starts at once.
"""

import io
import pickle
import posixpath
import re
import sys
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MAX_CELLS = 60_000_000
GAPS = (10_000, 200)
"""The blank rows, and the blank columns, beyond which a few cells are strays."""
MAX_STRAYS = 100

_XLSX_CELL = re.compile(rb'<((?:\w+:)?c) [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</).*?</\1>', re.DOTALL)
_XLSX_SPAN = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"')
_ODS_PART = re.compile(
    rb"<table:(table|table-row)(?=[\s/>])([^>]*)>|<table:((?:covered-)?table-cell)\b([^>]*?)(?:/>|>(.*?)</table:\3>)",
    re.DOTALL,
)


class Filled(NamedTuple):
    """A cell that is not blank, counted from 0, and its bytes in the sheet's XML."""

    row: int
    column: int
    span: tuple[int, int] = (0, 0)


class TooLarge(Exception):
    """Has the name, last row and last column of a sheet."""


def _strays(sheet: str, cells: Callable[[], Iterable[Filled]]) -> list[Filled]:
    """A sheet's stray cells. Raises `TooLarge` if the others still span too much."""
    rows, columns = Counter[int](), Counter[int]()
    for cell in cells():
        rows[cell.row] += 1
        columns[cell.column] += 1
    last_row, last_column = _last_line(rows, GAPS[0]), _last_line(columns, GAPS[1])
    if (last_row + 1) * (last_column + 1) > MAX_CELLS:
        raise TooLarge(sheet, last_row, last_column)
    if (last_row, last_column) == (max(rows, default=0), max(columns, default=0)):
        return []
    return [cell for cell in cells() if cell.row > last_row or cell.column > last_column]


def _last_line(counts: Counter[int], gap: int) -> int:
    """The last row or column before the strays, given the number of cells in each."""
    lines, beyond, most = sorted(counts), 0, min(MAX_STRAYS, counts.total() / 2)
    last = lines[-1] if lines else 0
    for line, before in zip(lines[::-1], lines[-2::-1], strict=False):
        if (beyond := beyond + counts[line]) > most:
            break
        if line - before > gap:
            last = before
    return last


@cache
def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters[::-1])) - 1


def _xlsx_cells(xml: bytes) -> Iterator[Filled]:
    return (Filled(int(each[3]) - 1, _column(each[2]), each.span()) for each in _XLSX_CELL.finditer(xml))


def _xlsx_strays(book: zipfile.ZipFile) -> Iterator[tuple[str, str, list[Filled]]]:
    """Yield each sheet's name, its part of the zip, and its strays."""
    links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
    targets = {each.get("Id"): each.get("Target", "") for each in links}
    for sheet in ElementTree.fromstring(book.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        part = posixpath.normpath(posixpath.join("/xl", targets.get(link, ""))).lstrip("/")
        xml, name = book.read(part) if part in book.namelist() else b"", sheet.get("name", "")
        span = _XLSX_SPAN.search(xml, 0, 5000)
        # A well-filled sheet costs no more than its cells do, so it is spared the search.
        if not span or (_column(span[1]) + 1) * int(span[2]) > min(4 * xml.count(b"</c>"), MAX_CELLS):
            yield name, part, _strays(name, partial(_xlsx_cells, xml))


def _ods_strays(book: zipfile.ZipFile) -> Iterator[tuple[str, str, list[Filled]]]:
    def lines(attributes: bytes, after: int) -> list[int]:
        """The rows or columns of an element. Of a long repeat, only enough that no gap appears in it."""
        count = int(match[1]) if (match := re.search(rb'-repeated="(\d+)"', attributes)) else 1
        return [*range(after + 1, after + count, min(GAPS)), after + count]

    sheets: dict[str, list[Filled]] = {}
    cells, rows, columns = list[Filled](), [-1], [-1]
    for match in _ODS_PART.finditer(book.read("content.xml")):
        if match[1] == b"table":
            (name,) = re.findall(rb"""table:name=("[^"]*"|'[^']*')""", match[2])
            cells = sheets.setdefault(ElementTree.fromstring(b"<a b=%b/>" % name).attrib["b"], [])
            rows = [-1]
        elif match[1]:
            rows, columns = lines(match[2], rows[-1]), [-1]
        else:
            columns = lines(match[4], columns[-1])
            if match[5] or b"value-type" in match[4]:
                cells += [Filled(row, column, match.span()) for row in rows for column in columns]
    return ((name, "content.xml", _strays(name, cells.copy)) for name, cells in sheets.items())


def _without_strays(data: bytes) -> tuple[bytes, dict[str, list[Filled]]]:
    """An XLSX or ODS file without its strays, and those by sheet. Any other file stays as it is."""
    if not data.startswith(b"PK"):
        return data, {}
    book = zipfile.ZipFile(io.BytesIO(data))
    is_xlsx = {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(book.namelist())
    sheets = _xlsx_strays(book) if is_xlsx else _ods_strays(book) if "content.xml" in book.namelist() else ()
    if not (found := [each for each in sheets if each[2]]):
        return data, {}
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as copy:
        for name in book.namelist():
            content = bytearray(book.read(name))
            spans = {cell.span for _, part, cells in found if part == name for cell in cells}
            for start, end in sorted(spans, reverse=True):
                del content[start:end]
            copy.writestr(name, content)
    return buffer.getvalue(), {sheet: cells for sheet, _, cells in found}


def _cells_of(rows: list[list[Any]]) -> Iterator[Filled]:
    for row, values in enumerate(rows):
        if values.count("") < len(values):
            yield from (Filled(row, column) for column, value in enumerate(values) if value != "")


def _trimmed(sheet: str, rows: list[list[Any]]) -> tuple[list[list[Any]], list[Filled]]:
    """The rows without their strays, and those. This serves XLS, which is small enough to load whole."""
    if not (strays := _strays(sheet, partial(_cells_of, rows))):
        return rows, []
    for cell in strays:
        rows[cell.row][cell.column] = ""
    kept = list(_cells_of(rows))
    height, width = max(cell.row for cell in kept) + 1, max(cell.column for cell in kept) + 1
    return [row[:width] for row in rows[:height]], strays


def _limit_memory(size: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # Not every system has such limits.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (size, size))


def _sheets(data: bytes) -> list[tuple[Any, ...]]:
    data, strays = _without_strays(data)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = []
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet, far = book.get_sheet_by_name(about.name), strays.get(about.name, [])
            if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MAX_CELLS:
                raise TooLarge(about.name, *sheet.end)
            rows = sheet.to_python(skip_empty_area=False) if sheet.end else []
            if not data.startswith(b"PK"):
                rows, far = _trimmed(about.name, rows)
            merges = [(*start, *end) for start, end in sheet.merged_cell_ranges or ()]
            is_hidden = about.visible != SheetVisibleEnum.Visible
            sheets.append((about.name, is_hidden, rows, merges, [cell[:2] for cell in far]))
    return sheets


def _load(data: bytes) -> object:
    try:
        return _sheets(data)
    except PasswordError:
        return "password"
    except TooLarge as error:
        return error.args


if __name__ == "__main__":
    content = sys.stdin.buffer.read()
    _limit_memory(2**31 + 60 * len(content))
    pickle.dump(_load(content), sys.stdout.buffer)
