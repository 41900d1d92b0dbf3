"""Read files into tables of text."""

from harmonizer.tables.archive import is_archive, unpack
from harmonizer.tables.decoding import Guess
from harmonizer.tables.inputs import Inputs, read_inputs
from harmonizer.tables.model import Cell, Column, Fate, MarkedRows, Note, Source, Table, distinct_rows
from harmonizer.tables.options import ReadOptions
from harmonizer.tables.origins import Indices, Origins
from harmonizer.tables.reading import raw_rows, read_tables, sheet_names

__all__ = [
    "Cell",
    "Column",
    "Fate",
    "Guess",
    "Indices",
    "Inputs",
    "MarkedRows",
    "Note",
    "Origins",
    "ReadOptions",
    "Source",
    "Table",
    "distinct_rows",
    "is_archive",
    "raw_rows",
    "read_inputs",
    "read_tables",
    "sheet_names",
    "unpack",
]
