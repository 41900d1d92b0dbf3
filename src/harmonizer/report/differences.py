"""What differs between two versions of a job: the decisions between them, and the cells."""

from collections.abc import Iterator

import numpy as np
from pydantic import BaseModel

from harmonizer.ledger.entries import describe_entry
from harmonizer.ledger.state import State
from harmonizer.recipe.output import Output, OutputColumn, as_text
from harmonizer.tables import Indices
from harmonizer.wording import counted, listed

LISTED = 200


class Decided(BaseModel):
    description: str
    actor: str


class ChangedCell(BaseModel):
    output: str
    slot: str
    row: int
    sample: str
    old: str
    new: str


class Differences(BaseModel):
    since: int
    version: int
    decisions: list[Decided] = []
    rows: list[str] = []
    """In words, the rows that came or went."""
    cells: list[ChangedCell] = []
    """The first few of each slot."""
    total: int = 0
    """How many cells have changed."""


def differences(before: State, after: State, since: int) -> Differences:
    found = Differences(since=since, version=after.version)
    found.decisions = [
        Decided(description=describe_entry(after.entries, each.number), actor=each.actor)
        for each in after.entries[since:]
        if not each.scope and not each.rejection
    ]
    archives = {each.archive for each in after.entries} - {each.archive for each in before.entries}
    found.decisions += [
        Decided(description=f"Add the archive {each.upper()}", actor="") for each in sorted(archives)
    ]
    for key, old in before.outputs.items():
        if key not in after.outputs:
            found.rows.append(f"{old.interface.label} is gone, with its {counted(old.row_count, 'row')}.")
    for key, new in after.outputs.items():
        if (earlier := before.outputs.get(key)) is None:
            found.rows.append(f"{new.interface.label} is new, with {counted(new.row_count, 'row')}.")
            continue
        was, now = _paired(earlier, new)
        found.rows += [*_unpaired(earlier, was, "no longer in"), *_unpaired(new, now, "new in")]
        for slot in dict.fromkeys((*new.columns, *earlier.columns)):
            old_texts, new_texts = _texts(earlier.column(slot))[was], _texts(new.column(slot))[now]
            changed = np.flatnonzero(old_texts != new_texts)
            found.total += len(changed)
            for at in changed[: max(LISTED - len(found.cells), 3)].tolist():
                row = int(now[at])
                texts = {"sample": new.sample_name(row), "old": old_texts[at], "new": new_texts[at]}
                found.cells.append(ChangedCell(output=key, slot=slot, row=row, **texts))
    return found


def _texts(column: OutputColumn) -> np.ndarray[tuple[int, ...], np.dtype[np.object_]]:
    return np.array(list(map(as_text, column.stated)), object)[column.codes]


def _paired(old: Output, new: Output) -> tuple[Indices, Indices]:
    """The rows of each that come from the same place in the files."""
    if old.table is new.table:
        rows = np.arange(new.row_count, dtype=np.int32)
        return rows, rows
    known = {key: row for row, key in enumerate(_keys(old, new))}
    pairs = [(known[key], row) for row, key in enumerate(_keys(new, old)) if key in known]
    was, now = np.array(pairs, np.int32).reshape(-1, 2).T
    return was, now


def _keys(output: Output, other: Output) -> Iterator[tuple[str, int]]:
    """Each row's source cell in a column that both have, counted where several rows share it."""
    shared = [each for each in output.table.by_name if each in other.table.by_name]
    needed = (
        source.name
        for group in output.needs[::-1]
        for slot in group
        for source in output.column(slot).sources
    )
    name = next((each for each in needed if each in shared), min(shared, default=None))
    rows, seen = np.arange(output.row_count, dtype=np.int32), dict[str, int]()
    for cell in output.table.column(name).addresses(rows) if name else output.sample_names(rows):
        seen[cell] = seen.get(cell, 0) + 1
        yield cell, seen[cell]


def _unpaired(output: Output, paired: Indices, where: str) -> Iterator[str]:
    if len(rows := np.setdiff1d(np.arange(output.row_count), paired)):
        names = list(filter(None, output.sample_names(rows.tolist())))
        said = f"{counted(len(rows), 'row is', 'rows are')} {where} {output.interface.label}"
        yield f"{said}: {listed(names, 20)}." if names else f"{said}."
