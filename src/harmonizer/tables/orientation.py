"""Whether a table has its samples across the top and its variables down the side."""

from collections import Counter
from collections.abc import Iterable

from harmonizer.tables.cells import (
    Row,
    field_count,
    is_comment,
    is_missing,
    is_quantity,
    is_unit,
    phrase,
    shape,
)
from harmonizer.tables.grid import Grid

_MAX_VARIABLES = 1000
_MAX_SAMPLES_SEEN = 40


def transposed_signs(grid: Grid, top: int) -> int:
    """How many of two signs show: types run along the rows, and variables are named down the side."""
    lines = [top, *grid.rows_after(top, _MAX_VARIABLES)]
    if not 3 <= len(lines) <= _MAX_VARIABLES:
        return 0
    start = int(grid.codes[:, lines].any(axis=1).argmax())
    rows = [grid.row(at)[start : start + _MAX_SAMPLES_SEEN] for at in lines[:60] if grid.fill[at] > 1]
    rows = [row for row in rows[:1] + [row for row in rows[1:] if not is_comment(row)] if len(row) > 1]
    side = [row[0] for row in rows[1:]]
    if len(side) < 2 or not all(side) or len(set(side)) < 0.9 * len(side) or any(map(is_quantity, side)):
        return 0
    shapes = Counter(map(shape, side))
    if sum(count for pattern, count in shapes.items() if "9" in pattern) > 0.7 * len(side):
        return 0  # A series of sample names.
    units = [row[1] for row in rows[1:] if row[1]]
    skip = (
        2
        if len(rows[0]) > 2
        and (phrase(rows[0][1]) in ("unit", "units") or sum(map(is_unit, units)) > len(units) / 2)
        else 1
    )
    cells = [row[skip:] for row in rows[1:]]
    across = [text for text in rows[0][skip:] if text]
    mixed_columns = _mixed_share(zip(*cells, strict=True))
    by_type = len(across) > 1 and mixed_columns > 0.8 and _mixed_share(cells) <= 0.15
    # "Site A" and "Site B" name samples, though each has a word of a header.
    named_down = field_count({phrase(text).partition(" ")[0]: text for text in side}.values())
    named_across = field_count(
        {phrase(text).partition(" ")[0].rstrip("0123456789"): text for text in across}.values()
    )
    by_name = named_down >= max(2, 0.4 * len(side)) and named_across <= max(1, len(across) / 4)
    if len(across) == 1:
        return int(by_name and named_down > 2 and mixed_columns == 1)
    return int(by_type and named_down >= named_across) + int(by_name)


def _mixed_share(lines: Iterable[Row]) -> float:
    """The share of lines that hold both numbers and words."""
    kinds = [{is_quantity(text) for text in line if not is_missing(text)} for line in lines]
    return sum(len(kind) > 1 for kind in kinds) / max(1, sum(map(bool, kinds)))
