"""Small tables that stand to the right of the samples, and share their rows only by chance."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from harmonizer.tables.cells import filled, is_quantity
from harmonizer.tables.grid import Grid, excerpt, letters


def without_side_tables(grid: Grid, header: int) -> Grid:
    """Blank each block beyond an empty column that names its own rows, and ends in the upper half."""
    rows = grid.used_rows[grid.used_rows > header]
    is_used = [bool(codes[header:].any()) for codes in grid.codes]
    blocks = [list(block) for used, block in groupby(range(grid.width), is_used.__getitem__) if used]
    for block in (each for each in blocks[1:] if len(each) > 1):
        own = rows[grid.codes[block][:, rows].any(axis=0)]
        if len(own) < 2 or np.searchsorted(rows, own[-1]) >= len(rows) / 2:
            continue
        labels = [grid.values[block[0]][code] for code in grid.codes[block[0], own].tolist()]
        if len(set(filled(labels))) >= 0.8 * len(own) and not any(map(is_quantity, labels)):
            first = " ".join(filled(grid.row(int(own[0]))[block[0] : block[-1] + 1]))
            message = (
                f"skipped columns {letters(block[0])} to {letters(block[-1])} ({excerpt(first)}) as another "
                "table. If they are about the samples, delete the empty column before them."
            )
            codes = grid.codes.copy()
            codes[block, header:] = 0
            grid = replace(grid, codes=codes, notes=(*grid.notes, grid.note("side-table", message, True)))
    return grid
