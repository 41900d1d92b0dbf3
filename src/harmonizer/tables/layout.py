"""Build a table with named columns from a grid of cells."""

from dataclasses import dataclass, replace

import numpy as np

from harmonizer.errors import UnreadableInput
from harmonizer.tables.annotations import Annotations, read_annotations
from harmonizer.tables.body import find_body
from harmonizer.tables.cells import count_field_names, filled, is_comment, is_quantity
from harmonizer.tables.decimals import decimal_marks
from harmonizer.tables.grid import Grid, excerpt
from harmonizer.tables.header import find_header, first_wide_row
from harmonizer.tables.marks import find_marked, mark_notes, without_skipped
from harmonizer.tables.model import Column, Note, Source, Table
from harmonizer.tables.naming import Heading, group_rows, read_headings, unique_names
from harmonizer.tables.options import ReadOptions
from harmonizer.tables.orientation import count_transposed_signs, is_plainly_upright
from harmonizer.tables.origins import Indices
from harmonizer.tables.ragged import align_row_names, ragged_notes
from harmonizer.tables.side_tables import without_side_tables


@dataclass(frozen=True)
class Hints:
    """A file's layout according to its package's metadata. It is often wrong, so it is checked."""

    transposed: bool = False
    names_position: int = 1
    """Counted from 1 among the rows that are not comments."""
    header_rows: int = 1
    missing_codes: tuple[str, ...] = ()


NO_HINTS = Hints()


def build_table(grid: Grid, options: ReadOptions, hints: Hints = NO_HINTS) -> Table:
    if not len(grid.used_rows):
        raise UnreadableInput(f"{grid.name} is empty. Give a file with a header and at least one row.")
    grid, titles = _oriented(grid, options, hints)
    header = _header(grid, options, hints)
    if header is None:
        start = first_wide_row(grid)
        above, below = grid.used_rows[grid.used_rows < start].tolist(), Annotations(last_row=start - 1)
        headings = [Heading()] * grid.width
    else:
        grid = align_row_names(grid, header)
        grid = grid if grid.transposed else without_side_tables(grid, header)
        above = grid.used_rows[grid.used_rows < header].tolist()
        below = read_annotations(grid, header, hints.header_rows - hints.names_position)
        headings = read_headings(grid, header, group_rows(grid, header), below)
    grid = _fill_merged(grid, below.last_row)
    body = find_body(grid, below.last_row, [""] * grid.width if header is None else grid.row(header))
    if not len(body.rows):
        raise UnreadableInput(f"{grid.name} has a header but no rows of data. Add the rows below it.")
    marked = find_marked(grid, body.rows, options)
    rows = without_skipped(grid, body.rows, marked)
    columns, renamed = _columns(grid, headings, rows, hints)
    notes = [*grid.notes, *_header_notes(grid, header, above, options), *below.notes, *body.notes]
    notes += ragged_notes(grid, None if below.subheader else header, body.rows)
    notes += mark_notes(grid, rows, marked)
    notes += renamed if header is not None else []
    if header is not None and options.header_row is None:
        notes += _uncertain_header_notes(grid, header, headings, len(columns))
    if len(columns) == 1 and not grid.sheet and not options.delimiter:
        notes.append(
            grid.note("one-column", "only one column was found. If there are more, name the delimiter.", True)
        )
    return Table(
        grid.file,
        grid.sheet,
        columns,
        header_row=0 if header is None else header + 1,
        transposed=grid.transposed,
        preamble=(*titles, *map(grid.line, [*above, *below.skipped]), *body.remarks),
        notes=tuple(notes),
        marked=marked,
    )


def _oriented(grid: Grid, options: ReadOptions, hints: Hints) -> tuple[Grid, list[str]]:
    """Return the grid with one sample to a row, and the title lines that transposing it left out."""
    if options.transposed is False or (options.transposed is None and options.header_row is not None):
        return grid, []
    top = first_wide_row(grid)
    notes = []
    if options.transposed is None:
        header = find_header(grid)
        signs = count_transposed_signs(grid, top)
        if header is not None and header != top:
            names_samples = signs and len(set(filled(grid.row(top)))) == grid.fill[top]
            if grid.fill[header] > grid.fill[top] or (
                not names_samples and count_field_names(set(grid.row(header))) > 2
            ):
                top, signs = header, count_transposed_signs(grid, header)
        if hints.transposed and not signs and is_plainly_upright(grid, top):
            message = "its metadata says that names run down the side, but they seem to run across the top."
            return replace(grid, notes=(*grid.notes, grid.note("orientation", message, uncertain=True))), []
        if not signs and not hints.transposed:
            return grid, []
        message = "the names run down the side, so each column was read as one sample."
        notes.append(grid.note("transposed", message, uncertain=signs + hints.transposed < 2))
    used = grid.used_rows.tolist()
    last = max((at for at in used if grid.fill[at] > 1), default=used[-1])
    outside = [at for at in used if at < top or (at > last + 1 and not grid.fill[last + 1])]
    if outside:
        notes.append(grid.note("preamble", f"skipped {grid.place(outside)} as titles or notes."))
    notes += ragged_notes(grid, top, np.setdiff1d(grid.used_rows, outside).astype(np.int32))
    return replace(grid.flipped(outside), notes=(*grid.notes, *notes)), [grid.line(at) for at in outside]


def _header(grid: Grid, options: ReadOptions, hints: Hints) -> int | None:
    if options.header_row == 0:
        return None
    if options.header_row is not None:
        if not 0 < options.header_row <= grid.height or not grid.fill[options.header_row - 1]:
            where = "column" if grid.transposed else "row"
            raise UnreadableInput(
                f"{grid.name} has nothing in {where} {options.header_row}. Choose another header."
            )
        return options.header_row - 1
    found = first_wide_row(grid) if grid.transposed and options.transposed is None else find_header(grid)
    if hints.names_position > 1 and found is not None:
        plain = [at for at in range(min(grid.height, 500)) if not is_comment(grid.row(at))]
        for at in plain[hints.names_position - 1 : hints.names_position]:
            if grid.fill[at] >= grid.fill[found] and not grid.profile_below(at).count_fitting(grid.row(at)):
                return at
    return found


def _header_notes(grid: Grid, header: int | None, above: list[int], options: ReadOptions) -> list[Note]:
    notes, detected = [], options.header_row is None
    if above:
        # Several rows that hold numbers may be a table of their own.
        rows = [filled(row) for row in map(grid.row, above) if not is_comment(row)]
        valued = [cells for cells in rows if len(cells) > 1 and any(map(is_quantity, cells))]
        may_be_data = len(valued) > max(1, len(rows) / 2) or sum(len(cells) > 2 for cells in valued) > 1
        message = (
            f"read {grid.place(above)} ({excerpt(grid.line(above[0]))}) as titles, comments or group names."
        )
        notes.append(grid.note("preamble", message, uncertain=detected and may_be_data))
    if header is None and detected:
        message = "the first row looks like data, so the columns are named for their places. Add a header."
        notes.append(grid.note("no-header", message, uncertain=True))
    return notes


def _uncertain_header_notes(grid: Grid, header: int, headings: list[Heading], width: int) -> list[Note]:
    names = filled([heading.name for heading in headings])
    if sum(map(is_quantity, names)) >= len(names) / 3:
        doubt = "it holds numbers and may be data"
    elif len(set(names)) < min(0.7 * width, width - 1):
        doubt = "many columns have no name of their own in it"
    else:
        return []
    return [
        grid.note(
            "doubtful-header",
            f"{grid.place([header])} was read as the header, though {doubt}.",
            uncertain=True,
        )
    ]


def _fill_merged(grid: Grid, after: int) -> Grid:
    """Copy the text of a cell that is merged over several rows into each of them."""
    merges = [
        each
        for each in grid.merges
        if after < each.top < min(each.bottom, grid.height) and each.left < grid.width
    ]
    if not merges:
        return grid
    codes = grid.codes.copy()
    for top, left, bottom, _ in merges:
        rows = top + np.flatnonzero(grid.fill[top : bottom + 1])
        codes[left, rows] = codes[left, top]
    note = grid.note(
        "merged-cells", f"{len(merges)} merged cells were repeated for each sample that they span."
    )
    return replace(grid, codes=codes, notes=(*grid.notes, note))


def _columns(
    grid: Grid, headings: list[Heading], rows: Indices, hints: Hints
) -> tuple[tuple[Column, ...], list[Note]]:
    lines = np.arange(1, grid.height + 1, dtype=np.int32)
    kept = [at for at, heading in enumerate(headings) if heading.name or grid.codes[at, rows].any()]
    names, notes = unique_names(grid, {at: headings[at].name for at in kept})
    columns = [
        Column(
            names[at],
            grid.values[at],
            grid.codes[at],
            lines,
            (Source(grid.file, grid.sheet, at + 1, grid.transposed),),
            unit=headings[at].unit,
            definition=headings[at].definition,
            missing_codes=hints.missing_codes,
        ).take(rows)
        for at in kept
    ]
    marks = decimal_marks([column.values for column in columns], [at in grid.point_columns for at in kept])
    shared_lines = lines[rows]
    return tuple(
        replace(column, decimal_mark=mark, lines=shared_lines)
        for column, mark in zip(columns, marks, strict=True)
    ), notes
