"""`row_map.csv`: the output that each source row went to, or the reason that it went to none."""

from collections.abc import Iterator
from functools import reduce
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harmonizer.ledger.state import State
from harmonizer.recipe.reshape import Shaped
from harmonizer.recipe.steps import Distinct, Filter, Unpivot
from harmonizer.report.data_files import csv_cell
from harmonizer.tables import Indices, Table

REASONS: dict[type, str] = {
    Filter: "filtered out",
    Distinct: "repeats an earlier row",
    Unpivot: "has no reading",
}
Rows = NDArray[np.intp]


def write_row_map(state: State, path: Path) -> None:
    """Write the row map. Source rows are numbered from 0, through the stacked tables in their order."""
    lines: list[str] = []
    parts: list[Rows] = []
    for key, output in state.row_outputs.items():
        sources, rows = _source_rows(output.table, state.shaped)
        name = csv_cell(key)
        lines += [
            f"{source},{name},{row},\n" for source, row in zip(sources.tolist(), rows.tolist(), strict=True)
        ]
        parts.append(sources)
    for applied in (
        each for name in (*state.shaped.stacked, None) for each in state.shaped.chains.get(name, ())
    ):
        if reason := REASONS.get(type(applied.step)):
            before, after = (
                _source_rows(table, state.shaped)[0] for table in (applied.before, applied.after)
            )
            parts.append(np.setdiff1d(before, after))
            lines += [f"{source},,,{reason}\n" for source in parts[-1].tolist()]
    for step, own in state.allotment.left_out.items():
        parts.append(_source_rows(state.table.take(own), state.shaped)[0])
        lines += [f"{source},,,{csv_cell(step.reason)}\n" for source in parts[-1].tolist()]
    skipped = _skipped_rows(state.shaped)
    parts.append(np.array(list(skipped), np.intp))
    lines += [f"{source},,,{reason}\n" for source, reason in skipped.items()]
    order = np.argsort(np.concatenate(parts), kind="stable").tolist()
    path.write_bytes(
        "".join(["source_row,output,output_row,reason\n", *map(lines.__getitem__, order)]).encode()
    )


def _skipped_rows(shaped: Shaped) -> dict[int, str]:
    """The source rows that were left out in reading, each with the reason."""
    return {
        start + int(np.searchsorted(lines, line)): f"{marked.how} in the workbook"
        for source, lines, start in _sources(shaped)
        for marked in source.marked
        if marked.fate == "skip"
        for line in marked.lines
    }


def _sources(shaped: Shaped) -> Iterator[tuple[Table, Indices, int]]:
    """Each stacked table, the lines of its source rows with the skipped ones, and the first row's number."""
    start = 0
    for source in map(shaped.sources.__getitem__, shaped.stacked):
        lines = reduce(
            np.union1d, (each.lines for each in source.marked), np.asarray(source.columns[0].lines)
        )
        yield source, lines, start
        start += len(lines)


def _source_rows(table: Table, shaped: Shaped) -> tuple[Rows, Rows]:
    """Each pair of a source row and a row of the table that came from it."""
    pairs = [np.zeros((2, 0), np.intp)]
    for source, lines, start in _sources(shaped):
        for origins in table.origins.values():
            is_own = np.array([place[0] == source.label for place in origins.places])
            rows = np.flatnonzero(is_own[origins.codes] & (origins.lines > 0))
            pairs.append(np.array([start + np.searchsorted(lines, origins.lines[rows]), rows]))
    found = np.concatenate(pairs, axis=1)
    found = np.unique(found, axis=1) if len(table.origins) > 1 else found
    return found[0], found[1]
