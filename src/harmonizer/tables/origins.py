"""Where each row of a table came from. It stays known through joins, filters, sorting and pivots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int32]
Place = tuple[str, str]
"""A table as it was read, and the header that a row was unpivoted from; blank for a whole row."""


def taken(indices: Indices, rows: Indices) -> Indices:
    """`indices[rows]`. Many columns are all zeros, and zeros take no memory until they are written to."""
    return indices[rows] if len(rows) < len(indices) // 8 or indices.any() else np.zeros(len(rows), np.int32)


@dataclass(frozen=True, eq=False)
class Origins:
    places: tuple[Place, ...]
    codes: Indices
    """For each row, its index into `places`."""
    lines: Indices
    """For each row, its line there; 0 for none."""

    @classmethod
    def of_lines(cls, table: str, lines: Indices) -> Origins:
        return cls(((table, ""),), np.zeros(len(lines), np.int32), lines)

    @classmethod
    def stacked(cls, parts: Sequence[Origins]) -> Origins:
        starts = np.cumsum([0, *(len(each.places) for each in parts)]).tolist()
        codes = np.concatenate([each.codes + start for each, start in zip(parts, starts, strict=False)])
        places = tuple(place for each in parts for place in each.places)
        return cls(places, codes, np.concatenate([each.lines for each in parts]))

    def take(self, rows: Indices) -> Origins:
        """The given rows in the given order. Row -1 has no origin."""
        lines = self.lines[rows]
        lines[rows < 0] = 0
        return Origins(self.places, taken(self.codes, rows), lines)

    def under(self, header: str) -> Origins:
        """The same lines, narrowed to their cells under a header."""
        places = tuple((table, f"{earlier} {header}".strip()) for table, earlier in self.places)
        return Origins(places, self.codes, self.lines)

    def of_row(self, row: int) -> tuple[Place, int]:
        return self.places[self.codes[row]], int(self.lines[row])

    def rows_from(self, place: Place, line: int) -> list[int]:
        return [
            row
            for row in np.flatnonzero(self.lines == line).tolist()
            if self.places[self.codes[row]] == place
        ]
