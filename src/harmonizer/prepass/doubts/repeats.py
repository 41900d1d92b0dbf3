"""Readings that a decision has put at the same time, site, depth and replicate."""

from collections.abc import Iterator

import numpy as np

from harmonizer.memo import remembered_last
from harmonizer.prepass.doubts.model import Doubt
from harmonizer.recipe.output import Output, OutputColumn
from harmonizer.recipe.rules import Role
from harmonizer.recipe.target import Target

KEY: tuple[Role, ...] = ("time", "site", "depth", "replicate")


def doubt_repeats(output: Output, target: Target, _context: str) -> Iterator[Doubt]:
    """The pivot leaves each key once, so only a changed key can repeat."""
    key = [output.column(slot) for role in KEY for slot in target.slots_in_role(output.interface, role)]
    if changed := next((column for column in key if column.overrides), None):
        rows = np.flatnonzero(output.complete)
        _, which, counts = np.unique(
            _keys(changed, tuple(key))[rows], return_inverse=True, return_counts=True
        )
        if len(rows := rows[counts[which] > 1]):
            message = f"{len(rows):,} rows now share their time, site, depth and replicate with another."
            yield Doubt("repeated-readings", changed, rows, message, of_mapping=True)


@remembered_last
def _keys(_changed: OutputColumn, columns: tuple[OutputColumn, ...]) -> np.ndarray:
    keys = np.zeros(len(columns[0].codes), np.int64)
    for column in columns:
        numbers: dict[object, int] = {}
        by_value = np.array([numbers.setdefault(value, len(numbers)) for value in column.values])
        keys = np.unique(keys * len(numbers) + by_value[column.codes], return_inverse=True)[1]
    return keys
