"""Detect a transposed table: samples across the top, and variables down the side."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from harmonizer.tables.cells import (
    WORDS,
    Row,
    filled,
    is_comment,
    is_missing,
    is_quantity,
    is_unit,
    phrase,
    shape,
    words,
)
from harmonizer.tables.grid import Grid

_MAX_VARIABLES = 1000
_MAX_SAMPLES_SEEN = 40


def count_transposed_signs(grid: Grid, top: int) -> int:
    """Count the signs of transposition, up to two: types run along the rows, and the side names variables."""
    lines = [top, *grid.rows_after(top, _MAX_VARIABLES)]
    if not 3 <= len(lines) <= _MAX_VARIABLES:
        return 0
    start = int(grid.codes[:, lines].any(axis=1).argmax())
    rows = [grid.row(at)[start : start + _MAX_SAMPLES_SEEN] for at in lines[:60] if grid.fill[at] > 1]
    rows = [row for row in rows[:1] + [row for row in rows[1:] if not is_comment(row)] if len(row) > 1]
    side = [row[0] for row in rows[1:]]
    if len(side) < 2 or not all(side) or len(set(side)) < 0.9 * len(side) or any(map(is_quantity, side)):
        return 0
    if sum("9" in shape(text) for text in side) > 0.7 * len(side):
        return 0  # A series of sample names.
    units = filled([row[1] for row in rows[1:]])
    has_units = phrase(rows[0][1]) in WORDS["unit_labels"] or sum(map(is_unit, units)) > len(units) / 2
    skip = 2 if has_units and len(rows[0]) > 2 else 1
    cells, across = [row[skip:] for row in rows[1:]], filled(rows[0][skip:])
    named_down, named_across = _count_variables(side), _count_variables(across)
    mixed_columns = _mixed_share(zip(*cells, strict=True))
    if len(across) < 2:
        return int(named_down >= max(3, 0.4 * len(side)) and mixed_columns == 1)
    word_rows = sum(not any(map(is_quantity, row)) and not all(map(is_missing, row)) for row in cells)
    by_type = mixed_columns > 0.8 and _mixed_share(cells) <= 0.15
    by_type &= named_down > named_across or (named_down == named_across and word_rows > 1)
    is_series = len({re.sub(r"\d+|(?<=[ _-])\w$", "", text) for text in across}) <= len(across) / 2
    is_series |= len(across) > 2 and len(set(map(shape, across))) == 1 and "9" in shape(across[0])
    by_type |= named_across <= min(named_down, len(across) / 4) and _is_alike_along_rows(
        side, cells, is_series
    )
    by_name = (
        named_down >= max(2 if is_series or has_units else 4, 0.3 * len(side))
        and named_across <= len(across) / 4
    )
    return by_type + by_name


def is_plainly_upright(grid: Grid, header: int) -> bool:
    """Whether the header names variables, or its columns differ in type."""
    profile = grid.profile_below(header)
    kinds = {at in profile.numeric for at in range(1, grid.width) if profile.seen[at]}
    return len(kinds) > 1 or _count_variables(grid.row(header)[1:]) > 0


def _count_variables(texts: Row) -> int:
    """Count the distinct variables that the texts name. "High nitrogen" and "Low nitrogen" are one."""
    return len({found for text in texts if (found := WORDS["fields"] & words(text))})


def _is_alike_along_rows(side: Row, cells: Sequence[Row], under_series: bool) -> bool:
    """Whether cells are more alike along the rows than down the columns, as one variable's values are."""
    if len(side) < 4 or (len(set(map(shape, side))) < 3 - under_series and _count_variables(side) < 2):
        return False
    along, down = _likeness(cells), _likeness(zip(*cells, strict=True))
    return along >= 0.6 and along - down >= (0.15 if under_series else 0.3)


def _likeness(lines: Iterable[Row]) -> float:
    """The share of neighbours that have the same form."""
    forms = ([_form(text) for text in line if not is_missing(text)] for line in lines)
    same = [one == other for line in forms for one, other in pairwise(line)]
    return sum(same) / max(len(same), 1)


def _form(text: str) -> str:
    """
    >>> [_form(text) for text in ("12.75", "0.3", "2021-05-03", "Oak 7")]
    ['99', '0', '9999-99-99', 'a ']
    """
    if not is_quantity(text):
        return shape(text)[:2]
    whole = re.sub(r"[.,]\d+$", "", text)
    return whole if whole == "0" else re.sub(r"\d", "9", whole)


def _mixed_share(lines: Iterable[Row]) -> float:
    """The share of lines that hold both numbers and words."""
    kinds = [{is_quantity(text) for text in line if not is_missing(text)} for line in lines]
    return sum(len(kind) > 1 for kind in kinds) / max(1, sum(map(bool, kinds)))
