"""Read the rows between the header and the data, such as units and descriptions."""

import re
from dataclasses import dataclass, field

from harmonizer.tables.cells import (
    WORDS,
    Profile,
    Row,
    first,
    is_comment,
    is_missing,
    is_quantity,
    is_unit,
    phrase,
)
from harmonizer.tables.grid import Grid, excerpt
from harmonizer.tables.model import Note

_READ_AS = {
    "unit": "units",
    "description": "descriptions of the columns",
    "guidance": "guidance or types, and skipped",
    "example": "an example or guidance, and skipped",
    "subheader": "the second row of the header",
    "labels": "more about the columns, since it has words where the rows below have numbers",
}
_LABELLED = ("unit", "description", "guidance", "example")


@dataclass
class Annotations:
    last_row: int
    units: Row = ()
    subheader: Row = ()
    descriptions: list[Row] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def read_annotations(grid: Grid, header: int, declared: int = 0) -> Annotations:
    """Read the rows below the header. `declared` is how many the package's metadata announces."""
    found = Annotations(last_row=header)
    below = grid.rows_after(header, 30)
    known = _known_kinds(grid, header, below)
    for count, at in enumerate(below):
        row = grid.row(at)
        profile = grid.profile_below(at)
        kind = known.get(at) or annotation_kind(row, profile)
        if count == 0 and kind in (None, "labels", "unit") and _is_subheader(row, grid.row(header), profile):
            kind = "subheader"
        if not kind and count < declared and not profile.count_fitting(row):
            kind = "guidance"
        if not kind:
            break
        if _label_kind(row):
            row[row.index(first(row))] = ""
        if kind == "unit" and not found.units:
            found.units = row
        elif kind == "subheader":
            found.subheader = row
        elif kind in ("description", "labels"):
            found.descriptions.append(row)
        else:
            found.skipped.append(at)
        found.last_row = at
        message = f"{grid.place([at])} ({excerpt(grid.line(at))}) was read as {_READ_AS[kind]}."
        found.notes.append(grid.note(f"{kind}-row", message, uncertain=kind in ("labels", "example")))
    return found


def _known_kinds(grid: Grid, header: int, below: list[int]) -> dict[int, str]:
    """Classify these rows in formats that fix them: Campbell loggers and ESS-DIVE chemistry files."""
    if header and first(grid.row(header - 1)) == "TOA5":
        return dict(zip(below, ("unit", "guidance"), strict=False))
    for count, at in enumerate(below):
        if first(grid.row(at)).lower() == "#start_data":
            return {row: _label_kind(grid.row(row)) or "guidance" for row in below[:count]}
    return {}


def _label_kind(row: Row) -> str | None:
    label = phrase(first(row))
    return next((kind for kind in _LABELLED if label in WORDS[f"{kind}_labels"]), None)


def annotation_kind(row: Row, profile: Profile) -> str | None:
    """Classify a row as a key of `_READ_AS`. None if it may be a sample."""
    lead = row.index(first(row))
    labelled = None if row[lead] in profile.seen[lead] else _label_kind(row)
    cells = [text for text in row if not is_missing(text)]
    if labelled == "example" or (cells and all(text.lower().startswith("e.g") for text in cells)):
        return "example"
    if labelled and (is_comment(row) or not profile.count_fitting(row) or labelled == "unit"):
        return labelled
    if labelled:
        return "example"
    if len(cells) > 2 and all(re.fullmatch(r"\d+[sdn]", text) for text in cells):  # USGS field widths.
        return "guidance"
    if (
        cells
        and sum(phrase(text) in WORDS["types"] for text in cells) >= max(2, 0.7 * len(cells))
        and (
            profile.labels(row)
            or not profile.count_fitting(row)
            or all(phrase(text) in WORDS["types"] for text in cells)
        )
    ):
        return "guidance"
    if all(set(text) <= set("-–=:_") for text in row):
        return "guidance"
    # "1" is how some write that a quantity has no unit.
    if profile.count_fitting([text * (text != "1") for text in row]) or profile.resembles(lead, row[lead]):
        return None
    return _unlabelled_kind(row, cells, profile)


def _unlabelled_kind(row: Row, cells: list[str], profile: Profile) -> str | None:
    labels = profile.labels(row)
    units = [text for text in cells if is_unit(text) or (text[0] in "([" and text[-1] in ")]")]
    if labels and sum(text in units for text in labels) >= 0.6 * len(labels) and len(units) >= len(cells) / 3:
        return "unit"
    if len(units) == len(cells) > 1 and (profile.is_empty or not row[0]):
        return "unit"
    is_marked = is_comment(row) and (len(cells) == 1 or not profile.is_empty)
    if is_marked and not any(map(is_quantity, cells)):
        return "description" if len(cells) > max(1, len(row) / 2) else "guidance"
    if _is_description(cells, labels, profile):
        return "description"
    if len(set(labels)) >= max(2, 0.7 * len(profile.numeric)) and not any(
        text[0].isdigit() for text in labels
    ):
        return "labels"
    is_unnamed = not row[0] and bool(profile.seen[0])
    return "labels" if is_unnamed and labels and len(labels) == len(cells) else None


def _is_description(cells: list[str], labels: list[str], profile: Profile) -> bool:
    sentences = sum(len(text.split()) > 3 for text in cells)
    if sentences < max(2, len(cells) / 2) or any(map(is_quantity, cells)):
        return False
    if profile.numeric:
        return bool(labels)
    wordy_columns = sum(any(len(text.split()) > 3 for text in seen) for seen in profile.seen)
    return sentences >= 0.8 * len(cells) and wordy_columns <= sentences / 2


def _is_subheader(row: Row, header: Row, profile: Profile) -> bool:
    """Whether the row divides some names, as "top" and "bottom" divide "Depth"."""
    divides = any(
        header[at - 1] and not header[at] and row[at - 1] and row[at] for at in range(1, len(header))
    )
    lead = header.index(first(header)) if any(header) else 0
    return divides and not row[lead] and bool(profile.labels(row)) and not profile.count_fitting(row)
