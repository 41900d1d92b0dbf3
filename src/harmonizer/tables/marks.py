"""Find the rows of data that a workbook hides or strikes through. Their author may have withdrawn them."""

from collections import Counter

import numpy as np

from harmonizer.errors import UnreadableInput
from harmonizer.tables.grid import Grid, excerpt
from harmonizer.tables.model import Cell, MarkedRows, Note
from harmonizer.tables.options import ReadOptions
from harmonizer.tables.origins import Indices
from harmonizer.wording import listed


def find_marked(grid: Grid, rows: Indices, options: ReadOptions) -> tuple[MarkedRows, ...]:
    """The hidden and the struck-through ones among `rows`, each with what the options say to do."""
    kinds = (
        ("struck_rows", "struck through", _struck_rows(grid), options.struck_rows),
        ("hidden_rows", "hidden", grid.hidden_rows, options.hidden_rows),
    )
    marked = []
    for option, how, candidates, fate in kinds:
        if found := rows[np.isin(rows, list(candidates))].tolist():
            where = f"{grid.place(found)} ({excerpt(grid.line(found[0]))})"
            message = f"{grid.name}: {where} {'are' if found[1:] else 'is'} {how}"
            marked.append(MarkedRows(option, how, tuple(at + 1 for at in found), message, fate))
    return tuple(marked)


def without_skipped(grid: Grid, rows: Indices, marked: tuple[MarkedRows, ...]) -> Indices:
    skipped = [line - 1 for each in marked if each.fate == "skip" for line in each.lines]
    kept: Indices = rows[~np.isin(rows, skipped)]
    if not len(kept):
        raise UnreadableInput(
            f"{grid.name} has only hidden or struck-through rows. Keep them, or choose another sheet."
        )
    return kept


def mark_notes(grid: Grid, rows: Indices, marked: tuple[MarkedRows, ...]) -> list[Note]:
    """Notes on the marked rows, and on the struck-through cells of any other of `rows`."""
    notes = [
        Note(
            each.option.replace("_", "-"),
            f"{each.message}, {'and left out' if each.fate == 'skip' else 'but read as data'}.",
        )
        for each in marked
    ]
    others = set(rows.tolist()) - _struck_rows(grid) if grid.struck else set()
    if cells := [(row, at) for row, at in _struck_cells(grid) if row in others]:
        places = (cell[::-1] if grid.transposed else cell for cell in cells)
        addresses = [Cell("", "", row + 1, at + 1).address for row, at in places]
        message = (
            f"struck-through text in {listed(addresses)} was read like any other. "
            "If it is withdrawn, edit those cells."
        )
        notes.append(grid.note("struck-cells", message, uncertain=True))
    return notes


def _struck_cells(grid: Grid) -> list[tuple[int, int]]:
    return sorted(
        (row, at) for row, at in grid.struck if row < grid.height and at < grid.width and grid.codes[at, row]
    )


def _struck_rows(grid: Grid) -> set[int]:
    """The rows in which most cells are struck through, or the first, which usually names the sample."""
    counts = Counter(row for row, _ in _struck_cells(grid))
    return {
        row
        for row, count in counts.items()
        if count > grid.fill[row] / 2 or (row, int(grid.codes[:, row].nonzero()[0][0])) in grid.struck
    }
