"""Give each column one name, from one header row or several."""

import re
from collections import Counter
from dataclasses import dataclass

from harmonizer.tables.annotations import Annotations
from harmonizer.tables.cells import WORDS, Row, filled, is_missing, is_quantity, is_unit, phrase
from harmonizer.tables.grid import Grid, letters
from harmonizer.tables.model import Note


@dataclass(frozen=True)
class Heading:
    name: str = ""
    unit: str = ""
    definition: str = ""


def group_rows(grid: Grid, header: int) -> list[int]:
    """Find the rows just above the header that name groups of columns, top first."""
    rows: list[int] = []
    names = grid.row(header)
    start = next((at for at, name in enumerate(names) if name), 0)
    for at in range(header - 1, max(header - 4, -1), -1):
        row = grid.row(at)
        cells = filled(row)
        is_title = len(cells) == 1 and any(row[: start + 1])
        is_detail = any(text.endswith(":") or len(text) > 60 for text in cells)
        is_pair = (
            len(cells) == 2
            and all(row[start : start + 2])
            and len(filled(names)) > 2
            and len(set(names)) == len(names)
        )
        is_comment = bool(cells) and cells[0].startswith("#") and len(cells) < len(filled(names))
        is_ragged = grid.field_counts is not None and grid.field_counts[at] != grid.field_counts[header]
        is_pair = is_pair or (at > 0 and all(_is_legend(grid.row(each)) for each in (at, at - 1)))
        if not cells or is_title or is_detail or is_pair or is_comment or is_ragged or cells[0] == "TOA5":
            break
        rows.insert(0, at)
    return rows


def _is_legend(row: Row) -> bool:
    """Whether the row is a code at the left edge with its meaning, and no more."""
    return len(row) > 2 and all(row[:2]) and not any(row[2:])


def read_headings(grid: Grid, header: int, groups: list[int], below: Annotations) -> list[Heading]:
    """Read each column's heading. Its group's name is added only where its own is too vague."""
    names, units = grid.row(header), below.units
    above = []
    for at in groups:
        cells = filled(grid.row(at))
        if not units and sum(map(is_unit, cells)) >= 0.8 * len(cells):
            units = grid.row(at)
        else:
            above.append(_spread(grid, at, names))
    if below.subheader:
        parents = _spread(grid, header, below.subheader)
        names = [" ".join(filled(pair)) for pair in zip(parents, below.subheader, strict=True)]
    for merge in grid.merges:
        if merge.top == header and merge.left < grid.width and not below.subheader:
            for at in range(merge.left, min(merge.right + 1, grid.width)):
                names[at] = names[merge.left]
    repeats = Counter(names)
    headings = []
    for at, name in enumerate(names):
        group = " ".join(dict.fromkeys(row[at] for row in above if row[at] not in ("", name)))
        if repeats[name] > 1 or _is_vague(name):
            name, group = f"{group} {name}".strip(), ""
        definition = "; ".join(
            text for text in [group, *(row[at] for row in below.descriptions)] if not is_missing(text)
        )
        headings.append(Heading(name, clean_unit(units[at]) if units else "", definition))
    return headings


def _is_vague(name: str) -> bool:
    is_only_a_unit = is_unit(name) and (
        name[0] in "([%°" or bool(re.match(r"[^\W\d_]+/", name)) or name in ("uM", "µM", "cm", "m")
    )
    return not name or phrase(name) in WORDS["qualifiers"] or is_quantity(name) or is_only_a_unit


def _spread(grid: Grid, at: int, below: Row) -> list[str]:
    """Copy each text of a row into the columns that it is merged over or, with no merges, that follow."""
    row = grid.row(at)
    merges = [merge for merge in grid.merges if merge.top == at and merge.left < merge.right]
    for column in range(1, grid.width):
        if merges:
            is_covered = any(merge.left < column <= merge.right for merge in merges)
        else:
            is_covered = bool(below[column] and below[column - 1])
        if is_covered and not row[column]:
            row[column] = row[column - 1]
    return row


def clean_unit(text: str) -> str:
    """
    >>> clean_unit("[mg/L]"), clean_unit("N/A")
    ('mg/L', '')
    """
    inner = text[1:-1]
    if text[:1] + text[-1:] in ("()", "[]") and text[0] not in inner:
        text = inner.strip()
    # As units, these are nanometres, nanomolar and nanoseconds.
    return "" if is_missing(text) and text not in ("nm", "nM", "ns") else text


def unique_names(grid: Grid, names: dict[int, str]) -> tuple[dict[int, str], list[Note]]:
    """Number repeated names after the first, and name a column that has none by its position."""
    taken = set(names.values())
    counts: Counter[str] = Counter()
    unique, made = {}, []
    for at, written in names.items():
        name = base = written or (f"row {at + 1}" if grid.transposed else f"column {letters(at)}")
        counts[base] += 1
        if counts[base] > 1 or not written:
            while name in taken:
                counts[base] += name != base or counts[base] == 1
                name = f"{base} #{counts[base]}"
            taken.add(name)
            made.append(at)
        unique[at] = name
    notes = []
    for code, what, is_named in (
        ("duplicate-header", "repeat a name", True),
        ("missing-header", "have no name", False),
    ):
        if new := [repr(unique[at]) for at in made if bool(names[at]) == is_named]:
            listed = ", ".join(new[:10]) + (f" and {len(new) - 10} more" if len(new) > 10 else "")
            notes.append(grid.note(code, f"columns that {what} are called {listed}."))
    return unique, notes
