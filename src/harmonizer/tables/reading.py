"""Read the tables of one file."""

from dataclasses import replace
from pathlib import Path

from harmonizer.coded import unusual
from harmonizer.errors import NotFound, UnreadableInput, did_you_mean
from harmonizer.limits import load_limits, within_memory
from harmonizer.tables.archive import is_archive
from harmonizer.tables.decoding import decode
from harmonizer.tables.delimited import split
from harmonizer.tables.dictionary import read_dictionary
from harmonizer.tables.grid import Grid
from harmonizer.tables.layout import build_table
from harmonizer.tables.model import Table
from harmonizer.tables.netcdf import is_netcdf, netcdf_text
from harmonizer.tables.options import DETECT, ReadOptions
from harmonizer.tables.ranking import is_prose, sample_table_score, why_not_data
from harmonizer.tables.workbook import is_workbook, read_workbook


def read_tables(path: Path, options: ReadOptions = DETECT, name: str | None = None) -> list[Table]:
    """Return the file's tables, one to a sheet, the most likely data table first.

    Raises `UnreadableInput` if there is none, and `NotFound` for an unknown sheet.
    """
    ranked, errors = [], []
    for grid in select_sheets(read_grids(path, options, name or path.name), options):
        try:
            if not grid.sheet and not options.marks_data and is_prose(grid):
                raise UnreadableInput(
                    f"{grid.name} holds running text, not a table. Give a CSV or a workbook."
                )
            table = build_table(grid, options)
        except UnreadableInput as error:
            errors.append((not len(grid.used_rows), error))
            continue
        is_aside = is_prose(grid) or bool(read_dictionary(grid) or why_not_data(grid, table))
        ranked.append(((is_aside, -sample_table_score(table)), table))
    if not ranked:
        raise min(errors, key=lambda pair: pair[0])[1]
    return [table for _, table in sorted(ranked, key=lambda pair: pair[0])]


def sheet_names(path: Path) -> list[str]:
    """List the worksheets in their order. A text file has none."""
    data = read_bytes(path, path.name)
    return [grid.sheet for grid in read_workbook(data, path.name)] if is_workbook(data) else []


def raw_rows(path: Path, options: ReadOptions = DETECT, limit: int = 30) -> list[list[str]]:
    """Return the first rows as they stand, never transposed: item n is row n + 1.

    They come from the chosen sheet, or else from the one that `read_tables` puts first.
    """
    grids = select_sheets(read_grids(path, options, path.name), options)
    grid = next((each for each in grids if len(each.used_rows)), grids[0])
    if len(grids) > 1:
        try:
            best = read_tables(path, options)[0].sheet
        except UnreadableInput:
            best = grid.sheet  # A preview is most needed where no table was found.
        grid = next(each for each in grids if each.sheet == best)
    return [grid.row(at) for at in range(min(limit, grid.height))]


def read_bytes(path: Path, name: str) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UnreadableInput(f"{name} cannot be opened: {error.strerror}. Check the path.") from error


def read_grids(path: Path, options: ReadOptions, name: str) -> list[Grid]:
    """Read a file into one grid or more. The content decides the format, whatever the suffix says."""
    limits = load_limits()
    with within_memory(name):
        grids = _parse(path, options, name)
    for grid in grids:
        limits.check_shape(grid.name, grid.height, grid.width)
        lengths = (max(map(len, unusual(texts)[1]), default=0) for texts in grid.values)
        limits.check_cell(grid.name, max(lengths, default=0))
    return grids


def _parse(path: Path, options: ReadOptions, name: str) -> list[Grid]:
    data = read_bytes(path, name)
    if is_workbook(data):
        if is_archive(path):
            raise UnreadableInput(f"{name} is a zip archive, not a table. Unpack it and give its files.")
        return read_workbook(data, name) or [replace(Grid.from_rows([]), file=name)]
    if is_netcdf(path):
        return [split(netcdf_text(data, name), name, ",")]
    text, notes = decode(data, name, options.encoding, options.guess)
    del data
    grid = split(text, name, options.delimiter)
    return [replace(grid, notes=(*notes, *grid.notes))]


def select_sheets(grids: list[Grid], options: ReadOptions) -> list[Grid]:
    """Return the sheet that the options name, or all sheets if they name none."""
    if not options.sheet:
        return grids
    wanted = options.sheet.strip().casefold()
    found = [grid for grid in grids if grid.sheet == options.sheet]
    if found := found or [grid for grid in grids if grid.sheet.strip().casefold() == wanted]:
        return found[:1]
    names = [grid.sheet for grid in grids if grid.sheet]
    listed = f"Its sheets are {', '.join(map(repr, names))}." if names else "It is not a workbook."
    raise NotFound(
        f"{grids[0].file} has no sheet {options.sheet!r}. {listed}{did_you_mean(options.sheet, names)}"
    )
