"""Run as a script: reads a workbook on standard input and pickles its cells to standard output.

A damaged workbook can make calamine abort or loop, which must not take the server with it.
This file imports nothing from the package, so that it starts at once.
"""

import io
import pickle
import sys
from contextlib import suppress
from typing import Any

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MAX_CELLS = 60_000_000


def _limit_memory(size: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # Not every system has such limits.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (size, size))


def _sheets(data: bytes) -> list[tuple[Any, ...]] | str:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        return "password"
    sheets = []
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MAX_CELLS:
                return "size"
            rows = sheet.to_python(skip_empty_area=False) if sheet.end else []
            merges = [(*start, *end) for start, end in sheet.merged_cell_ranges or ()]
            sheets.append((about.name, about.visible != SheetVisibleEnum.Visible, rows, merges))
    return sheets


if __name__ == "__main__":
    content = sys.stdin.buffer.read()
    _limit_memory(2**31 + 60 * len(content))
    pickle.dump(_sheets(content), sys.stdout.buffer)
