"""From the tables that were read to the one table that has a row per record."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from harmonizer.errors import NotFound, Rejected
from harmonizer.recipe.steps import AnyStep, Join, SkipTable, Stack, TableStep, UseTable
from harmonizer.tables import Column, Note, Table

SAME_TABLE = 0.6
"""The share of headers that a renamed table must have in common with the one a step names."""


@dataclass(frozen=True)
class Shaped:
    table: Table
    unused: tuple[Table, ...]
    """The tables that no step mentions."""


def shape(tables: Sequence[Table], steps: Iterable[AnyStep]) -> Shaped:
    table_steps = [step for step in steps if isinstance(step, TableStep)]
    named = {step.table for step in table_steps}
    unused = list(tables)

    def take(step: TableStep) -> Table:
        found = _find(step, unused, named)
        unused.remove(found)
        return found

    main = next((step for step in table_steps if isinstance(step, UseTable)), None)
    table = take(main) if main else unused.pop(0)
    for step in table_steps:
        match step:
            case Stack():
                table = stack(table, take(step))
            case Join():
                table = join(table, take(step), step.on, step.other_on)
            case SkipTable():
                unused = [other for other in unused if other.name != step.table]
    return Shaped(table, tuple(unused))


def header_overlap(headers: Iterable[str], others: Iterable[str]) -> float:
    left, right = set(headers), set(others)
    return len(left & right) / len(left | right)


def _find(step: TableStep, tables: Sequence[Table], named: set[str]) -> Table:
    for table in tables:
        if table.name == step.table:
            return table
    overlaps = {
        table: header_overlap(step.columns, table.by_name) for table in tables if table.name not in named
    }
    best = max(overlaps, key=overlaps.__getitem__, default=None)
    if best is None or overlaps[best] < SAME_TABLE:
        known = ", ".join(table.name for table in tables) or "none"
        raise NotFound(f"There is no table {step.table!r}, nor one with its columns. Tables left: {known}.")
    return best


def stack(upper: Table, lower: Table) -> Table:
    columns = tuple(
        _stack_columns(_column_or_blank(upper, name, lower), _column_or_blank(lower, name, upper))
        for name in upper.by_name | lower.by_name
    )
    return replace(
        upper, columns=columns, preamble=upper.preamble + lower.preamble, notes=upper.notes + lower.notes
    )


def _column_or_blank(table: Table, name: str, other: Table) -> Column:
    if name in table.by_name:
        return table.by_name[name]
    return other.by_name[name].take(np.full(table.row_count, -1, np.int32))


def _stack_columns(upper: Column, lower: Column) -> Column:
    if upper.unit != lower.unit:
        raise Rejected(
            f"{upper.name!r} is in {upper.unit or 'no stated unit'} in one table and in "
            f"{lower.unit or 'no stated unit'} in the other. Give both the same unit, or run them as separate jobs."
        )
    if len({upper.decimal_mark, lower.decimal_mark} - {""}) > 1:
        raise Rejected(
            f"{upper.name!r} has decimal points in one table and commas in the other. Save both alike."
        )
    index = {text: code for code, text in enumerate(upper.values)}
    recoded = np.array([index.setdefault(text, len(index)) for text in lower.values], np.int32)

    def source_codes(column: Column) -> np.ndarray:
        return np.zeros(len(column), np.int32) if column.source_codes is None else column.source_codes

    return replace(
        upper,
        values=list(index),
        codes=np.concatenate([upper.codes, recoded[lower.codes]]),
        lines=np.concatenate([upper.lines, lower.lines]),
        sources=upper.sources + lower.sources,
        source_codes=np.concatenate([source_codes(upper), source_codes(lower) + len(upper.sources)]),
        missing_codes=tuple(dict.fromkeys(upper.missing_codes + lower.missing_codes)),
        decimal_mark=upper.decimal_mark or lower.decimal_mark,
    )


def join(table: Table, other: Table, on: str, other_on: str) -> Table:
    """A key that several rows of `other` hold joins none of them: any choice could be the wrong one."""
    key, other_key = table.column(on), other.column(other_on)
    once = np.flatnonzero(other_key.counts[other_key.codes] == 1).tolist()
    row_of = {text: row for row in once if (text := other_key.text(row))}
    rows = np.array([row_of.get(text, -1) for text in key.values], np.int32)[key.codes]
    if (rows < 0).all():
        raise Rejected(
            f"No value of {on!r} is in exactly one row of {other_on!r} in {other.name}. Choose other keys."
        )
    added = [column.take(rows) for column in other.columns if column is not other_key]
    columns = tuple(
        replace(column, name=f"{column.name} ({other.name})") if column.name in table.by_name else column
        for column in added
        if column.name not in table.by_name or not _repeats(column, table.by_name[column.name])
    )
    left_out = np.setdiff1d(np.arange(other.row_count), rows).tolist()
    notes = (_rows_left_out(other, other_key, left_out),) if left_out else ()
    return replace(
        table,
        columns=table.columns + columns,
        preamble=table.preamble + other.preamble,
        notes=table.notes + other.notes + notes,
    )


def _repeats(column: Column, original: Column) -> bool:
    return all(text in ("", known) for text, known in zip(column.texts(), original.texts(), strict=True))


def _rows_left_out(table: Table, key: Column, rows: list[int]) -> Note:
    shown = ", ".join(f"{key.text(row)!r} (line {key.lines[row]})" for row in rows[:10])
    return Note(
        "rows-not-joined",
        f"{len(rows)} of the rows of {table.name} were left out, because their {key.name!r} matches no sample "
        f"or is repeated: {shown}{', ...' if len(rows) > 10 else ''}.",
        uncertain=True,
    )
