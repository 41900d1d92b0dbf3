"""Withholding a span of time. The same readings stay out when their site, depth or zone is corrected."""

import numpy as np

from harmonizer.recipe import subjects
from harmonizer.recipe.output import Mask
from harmonizer.recipe.reshape.coding import extended
from harmonizer.recipe.reshape.rows import keeping
from harmonizer.recipe.steps.reshaping import Cells, Span
from harmonizer.tables import Indices, Note, Table
from harmonizer.wording import listed


def withhold_span(step: Span, table: Table) -> Table:
    if not (meant := _meant_rows(step, table)).any() and step.digest:
        message = f"{step.describe()}: the readings have changed since, so this withholds none of them."
        return extended(table, notes=[Note("span-moved", message, uncertain=True)])
    rows, doubts = withheld_rows(step, table), []
    if newcomers := {header for _, header in _places(table, rows & ~meant)}:
        doubts.append(f"{listed(sorted(newcomers))} came into it later, and is withheld too")
    missing = {each.table for each in step.cells} - {name for name, _ in _places(table, rows)}
    if missing and _digest(step, table, meant) != step.digest:
        doubts.append(f"it withholds nothing of {listed(sorted(missing))} any more")
    notes = [Note("span-moved", f"{step.describe()}: {each}.", uncertain=True) for each in doubts]
    since = " Their site, depth or zone has changed since." * bool((meant & ~rows_in_span(step, table)).any())
    kept = keeping(np.flatnonzero(~rows), table, "span", f"{step.describe()}: {{}}.{since}")
    return extended(kept, notes=notes)


def withheld_rows(step: Span, table: Table) -> Mask:
    """The rows that were meant, and those of their files' columns that have come into the span since."""
    meant = _meant_rows(step, table)
    known, here = {(each.table, each.header) for each in step.cells}, _places(table, meant)
    if not known & here:
        return meant
    times = [table.column(step.time).values[code] for code in np.unique(table.column(step.time).codes[meant])]
    rows = rows_in_span(step.model_copy(update={"start": min(times), "end": max(times), "where": ()}), table)
    for column in (table.column(name) for name, _ in step.where):
        rows &= np.isin(column.codes, column.codes[meant])
    files = {name for name, _ in here}
    for origins in table.origins.values():
        is_new = np.array([place[0] in files and place not in known for place in origins.places])
        rows &= is_new[origins.codes]
    return meant | rows


def _meant_rows(step: Span, table: Table) -> Mask:
    """The rows from the step's cells or else, as in a renamed file, of its span, if they read the same."""
    for rows in (*[_rows_from(step.cells, table)] * bool(step.cells), rows_in_span(step, table)):
        if step.digest in ("", _digest(step, table, rows)):
            return rows
    left = [(each, rows) for each in step.cells if (rows := _rows_from((each,), table)).any()]
    is_same = all(each.digest == _digest(step, table, rows) for each, rows in left)
    return _rows_from(step.cells if is_same else (), table)


def _places(table: Table, rows: Mask) -> set[tuple[str, str]]:
    """The tables and headers that some rows come from."""
    return {each.places[code] for each in table.origins.values() for code in np.unique(each.codes[rows])}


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
            (name, header), own = origins.places[code], rows & (origins.codes == code)
            lines, digest = runs(origins.lines[own]), _digest(step, table, own)
            cells.append(Cells(table=name, header=header, lines=lines, digest=digest))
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
