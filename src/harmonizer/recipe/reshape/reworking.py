"""The function behind each step that reworks a table."""

from collections.abc import Callable
from typing import Any

from harmonizer.recipe.reshape import columns, rows, series, spans, timestamps
from harmonizer.recipe.steps import (
    Capture,
    Combine,
    Constant,
    Distinct,
    Filter,
    Lookup,
    Midpoint,
    Number,
    Pivot,
    Rework,
    Scale,
    Spacing,
    Span,
    Split,
    Timestamp,
    Unpivot,
)
from harmonizer.tables import Table

OPERATIONS: dict[type[Rework], Callable[[Any, Table], Table]] = {
    Constant: columns.constant,
    Capture: columns.capture,
    Split: columns.split,
    Combine: columns.combine,
    Lookup: columns.lookup,
    Scale: columns.scale,
    Midpoint: columns.middle,
    Timestamp: timestamps.timestamp,
    Number: series.number,
    Spacing: series.spacing,
    Filter: rows.filter_rows,
    Span: spans.withhold_span,
    Distinct: rows.distinct,
    Unpivot: rows.unpivot,
    Pivot: rows.pivot,
}


def rework(step: Rework, table: Table) -> Table:
    return OPERATIONS[type(step)](step, table)
