"""The readings of a series that a flag or a span of time withheld. They have no row in the output."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from harmonizer.ledger.state import State
from harmonizer.recipe.steps import Span, Unpivot
from harmonizer.tables import Column, Indices


@dataclass(frozen=True, eq=False)
class WithheldReadings:
    header: str
    column: Column
    rows: Indices
    code: str
    reason: str


def withheld_readings(state: State) -> Iterator[WithheldReadings]:
    # The modules that reshape are slow to load, and a sample sheet needs neither.
    for each in (applied for chain in state.shaped.chains.values() for applied in chain):
        step, table = each.step, each.before
        if isinstance(step, Span) and each.after.row_count < table.row_count:
            from harmonizer.recipe.reshape.spans import withheld_rows

            rows = np.flatnonzero(withheld_rows(step, table)).astype(np.int32)
            yield WithheldReadings("", table.column(step.values), rows, "span", f"{step.describe()}.")
        elif isinstance(step, Unpivot) and step.flags:
            from harmonizer.recipe.reshape.rows import flagged_rows

            for column in map(table.column, step.columns):
                for flag, mark, rows in flagged_rows(step, table, column):
                    reason = f"{flag.column!r} says {mark!r}."
                    yield WithheldReadings(column.name, column, rows, "flagged", reason)
