"""Find the row that names the columns."""

import re

import numpy as np

from harmonizer.tables.annotations import annotation_kind
from harmonizer.tables.cells import (
    WORDS,
    Row,
    count_field_names,
    filled,
    first,
    is_comment,
    is_missing,
    is_quantity,
    words,
)
from harmonizer.tables.grid import Grid

_MAX_PREAMBLE = 5000
_WINDOW = 150
_DAY = re.compile(r"\d{4}[-/.]\d\d[-/.]\d\d")
STATION_LINE = re.compile(
    r"\S+ \S+ (?P<site>\S+) (?P<latitude>-?[\d.]+) (?P<longitude>-?[\d.]+) -?[\d.]+ "
    r"(?P<top>-?[\d.]+) (?P<bottom>-?[\d.]+)(?: |$)"
)


def first_wide_row(grid: Grid) -> int:
    """Find the first row about as wide as the table, which skips titles and comments."""
    if _has_station_line(grid):
        return int(grid.used_rows[1])
    comments: set[int] = set()
    plain: list[int] = []
    for at in grid.rows_after(-1, _MAX_PREAMBLE):
        if is_comment(grid.row(at)):
            comments.add(at)
        else:
            plain.append(at)
        if len(plain) == _WINDOW:
            break
    fills = grid.fill[plain or sorted(comments)]
    # Take the width that two consecutive rows reach, so that one long note does not set it.
    width = int(np.minimum(fills[:-1], fills[1:]).max()) if len(fills) > 1 else int(fills[0])
    for at in sorted([*comments, *plain]):
        if at in comments:
            cells = filled(grid.row(at))
            is_tight = not cells[0].startswith(("# ", "##", "//", "/*"))
            is_last = at + 1 not in comments
            if len(cells) >= max(2, 0.8 * width) and _words_per_cell(cells) <= 4 and (is_tight or is_last):
                return at
        elif grid.fill[at] >= max(width / 2, min(width, 2)):
            return at
    return (plain or sorted(comments))[0]


def _has_station_line(grid: Grid) -> bool:
    """Whether the file starts as those of ISMN do: with a line about the station, and no header."""
    lines = [grid.line(at) for at in grid.rows_after(-1, 2)]
    return len(lines) == 2 and bool(STATION_LINE.match(lines[0]) and re.match(r"\d{4}/\d\d/\d\d ", lines[1]))


def find_header(grid: Grid) -> int | None:
    """Return the header's row, or None if the table starts with data."""
    if _has_station_line(grid):
        return None
    top = first_wide_row(grid)
    if first(grid.row(top)) in ("TOA5", "TOACI1") and grid.rows_after(top, 1):
        return grid.rows_after(top, 1)[0]
    starts = {at: first(grid.row(at)) for at in grid.rows_after(-1, 3)}
    if re.fullmatch(r".*;(# )?Records: \d+;Timestamps?", ";".join(starts.values())):  # As METER writes it.
        return max(starts)
    passed = [top]
    for at in grid.rows_after(top, 60):
        if _is_better_header(grid, at, passed):
            top, passed = at, []
        passed.append(at)
        if sum(grid.fill[row] > 2 for row in passed) > 4:
            break
    if not _is_data(grid, top):
        return top
    above = top - 1
    is_sparse_header = top > 0 and grid.fill[above] > 1 and not any(map(is_quantity, grid.row(above)))
    return above if is_sparse_header and not is_comment(grid.row(above)) else None


def _is_better_header(grid: Grid, at: int, passed: list[int]) -> bool:
    """Whether a row is the true header, and those passed are details or group names above it."""
    row = grid.row(at)
    names = filled(row)
    if len(names) < 2 or sum(map(is_quantity, names)) > len(names) / 5 or is_comment(row):
        return False
    earlier = [filled(grid.row(each)) for each in passed]
    after_gap = not grid.fill[at - 1]
    if names == earlier[0] or not _improves_on(earlier, names, after_gap):
        return False
    profile = grid.profile_below(at)
    is_sample = profile.count_fitting(row) > len(names) / 5 or profile.resembles(
        row.index(names[0]), names[0]
    )
    if profile.is_empty or is_sample or (any(map(is_missing, names)) and count_field_names(names) < 2):
        return False
    describes_top = annotation_kind(row, profile) in ("unit", "guidance") or _is_wordier(names, earlier[0])
    names_samples = (
        len(names) > len(earlier[0]) and bool(words(names[0]) & WORDS["identifiers"]) and len(names[0]) < 20
    )
    if len(passed) == 1 and not after_gap and describes_top and not names_samples:
        return False
    if profile.numeric:
        return len(profile.labels(row)) >= 0.7 * len(profile.numeric)
    # Among words alone, a header is known by its vocabulary, or by widening a table of categories.
    widens = len(names) > max(map(len, earlier))
    has_categories = any(count > 1 for seen in profile.seen for count in seen.values())
    is_top_narrow = len(earlier[0]) <= len(names) / 2 or (len(passed) > 1 and not grid.row(passed[0])[-1])
    if widens and (after_gap or (has_categories and is_top_narrow)):
        return True
    return count_field_names(names) > max(1, count_field_names(earlier[0]))


def _improves_on(earlier: list[list[str]], names: Row, after_gap: bool) -> bool:
    top = earlier[0]
    if len(names) > max(map(len, earlier)) or len(set(names)) > max(len(set(cells)) for cells in earlier):
        return True
    holds_numbers = len(earlier) > 2 and all(is_quantity(cells[-1]) for cells in earlier[1:])
    follows_details = (
        after_gap
        and not holds_numbers
        and all(len(cells) <= 2 or cells[0].endswith(":") for cells in earlier)
    )
    follows_prose = len(earlier) == 1 and _is_wordier(top, names)
    follows_numbering = top == [str(number + 1) for number in range(len(top))]
    is_top_doubtful = is_comment(top) or len(set(top)) < 0.8 * len(top)
    names_more = is_top_doubtful and count_field_names(names) > count_field_names(top)
    return len(names) >= len(top) and (follows_details or follows_prose or follows_numbering or names_more)


def _is_wordier(cells: Row, other: Row) -> bool:
    return _words_per_cell(cells) > max(4, 2 * _words_per_cell(other))


def _is_data(grid: Grid, at: int) -> bool:
    """Whether every cell could be a value of its column. Years or depths may also be names."""
    row, profile = grid.row(at), grid.profile_below(at)
    cells = [(column, text) for column, text in enumerate(row) if not is_missing(text)]
    if not any(is_quantity(text) for _, text in cells) or profile.is_empty:
        return False
    if not row[0] and profile.seen[0]:  # The empty corner of a matrix.
        return False
    if _DAY.match(row[0]):  # Its words, such as flags, need not occur again.
        cells = [(column, text) for column, text in cells if not text.isalpha()]
    return all(profile.resembles(column, text) for column, text in cells)


def _words_per_cell(cells: Row) -> float:
    return sum(len(text.split()) for text in cells) / len(cells)
