"""Finding what a table states only on the first row of each block, and its ditto marks."""

import numpy as np

from harmonizer.prepass.headers.cues import rank
from harmonizer.prepass.samples.drafting import decided, is_numeric, is_place, is_sampling_date
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.output import Mask
from harmonizer.recipe.reshape.blocks import ditto_rows
from harmonizer.recipe.steps import FillDown
from harmonizer.tables import Column, Table
from harmonizer.wording import listed

POSITIONS = ("latitude_columns", "longitude_columns", "position_columns", "elevation_columns")
LEAST_BLANK = 0.3
"""The share of rows in which a column must be blank, to be taken for the heading of blocks."""


def propose_fill_down(table: Table) -> Decision | None:
    columns = _block_columns(table)
    dittos = tuple(
        each.name
        for each in table.columns
        if each.name not in columns and (rows := ditto_rows(each)).any() and not rows[0]
    )
    if not columns and not dittos:
        return None
    reasons = [f"{listed(columns)}: a blank cell means the value above it."] * bool(columns)
    reasons += [f"{listed(dittos)}: a ditto mark means the value above it."] * bool(dittos)
    step = FillDown(table=table.name, columns=columns, dittos=dittos, assumption=" ".join(reasons))
    return decided(step, "Values stand on the first row of each block." if columns else "It has ditto marks.")


def _block_columns(table: Table) -> tuple[str, ...]:
    gapped = {
        each: rows
        for each in table.columns
        if "" in each.values and (rows := ~each.rows_with([""]) & ~ditto_rows(each))[0]
    }
    leads = [each for each, rows in gapped.items() if _heads_blocks(each, rows)]
    full = [at for at, each in enumerate(table.columns) if "" not in each.values]
    if not leads or not full or (len(gapped) == 1 and gapped[leads[0]].sum() == 1 and full[0] == 0):
        return ()

    def follows(column: Column) -> bool:
        """A measurement on a block's first row may be that sample's alone, unless it is in the heading."""
        is_label = not is_numeric(column) and rank(column.name, "remark_columns") is None
        is_label = is_label and int(gapped[column].sum()) > 1
        is_position = any(rank(column.name, each) is not None for each in POSITIONS)
        is_heading = table.columns.index(column) < full[0]
        return any(
            not (gapped[column] & ~gapped[lead]).any()
            and (is_position or ((is_heading or is_label) and 2 * gapped[column].sum() > gapped[lead].sum()))
            for lead in leads
        )

    return tuple(each.name for each in gapped if each in leads or follows(each))


def _heads_blocks(column: Column, rows: Mask) -> bool:
    """Whether a column of sites, dates or the like is written once for several rows.

    Someone who writes a value again on the next row means by a blank cell that there is none.
    """
    codes = column.codes
    is_repeated = np.any(rows[1:] & (codes[1:] == codes[:-1]))
    is_grouping = (
        is_place(column)
        or is_sampling_date(column)
        or any(
            rank(column.name, each) is not None
            for each in ("treatment_columns", "sample_columns", *POSITIONS[:3])
        )
    )
    # Most blocks have further rows. Values that simply stop do not.
    is_spread = 2 * np.count_nonzero(rows[:-1] & ~rows[1:]) >= rows.sum()
    return bool(is_grouping and is_spread and not is_repeated and (~rows).mean() >= LEAST_BLANK)
