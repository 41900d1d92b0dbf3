"""The cells of a sheet by position, before its layout is known."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harmonizer.coded import joined, places_of
from harmonizer.tables.cells import Profile, Row, filled, is_comment
from harmonizer.tables.model import Cell, Note
from harmonizer.tables.origins import Indices

_BATCH = 2000


class Merge(NamedTuple):
    """A block of merged cells, counted from 0, ends included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True, eq=False)
class Grid:
    values: Sequence[Sequence[str]]
    """For each column, its distinct trimmed texts. The first is always the blank."""
    codes: Indices
    """Indexed by column, then row."""
    field_counts: Indices | None = None
    """For each row of a text file, how many fields it was written with."""
    file: str = ""
    sheet: str = ""
    hidden: bool = False
    transposed: bool = False
    merges: tuple[Merge, ...] = ()
    point_columns: frozenset[int] = frozenset()
    """Columns in which a point is known to be the decimal mark."""
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    struck: frozenset[tuple[int, int]] = frozenset()
    """The row and column of each cell with struck-through text."""
    notes: tuple[Note, ...] = ()

    @classmethod
    def from_rows(cls, rows: Iterable[Row]) -> Grid:
        indexes: list[dict[str, int]] = []
        batches: list[Indices] = []
        counts: list[int] = []
        remaining = iter(rows)
        while batch := list(islice(remaining, _BATCH)):
            counts.extend(map(len, batch))
            indexes.extend({"": 0} for _ in range(max(map(len, batch)) - len(indexes)))
            batches.append(np.zeros((len(indexes), len(batch)), np.int32))
            for at, texts in enumerate(zip_longest(*batch, fillvalue="")):
                index = indexes[at]
                batches[-1][at] = [index.setdefault(text.strip(), len(index)) for text in texts]
        codes = np.zeros((len(indexes), len(counts)), np.int32)
        for number, part in enumerate(batches):
            codes[: len(part), number * _BATCH : (number + 1) * _BATCH] = part
        return cls([list(index) for index in indexes], codes, np.array(counts, np.int32))

    @property
    def name(self) -> str:
        return f"{self.file} (sheet {self.sheet!r})" if self.sheet else self.file

    @property
    def width(self) -> int:
        return len(self.values)

    @property
    def height(self) -> int:
        return int(self.codes.shape[1])

    @cached_property
    def fill(self) -> NDArray[np.intp]:
        """For each row, how many of its cells are not blank."""
        return np.asarray(np.count_nonzero(self.codes, axis=0))

    @cached_property
    def used_rows(self) -> Indices:
        return np.flatnonzero(self.fill).astype(np.int32)

    def row(self, at: int) -> list[str]:
        return [values[code] for values, code in zip(self.values, self.codes[:, at].tolist(), strict=True)]

    def line(self, at: int) -> str:
        return " ".join(filled(self.row(at)))

    def rows_after(self, at: int, limit: int) -> list[int]:
        """Return up to `limit` rows after `at` that are not blank."""
        start = int(np.searchsorted(self.used_rows, at, side="right"))
        return [int(row) for row in self.used_rows[start : start + limit]]

    def profile(self, rows: Iterable[int]) -> Profile:
        texts = (self.row(at) for at in rows if self.fill[at] > 1 or self.width == 1)
        return Profile([row for row in texts if not is_comment(row)], self.width)

    def profile_below(self, at: int) -> Profile:
        return self.profile(self.rows_after(at, 40))

    def with_rows(self, rows: dict[int, Row]) -> Grid:
        """A copy in which the given rows are replaced."""
        width = max(self.width, *map(len, rows.values()))
        values = [*self.values, *([""] for _ in range(width - self.width))]
        codes = np.pad(self.codes, ((0, width - self.width), (0, 0)))
        for at, known in enumerate(values):
            texts = [row[at].strip() if at < len(row) else "" for row in rows.values()]
            index = {known[code]: code for code in places_of(known, texts)}
            new = [text for text in dict.fromkeys(texts) if text not in index]
            index |= {text: code for code, text in enumerate(new, start=len(known))}
            values[at] = joined([known, new])
            codes[at, list(rows)] = [index[text] for text in texts]
        return replace(self, values=values, codes=codes)

    def flipped(self, without: Iterable[int] = ()) -> Grid:
        """Swap rows and columns, leaving the rows in `without` blank."""
        codes = self.codes.copy()
        codes[:, list(without)] = 0
        columns = ([values[code] for code in codes[at].tolist()] for at, values in enumerate(self.values))
        turned = Grid.from_rows(columns)
        return replace(
            self,
            values=turned.values,
            codes=turned.codes,
            field_counts=None,
            transposed=True,
            merges=tuple(Merge(each.left, each.top, each.right, each.bottom) for each in self.merges),
            point_columns=frozenset(range(turned.width) if self.point_columns else ()),
            hidden_rows=self.hidden_columns,
            hidden_columns=self.hidden_rows,
            struck=frozenset((at, row) for row, at in self.struck),
        )

    def place(self, rows: Sequence[int]) -> str:
        """Name rows as a spreadsheet program shows them, such as `rows 3, 7` or `column B`."""
        names = [letters(at) if self.transposed else str(at + 1) for at in rows[:6]]
        more = f" and {len(rows) - 6:,} more" if len(rows) > 6 else ""
        return f"{'column' if self.transposed else 'row'}{'s' * (len(rows) > 1)} {', '.join(names)}{more}"

    def note(self, code: str, message: str, uncertain: bool = False) -> Note:
        return Note(code, f"{self.name}: {message}", uncertain)


def letters(column: int) -> str:
    return Cell("", "", row=1, column=column + 1).address[:-1]


def excerpt(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:57] + "...")
