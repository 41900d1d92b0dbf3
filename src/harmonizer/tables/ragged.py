"""Handle rows of a text file that have more or fewer fields than its header."""

from dataclasses import replace

import numpy as np

from harmonizer.tables.cells import WORDS, filled, words
from harmonizer.tables.grid import Grid
from harmonizer.tables.model import Note
from harmonizer.tables.origins import Indices


def align_row_names(grid: Grid, header: int) -> Grid:
    """Shift the header one column right if the file has R's row names, over which R writes no name."""
    if grid.field_counts is None:
        return grid
    rows = grid.used_rows[grid.used_rows > header]
    count = int(grid.field_counts[header])
    if not len(rows) or (grid.field_counts[rows] != count + 1).any() or not grid.codes[count, rows].any():
        return grid
    keys, names = grid.codes[0, rows], grid.row(header)[:count]
    if not keys.all() or len(np.unique(keys)) < len(rows):
        return grid
    is_numbering = all(
        grid.row(at)[0] == str(number) for number, at in enumerate(rows[:20].tolist(), start=1)
    )
    profile = grid.profile_below(header)
    if (
        not is_numbering
        and words(names[0]) & WORDS["identifiers"]
        and 1 in profile.numeric
        and 0 not in profile.numeric
    ):
        return grid  # The first name fits the first column, so it is the last that has none.
    message = (
        "each row has one field more than the header, so the first was read as row names, as R writes them. "
        "If it is the last column that lacks a name, add one."
    )
    counts = grid.field_counts.copy()
    counts[header] += 1
    note = grid.note(
        "row-names",
        message,
        uncertain=not is_numbering
        or (1 not in profile.numeric and not words(names[0]) & WORDS["identifiers"]),
    )
    return replace(grid.with_rows({header: ["", *names]}), field_counts=counts, notes=(*grid.notes, note))


def ragged_notes(grid: Grid, header: int | None, rows: Indices) -> list[Note]:
    if grid.field_counts is None:
        return []
    counts = grid.field_counts[rows]
    usual = int(np.bincount(counts).argmax())
    written = named = usual
    if header is not None:
        names = grid.row(header)
        written = int(grid.field_counts[header])
        named = len(names) - names[::-1].index(filled(names)[-1])
    spills = grid.codes[written:, rows].any(axis=0)
    long = rows[spills | (counts > max(usual, written))].tolist()
    short = rows[counts < named].tolist()
    notes = []
    if long:
        message = (
            f"{grid.place(long)}: more fields than the header's {written}, so values may stand under "
            "the wrong names. Put quotes around any cell that holds the delimiter, or name the extra column."
        )
        notes.append(grid.note("long-rows", message, uncertain=True))
    if short:
        message = (
            f"{grid.place(short)}: fewer fields than the header's {named}. The last cells were read "
            "as blank; if an earlier one is missing, values stand under the wrong names."
        )
        notes.append(grid.note("short-rows", message, uncertain=True))
    return notes
