"""Withholding a span of time. The same readings stay out when their site, depth or zone is corrected."""

import numpy as np

from harmonizer.recipe import subjects
from harmonizer.recipe.output import Mask
from harmonizer.recipe.reshape.coding import extended
from harmonizer.recipe.reshape.rows import keeping
from harmonizer.recipe.steps.reshaping import Cells, Span
from harmonizer.tables import Indices, Note, Table


def withhold_span(step: Span, table: Table) -> Table:
    if not (rows := withheld_rows(step, table)).any() and step.digest:
        message = f"{step.describe()}: the readings have changed since, so this withholds none of them."
        return extended(table, notes=[Note("span-moved", message, uncertain=True)])
    since = (
        ""
        if np.array_equal(rows, rows_in_span(step, table))
        else " Their site, depth or zone has changed since."
    )
    return keeping(np.flatnonzero(~rows), table, "span", f"{step.describe()}: {{}}.{since}")


def withheld_rows(step: Span, table: Table) -> Mask:
    """The rows from the step's cells or else, as in a renamed file, of its span, if they read the same."""
    for rows in (*[_rows_from(step.cells, table)] * bool(step.cells), rows_in_span(step, table)):
        if step.digest in ("", _digest(step, table, rows)):
            return rows
    return np.zeros(table.row_count, bool)


def rows_in_span(step: Span, table: Table) -> Mask:
    time = table.column(step.time)
    rows = np.array([text[-1:] == "Z" and step.start <= text <= step.end for text in time.values], bool)
    rows = rows[time.codes]
    for column, text in step.where:
        rows &= table.column(column).rows_with([text])
    return rows


def anchored(step: Span, table: Table) -> Span:
    """A copy that knows which readings it means."""
    rows, cells = rows_in_span(step, table), []
    for origins in table.origins.values():
        for code in np.unique(origins.codes[rows]).tolist():
            (name, header), lines = origins.places[code], origins.lines[rows & (origins.codes == code)]
            cells.append(Cells(table=name, header=header, lines=runs(lines)))
    return step.model_copy(update={"digest": _digest(step, table, rows), "cells": tuple(cells)})


def runs(numbers: Indices) -> tuple[tuple[int, int], ...]:
    """
    >>> runs(np.array([7, 2, 3, 4]))
    ((2, 4), (7, 7))
    """
    ordered = np.unique(numbers)
    parts = np.split(ordered, np.flatnonzero(np.diff(ordered) > 1) + 1)
    return tuple((int(each[0]), int(each[-1])) for each in parts if len(each))


def _rows_from(cells: tuple[Cells, ...], table: Table) -> Mask:
    rows = np.zeros(table.row_count, bool)
    for origins in table.origins.values():
        for each in cells:
            is_there = np.array([place == (each.table, each.header) for place in origins.places])
            # Inside a run, a line has passed an odd number of its edges.
            edges = [edge for first, last in each.lines for edge in (first, last + 1)]
            rows |= is_there[origins.codes] & (np.searchsorted(edges, origins.lines, "right") % 2 == 1)
    return rows


def _digest(step: Span, table: Table, rows: Mask) -> str:
    values = table.column(step.values)
    return subjects.digest(sorted(values.values[code] for code in values.codes[rows].tolist()))
