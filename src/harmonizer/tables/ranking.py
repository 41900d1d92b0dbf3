"""Rank tables by how likely they are to list the samples, and recognise those that are not data."""

import math
from pathlib import PurePosixPath

from harmonizer.tables.cells import FIELD_WORDS, WORDS, is_quantity, phrase, words
from harmonizer.tables.grid import Grid
from harmonizer.tables.model import Table


def is_named(kind: str, file: str, sheet: str = "") -> bool:
    """Whether the sheet's name, or else the file's, has a word of the vocabulary's `kind`_names."""
    name = sheet or PurePosixPath(file).stem
    return not WORDS[f"{kind}_names"].isdisjoint({phrase(name), *words(name)})


def is_prose(grid: Grid) -> bool:
    """Whether most lines are sentences, which commas may have cut into uneven pieces."""
    rows = [grid.row(at) for at in grid.rows_after(-1, 300)]
    lines = [[text for text in row if text] for row in rows if not row[0].startswith("#")]
    if _is_in_paragraphs(lines):
        return True
    widths = [len(cells) for cells in lines]
    if not lines or sum(width > 1 and width == widths[-1] for width in widths) > max(1, len(lines) / 2):
        return False
    wordy = sum(len(" ".join(cells).split()) > 3 * len(cells) + 1 for cells in lines)
    valued = sum(len(cells) > 1 and any(map(is_quantity, cells)) for cells in lines)
    return wordy >= len(lines) / 2 and widths.count(1) >= len(lines) / 3 and valued < min(2, len(lines) / 3)


def _is_in_paragraphs(lines: list[list[str]]) -> bool:
    """Whether most words stand in long lines that end as sentences do, with no table among them."""
    sizes = [[len(text.split()) for text in cells] for cells in lines]
    ended = (size for size, cells in zip(sizes, lines, strict=True) if cells and cells[-1].endswith("."))
    in_paragraphs = sum(sum(size) for size in ended if sum(size) > max(12, 3 * len(size)))
    if in_paragraphs <= 0.6 * sum(map(sum, sizes)):
        return False
    # A header is terse, and most lines below it begin with a short cell.
    like_rows = [len(size) > 1 and size[0] <= 3 for size in sizes]
    return not any(
        like_rows[at] and sum(size) <= 3 * len(size) and 2 * sum(like_rows[at + 1 :]) > len(sizes) - at - 1
        for at, size in enumerate(sizes)
    )


def why_not_data(grid: Grid, table: Table) -> str | None:
    """Say why a readable table is probably not data, or return None."""
    if grid.hidden:
        return "it is hidden"
    if (
        grid.sheet
        and is_named("list", grid.file, grid.sheet)
        and not is_named("sample", grid.file, grid.sheet)
    ):
        return "it holds examples or lists of choices"
    has_numbers = any(
        sum(map(is_quantity, column.values[:20])) > len(column.values[:20]) / 2 for column in table.columns
    )
    if (
        is_named("document", grid.file, grid.sheet)
        and (len(table.columns) < 3 or not has_numbers)
        and not is_named("sample", grid.file, grid.sheet)
    ):
        return "it holds notes"
    return None


def sample_table_score(table: Table) -> float:
    """Score a table as the list of samples, by its headers, its name and its size."""
    fields = FIELD_WORDS & {word for column in table.columns[:200] for word in words(column.name)}
    name = 2 * is_named("sample", table.file, table.sheet) - 5 * is_named("derived", table.file, table.sheet)
    names_samples = bool(fields & {"sample", "samp", "sampleid", "samplename"})
    size = 2 * math.log10(min(table.row_count, 1000)) + math.log10(min(len(table.columns), 30))
    return min(len(fields), 10) / 2 + name + 2 * names_samples + size - 5 * (len(table.columns) == 1)
