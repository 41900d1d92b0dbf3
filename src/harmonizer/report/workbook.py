"""A workbook with a sheet for each interface, and one row of slot titles above the rows."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from harmonizer.recipe.output import Output, OutputColumn, as_text
from harmonizer.schema import Interface

EXCEL_ROWS = 1_048_575
EXCEL_CELL_LENGTH = 32_767


def why_no_workbook(output: Output) -> str | None:
    """Why the output does not fit a workbook, or None. Excel would silently cut off rows and long cells."""
    if output.row_count > EXCEL_ROWS:
        return f"A workbook holds at most {EXCEL_ROWS:,} rows. Use harmonized.csv, or split the file."
    for slot, column in output.columns.items():
        for index, value in enumerate(column.values):
            if isinstance(value, str) and len(value) > EXCEL_CELL_LENGTH and column.counts[index]:
                return f"A value of {slot} is longer than the {EXCEL_CELL_LENGTH:,} characters of a cell."
    return None


def write_workbook(sheets: Mapping[Interface, Sequence[OutputColumn]], path: Path) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(str(path), {"in_memory": True}) as book:
        # A fixed date, so that the same rows give the same bytes.
        book.set_properties({"created": datetime(2000, 1, 1)})
        for interface, columns in sheets.items():
            _write_sheet(book, interface, columns)


def _write_sheet(book: Any, interface: Interface, columns: Sequence[OutputColumn]) -> None:
    sheet = book.add_worksheet((interface.sheet_name or interface.title)[:31])
    sheet.freeze_panes(1, 1)
    bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
    for position, column in enumerate(columns):
        slot = column.slot
        is_numeric = slot.type in ("integer", "float") and not slot.multivalued
        # The text format stops Excel from turning a typed depth such as 1-5 into a date.
        sheet.set_column(
            position, position, min(max(len(slot.label) + 2, 14), 40), None if is_numeric else text
        )
        sheet.write_string(0, position, slot.label, bold)
        for row, code in enumerate(column.codes.tolist(), start=1):
            value = column.values[code]
            if value is not None and is_numeric:
                sheet.write_number(row, position, value)
            elif value is not None:
                sheet.write_string(row, position, as_text(value))
