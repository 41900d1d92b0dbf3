"""Reading files into tables of text."""

from harmonizer.tables.model import Cell, Column, Indices, Note, Source, Table

__all__ = ["Cell", "Column", "Indices", "Note", "Source", "Table"]
