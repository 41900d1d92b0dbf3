"""Tables of text, in which every cell can be traced to the file it came from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from harmonizer.coded import Numerals, joined, picked, places_of
from harmonizer.errors import NotFound, did_you_mean
from harmonizer.tables.origins import Indices, Origins, taken

if TYPE_CHECKING:
    import pandas as pd

Fate = Literal["keep", "skip"]


@dataclass(frozen=True)
class Cell:
    """A place in a source file, counted from 1 as a spreadsheet program shows it."""

    file: str
    sheet: str
    row: int
    column: int

    @property
    def address(self) -> str:
        """
        >>> Cell("cores.csv", "", row=7, column=28).address
        'AB7'
        """
        letters, number = "", self.column
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row}"

    def __str__(self) -> str:
        return f"{self.file} {self.sheet}!{self.address}" if self.sheet else f"{self.file} {self.address}"


@dataclass(frozen=True)
class Source:
    """The column of a source file (its row, if the table was transposed) that cells were read from."""

    file: str
    sheet: str
    position: int
    transposed: bool = False

    def cell(self, line: int) -> Cell:
        row, column = (self.position, line) if self.transposed else (line, self.position)
        return Cell(self.file, self.sheet, row, column)


@dataclass(frozen=True, eq=False)
class Column:
    """A column stored by distinct value, so that work is done once per value and not per cell."""

    name: str
    """The header as written, trimmed, and made unique within its table."""
    values: Sequence[str]
    """The distinct texts, trimmed. A blank cell is `""`."""
    codes: Indices
    """For each row, its index into `values`."""
    lines: Indices
    """For each row, its line in the source; 0 where no source cell exists."""
    sources: tuple[Source, ...]
    source_codes: Indices | None = None
    """For each row, its index into `sources`. Needed only where a column was stacked from several."""
    unit: str = ""
    """From a unit row or a data dictionary. A unit within the header stays in `name`."""
    definition: str = ""
    """From a description row or a data dictionary."""
    missing_codes: tuple[str, ...] = ()
    """Texts that the file or its dictionary declares to mean "no value"."""
    decimal_mark: str = ""
    """`.` or `,` where the file shows which one its numbers use."""
    is_aside: bool = False
    """Whether it only qualifies another column, as a result's method does, and so fills no slot unasked."""

    @classmethod
    def from_texts(cls, name: str, texts: Iterable[str], source: Source | None = None) -> Column:
        """A column whose cells stand on lines 2, 3, ... of `source`."""
        index: dict[str, int] = {}
        codes = np.fromiter((index.setdefault(text, len(index)) for text in texts), np.int32)
        lines = np.arange(2, len(codes) + 2, dtype=np.int32)
        return cls(name, list(index), codes, lines, (source or Source("", "", 1),))

    def __len__(self) -> int:
        return len(self.codes)

    def text(self, row: int) -> str:
        return self.values[int(self.codes[row])]

    def texts(self) -> list[str]:
        return [self.values[code] for code in self.codes.tolist()]

    @cached_property
    def code_of(self) -> dict[str, int]:
        return {text: code for code, text in enumerate(self.values)}

    def rows_with(self, texts: Iterable[str]) -> NDArray[np.bool_]:
        """Which rows hold one of the texts."""
        if isinstance(self.values, Numerals):
            codes = places_of(self.values, texts)
        else:
            codes = [self.code_of[text] for text in texts if text in self.code_of]
        return np.asarray(self.codes == codes[0] if len(codes) == 1 else np.isin(self.codes, codes))

    def cell(self, row: int) -> Cell | None:
        line = int(self.lines[row])
        source = self.sources[0 if self.source_codes is None else int(self.source_codes[row])]
        return source.cell(line) if line else None

    def addresses(self, rows: Indices) -> list[str]:
        """The `cell` of each row as text, or blank for none. Quick for a column of one upright table."""
        if self.source_codes is not None or self.sources[0].transposed:
            return [str(self.cell(row) or "") for row in rows.tolist()]
        start = str(self.sources[0].cell(0)).removesuffix("0")
        return [f"{start}{line}" if line else "" for line in self.lines[rows].tolist()]

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        """How many rows hold each of `values`."""
        return np.bincount(self.codes, minlength=len(self.values))

    def take(self, rows: Indices) -> Column:
        """The given rows in the given order. Row -1 gives a blank cell."""
        absent = rows < 0
        values, codes, lines = self.values, taken(self.codes, rows), taken(self.lines, rows)
        if absent.any():
            blank = places_of(values, [""])
            codes[absent], lines[absent] = blank[0] if blank else len(values), 0
            values = values if blank else joined([values, [""]])
        used = np.zeros(len(values), bool)
        used[codes if len(values) > 1 else codes[:1]] = True
        if not used.all():
            values = picked(values, np.flatnonzero(used))
            codes = (np.cumsum(used, dtype=np.int32) - 1)[codes]
        source_codes = None if self.source_codes is None else self.source_codes[rows]
        return replace(self, values=values, codes=codes, lines=lines, source_codes=source_codes)


@dataclass(frozen=True)
class Note:
    """Something about how a file was read that its reader should know."""

    code: str
    message: str
    uncertain: bool = False
    """True if the reading is a guess that a person should confirm."""


@dataclass(frozen=True)
class MarkedRows:
    """The rows of data that a sheet hides, or those that it strikes through."""

    option: str
    """The field of `ReadOptions` that decides their fate."""
    how: str
    """`hidden` or `struck through`."""
    lines: tuple[int, ...]
    message: str
    """Says which rows they are, without a full stop."""
    fate: Fate | None


@dataclass(frozen=True, eq=False)
class Table:
    file: str
    sheet: str
    columns: tuple[Column, ...]
    header_row: int = 1
    """The line of the header (its column, if transposed); 0 if there is none."""
    transposed: bool = False
    preamble: tuple[str, ...] = ()
    """Titles, comments and notes around the table: evidence about the study, but not data."""
    notes: tuple[Note, ...] = field(default=())
    moved: Mapping[str, Origins] | None = None
    """The `origins`, once the rows are no longer lines of one file."""
    marked: tuple[MarkedRows, ...] = ()
    joined: tuple[str, ...] = ()
    """The columns that joins have added."""

    @classmethod
    def from_columns(cls, columns: dict[str, Sequence[str]], file: str = "table.csv") -> Table:
        numbered = enumerate(columns.items(), start=1)
        built = (Column.from_texts(name, texts, Source(file, "", at)) for at, (name, texts) in numbered)
        return cls(file, "", tuple(built))

    @property
    def name(self) -> str:
        return f"{self.file}:{self.sheet}" if self.sheet else self.file

    @property
    def row_count(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    @cached_property
    def by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def column(self, name: str) -> Column:
        if name not in self.by_name:
            raise NotFound(f"{self.name} has no column {name!r}.{did_you_mean(name, self.by_name)}")
        return self.by_name[name]

    def take(self, rows: Indices) -> Table:
        moved = self.moved and {name: each.take(rows) for name, each in self.moved.items()}
        return replace(self, columns=tuple(column.take(rows) for column in self.columns), moved=moved)

    @property
    def label(self) -> str:
        """Its name in `origins`. A transposed table has other cells on a line than an upright one."""
        return f"{self.name} (transposed)" if self.transposed else self.name

    @cached_property
    def origins(self) -> Mapping[str, Origins]:
        """Under a blank name; after a pivot, a row has one origin for each column that it made."""
        lines = self.columns[0].lines if self.columns else np.zeros(0, np.int32)
        return self.moved or {"": Origins.of_lines(self.label, lines)}

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame({column.name: column.texts() for column in self.columns}, dtype=str)


def distinct_rows(columns: Sequence[Column]) -> tuple[list[Sequence[str]], Indices]:
    """Each column's text in each distinct combination, and the combination of each row."""
    if len(columns) == 1:
        return [columns[0].values], columns[0].codes
    combined = columns[0].codes.astype(np.int64)
    for column in columns[1:]:
        pairs = combined * len(column.values) + column.codes
        _, first_rows, combined = np.unique(pairs, return_index=True, return_inverse=True)
    parts = [picked(column.values, column.codes[first_rows]) for column in columns]
    return parts, combined.astype(np.int32)
