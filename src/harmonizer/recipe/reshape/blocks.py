"""Filling in what a sheet states only once for a block of rows."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from harmonizer.recipe.steps import FillDown
from harmonizer.tables import Column, Table

_DITTO = re.compile(
    r"""\0([-–— ]*(?:["“”„〃″]{1,2}|['’‘`´]{2}|,,)[-–— ]*"""
    r"|(?:ditto|dito|idem|ibid|dto|(?:same )?as above)\.?|do\.|id\.)(?=\0)",
    re.IGNORECASE,
)
"""Finds the ditto marks among a column's texts, joined by NUL. One search is quicker than one for each."""


def ditto_rows(column: Column) -> NDArray[np.bool_]:
    return column.rows_with(_DITTO.findall("\0".join(["", *column.values, ""])))


def fill_down(step: FillDown, table: Table) -> Table:
    numbers, filled = np.arange(table.row_count, dtype=np.int32), {}
    blocks: list[NDArray[np.bool_]] = []
    for column in sorted(map(table.column, step.reads()), key=table.columns.index):
        stated = ~ditto_rows(column)
        if column.name in step.columns:
            stated &= ~column.rows_with([""])
            # A block that lacks its value gets none from the block above. The columns to the left mark
            # the blocks, and a column belongs to those blocks of which it fills the first or most.
            own = [starts for starts in blocks if starts is blocks[0] or stated[starts].mean() > 0.5]
            blocks += [stated] if stated.any() else []
            stated = np.logical_or.reduce([stated, *(each & column.rows_with([""]) for each in own)])
        filled[column.name] = column.take(np.maximum.accumulate(np.where(stated, numbers, 0)))
    columns = tuple(filled.get(each.name, each) for each in table.columns)
    return replace(table, columns=columns, moved=table.origins)
